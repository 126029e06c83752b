"""Devices with the real Chromium, each on a machine of a network that has no route out."""

import shlex
from contextlib import ExitStack, contextmanager

from tests.support.browser import FLAGS, PATIENCE
from tests.support.networks import Internet
from tests.support.phones.house import entered
from tests.support.phones.phone import PORTRAIT
from tests.support.site.server import BUILT, StaticHost
from tests.support.site.tab import Tab

SITE_PORT = 8080


class Device(ExitStack):
    """A browser's profile, which outlasts the browser, and the site on its machine's loopback."""

    def __init__(self, town, name, site=BUILT, **options):
        """The options are of a Playwright context."""
        super().__init__()
        self.name, self.folder, self.context = name, town.folder / name, None
        self._playwright, self._options = town.playwright, options
        self.folder.mkdir()
        with entered(town.internet, name):
            self.host = self.enter_context(StaticHost(site).serving(SITE_PORT))
        self._program = self.folder / "chromium"
        command = shlex.join([*town.internet.inside(name), "chromium"])
        self._program.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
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

    def device(self, name, **options):
        self.internet.home(name)
        return self.enter_context(Device(self, name, **options))


@contextmanager
def town(folder):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, Town(folder, playwright) as made:
        yield made
