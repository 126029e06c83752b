"""A network with no route out, and in it real hosts, the real Chromium and its phones.

Its one address is not loopback, so that a page there is no secure context, as on a real phone.
"""

import ctypes
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.browser import launched, why_no_browser
from tests.support.networks import Network, why_no_namespaces
from tests.support.phones.page_checks import AXE
from tests.support.phones.phone import DESKTOP, PORTRAIT, Phone
from tests.tui.plain.program import Programs

ADDRESS = "203.0.113.7"
MACHINE = "house"
_NETWORK_NAMESPACE = 0x4000_0000  # CLONE_NEWNET
_BLOCK = "table ip cut {{ chain in {{ type filter hook input priority 0; {rules} }}; }}"


def why_no_phones():
    if not AXE.exists():
        return "axe-core is not installed; run: make lint-js"
    return why_no_browser() or why_no_namespaces()


def why_no_firefox():
    return None if shutil.which("firefox-esr") else "firefox-esr is not installed; see .ci/run"


@contextmanager
def no_route_out():
    """This thread is in the network for the block, and so is all that it starts."""
    with Network() as network:
        network.run(network.machine(MACHINE), f"ip addr add {ADDRESS}/32 dev lo")
        with entered(network, MACHINE):
            yield network


@contextmanager
def entered(network, machine):
    """This thread is on that machine for the block. What it starts or binds there stays there."""
    with Path("/proc/thread-self/ns/net").open() as outside:
        with Path("/run/netns", network.inside(machine)[-1]).open() as inside:
            _enter(inside)
        try:
            yield
        finally:
            _enter(outside)


def _enter(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), _NETWORK_NAMESPACE):
        raise OSError(ctypes.get_errno(), "setns")


@contextmanager
def house(folder, *, shortcuts=True):
    """All in one, for a script. Tests share a browser, through the fixture `house`."""
    with no_route_out() as network, launched() as browser:  # noqa: SIM117
        with House(folder, network, browser, shortcuts=shortcuts) as made:
            yield made


class House(ExitStack):
    """Starts hosts and phones, and leaves none behind. Leaving it fails if a page had trouble."""

    def __init__(self, folder, network, browser, *, shortcuts):
        super().__init__()
        self.folder, self._network, self._browser = folder, network, browser
        self.programs = self.enter_context(Programs(folder, shortcuts))

    def host(self, arguments, name="Ada", port=0):
        """Run `monsterboo ARGUMENTS` with a web door. The Program that it gives has a `link`."""
        host = self.programs.monsterboo(name, f"{arguments} --listen {ADDRESS}:0 --web {port}")
        host.link = host.expect(rf"http://{ADDRESS}:\d+/#[a-z-]+(?=[^a-z-])")[0]
        return host

    def phone(self, link, size=PORTRAIT, scheme="light", locale="en-GB", **options):
        """A new phone, which has opened the link. The options are of a Playwright context."""
        how = {"has_touch": True, "is_mobile": True, "color_scheme": scheme, "locale": locale}
        return self.tab(self._context(size, **how | options), link)

    def desktop(self, link, kind, **options):
        """A computer, used as that kind of Phone has it."""
        return self.tab(self._context(DESKTOP, locale="en-GB", **options), link, kind)

    def tab(self, context, link, kind=Phone):
        """Another page of a phone's browser, whose `context` is `phone.page.context`."""
        return self.enter_context(kind(context.new_page(), link))

    def _context(self, size, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        return self.enter_context(self._browser.new_context(viewport=viewport, **options))

    @contextmanager
    def cut_off(self, link, *, silently=False):
        """No packet passes the door's port. Unless `silently`, each is answered with a reset."""
        port = urlsplit(link).port
        rules = f"tcp dport {port} {'drop' if silently else 'reject with tcp reset'};"
        rules += f" tcp sport {port} tcp flags & rst == 0 drop;"
        self._network.run(MACHINE, "nft -f -", _BLOCK.format(rules=rules) + "\n")
        try:
            yield
        finally:
            self._network.run(MACHINE, "nft delete table ip cut")
