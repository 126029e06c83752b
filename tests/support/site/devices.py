"""Devices with the real Chromium, each on a machine of a network that has no route out."""

import os
import shlex
import signal
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from tests.support.browser import FLAGS, PATIENCE
from tests.support.networks import DEAD, PLAIN, Internet
from tests.support.phones.house import entered
from tests.support.phones.phone import PORTRAIT
from tests.support.processes import Crowd
from tests.support.site.server import BUILT, StaticHost
from tests.support.site.tab import Tab

SITE_PORT = 8080


class Device(ExitStack):
    """A browser's profile, which outlasts the browser, and the site on its machine's loopback."""

    def __init__(self, town, name, site=BUILT, flags=(), **options):
        """The `flags` are Chromium's, and the options are of a Playwright context."""
        super().__init__()
        self.name, self.folder, self.context = name, town.folder / name, None
        self._playwright, self._options = town.playwright, options
        self._internet = town.internet
        self.folder.mkdir()
        with entered(town.internet, name):
            self.host = self.enter_context(StaticHost(site).serving(SITE_PORT))
        self._program = self.folder / "chromium"
        command = shlex.join([*town.internet.inside(name), "chromium", *flags])
        self._program.write_text(f'#!/bin/sh\necho $$ > "$0.pid"\nexec {command} "$@"\n')
        self._program.chmod(0o700)
        self.callback(self.quit)

    def open(self, link=None):
        """Open a tab, and the browser too if that is not running."""
        self.context = self.context or self._launch()
        return self.enter_context(Tab(self.context.new_page(), link or self.host.url))

    def quit(self):
        if self.context:
            self.context.close()
        self.context = None

    def kill(self):
        """End the browser and all its processes at once, as a phone short of memory does."""
        os.killpg(self._pid, signal.SIGKILL)
        self.quit()

    def renderers(self):
        """The ids of the processes in which the browser runs its pages and their workers."""
        found = set()
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                is_ours = os.getpgid(pid := int(folder.name)) == self._pid
                if is_ours and b"--type=renderer" in (folder / "cmdline").read_bytes():
                    found.add(pid)
        return found

    def signal_renderers(self, number):
        for pid in self.renderers():
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    @contextmanager
    def cut_off(self):
        """Its router drops every packet, and tells nobody."""
        self._internet.run(f"r{self.name}", "nft -f -", f"flush table ip filter\n{DEAD}")
        yield
        self._internet.run(f"r{self.name}", "nft -f -", f"flush table ip filter\n{PLAIN}")

    @property
    def _pid(self):
        return int(Path(f"{self._program}.pid").read_text())

    def _launch(self):
        viewport = dict(zip(("width", "height"), PORTRAIT, strict=True))
        phone = {"viewport": viewport, "has_touch": True, "is_mobile": True, "locale": "en-GB"}
        return self._playwright.chromium.launch_persistent_context(
            self.folder / "profile",
            executable_path=self._program,
            args=FLAGS,
            timeout=PATIENCE,
            **phone | self._options,
        )


class Town(ExitStack):
    """An `Internet` with the real relay, and devices behind routers of their own."""

    def __init__(self, folder, playwright):
        super().__init__()
        self.folder, self.playwright = folder, playwright
        self.internet = self.enter_context(Internet(folder))
        self.relay = self.internet.relay()
        self._crowd, self._terminals = self.enter_context(Crowd(folder)), set()

    def terminal(self, name, *arguments):
        """Run `monsterboo` with a bot at its keys, in a home of its own that knows the site."""
        if name not in self._terminals:
            self._terminals.add(name)
            self.internet.home(name)
            (self.folder / name).mkdir()
            site = f'site = "http://localhost:{SITE_PORT}/boo/"'
            (self.folder / name / "settings.toml").write_text(site)
        return self._crowd.auto(name, *arguments, prefix=self.internet.on(name))

    def home_for_a_browser(self, name):
        """An IPv6 address would come a second late, and Chromium would then abort its requests."""
        self.internet.home(name)
        self.internet.run(name, "tee /proc/sys/net/ipv6/conf/eth0/disable_ipv6", "1")

    def device(self, name, **options):
        self.home_for_a_browser(name)
        return self.enter_context(Device(self, name, **options))


@contextmanager
def town(folder):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, Town(folder, playwright) as made:
        yield made
