"""Other versions of the built site, to publish in its place."""

import json
import re

from tests.support.site.server import BUILT
from website.build import site


def version_in(folder):
    [version] = (each.name for each in folder.iterdir() if each.is_dir())
    return version


def another_version(folder, change, relays=""):
    """Write a site whose worker starts with this line of JavaScript, and return its folder."""
    program = {file.name: file.read_bytes() for file in (BUILT / version_in(BUILT)).iterdir()}
    program["worker.js"] = f"{change}\n".encode() + program["worker.js"]
    site.write(folder, site.whole_site(program, "", relays))
    return folder


def running_version(tab):
    constants = tab.evaluate("() => document.querySelector('[type=\"application/json\"]').text")
    return json.loads(constants)["build"]["version"]


def downloaded_versions(tab):
    """List the versions of the tab's site that the browser holds whole."""
    return [re.sub(".* ", "", name) for name in tab.evaluate(_WHOLE)]


_WHOLE = """async () => {
  const site = new URL(".", location.href).href;
  const names = await caches.keys();
  const pages = await Promise.all(names.map((cacheName) => caches.match(site, { cacheName })));
  return names.filter((_, at) => pages[at]);
}"""
