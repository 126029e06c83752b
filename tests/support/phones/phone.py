"""A page of the real Chromium, used as a person would use it, with all that it was sent."""

import json
import time
from math import dist
from urllib.parse import urlsplit

from tests.support.browser import PATIENCE
from tests.support.phones import page_checks
from tests.support.phones.player import PagePlayer

PORTRAIT, LANDSCAPE, DESKTOP = (360, 640), (640, 360), (1280, 800)
GLANCE = 10  # milliseconds
DOUBLE_TAP, FINGER = 0.36, 30  # seconds and pixels, each a little over what the page takes for one

# The middle of an action's button, once a finger there would touch that and nothing else.
_REACH = """(id) => {
  for (const button of document.querySelectorAll(`[data-action="${CSS.escape(id)}"]`)) {
    for (const scrolls of [false, true]) {
      if (scrolls) button.scrollIntoView({ block: "center", behavior: "instant" });
      const box = button.getBoundingClientRect();
      const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
      if (document.elementFromPoint(x, y)?.closest("[data-action]") === button) return [x, y];
    }
  }
  return null;
}"""
_TELL_OF_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


class Phone(PagePlayer):
    """Leaving it fails if the page raised, wrote to the console or asked anyone but the door."""

    def __init__(self, page, link):
        self.page, self.link = page, link
        self.received, self.sent, self.sockets = [], [], []
        self.frame = None  # the latest
        self.trouble = []
        self.may_lose_link = False  # Chromium tells the console of each connection that fails
        self._tapped, self._tapped_at = (0, 0), 0.0
        page.set_default_timeout(PATIENCE)
        page.add_init_script(_TELL_OF_VIOLATIONS)
        page.on("console", self._note_console)
        page.on("pageerror", lambda error: self.trouble.append(error.stack))
        page.on("dialog", self.trouble.append)
        page.on("request", lambda request: self._note_address(request.url))
        page.on("websocket", self._record)
        page.goto(link)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        assert self.trouble == []

    def wait_until(self, condition, what="something"):
        deadline = time.monotonic() + PATIENCE / 1000
        while not (value := condition()):
            assert self.trouble == []
            assert time.monotonic() < deadline, f"waited for {what}; the page says:\n{self.text}"
            self.pause()
        return value

    def pause(self, milliseconds=GLANCE):
        """Playwright hears from a page only while it is being called."""
        self.page.wait_for_timeout(milliseconds)

    def wait_for(self, kind):
        """Wait until that kind of screen is on top and drawn, and give its presentation."""
        root = self.page.locator(f'[data-kind="{kind}"]').first
        self.wait_until(lambda: self.kind == kind and root.is_visible(), f"the {kind}")
        return self.shown

    @property
    def text(self):
        return self.page.inner_text("body")

    def button(self, action):
        return self.page.locator(f'[data-action="{action}"]:visible').last

    def tap(self, action):
        self.wait_until(lambda: self.try_action(action), f"a button for {action}")

    def try_action(self, action):
        """Never so soon after the last, and so near it, as to be taken for a double tap."""
        if not (place := self.place_of(action)):
            return False
        if time.monotonic() < self._tapped_at + DOUBLE_TAP and dist(place, self._tapped) < FINGER:
            return False
        self.page.touchscreen.tap(*place)
        self._tapped, self._tapped_at = place, time.monotonic()
        return True

    def place_of(self, action):
        return self.page.evaluate(_REACH, action)

    def join(self, name):
        """Give a name, and wait for whatever follows the waiting."""
        self.wait_for("welcome")
        self.page.get_by_role("textbox").fill(name)
        self.tap("join")
        self.wait_until(lambda: self.kind not in ("welcome", "waiting"), "the room")
        return self

    def check(self):
        """Fail if anything is cut off, overlaps, scrolls sideways or is too small, or axe minds."""
        page_checks.check(self.page)

    def _record(self, socket):
        self.sockets.append(socket)
        self._note_address(socket.url)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", self._receive)

    def _receive(self, text):
        self.received.append(message := json.loads(text))
        if message["type"] == "frame":
            self.frame = message

    def _note_address(self, url):
        if not url.startswith("data:") and urlsplit(url).netloc != urlsplit(self.link).netloc:
            self.trouble.append(f"it asked for {url}")

    def _note_console(self, message):
        if not (self.may_lose_link and message.text.startswith("WebSocket connection to")):
            self.trouble.append(f"{message.type}: {message.text}")
