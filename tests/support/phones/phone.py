"""A page of the real Chromium, used as a person would use it, with all that it was sent."""

import json
import time
from urllib.parse import urlsplit

from tests.support.browser import PATIENCE
from tests.support.phones import page_checks
from tests.support.phones.player import PagePlayer

PORTRAIT, LANDSCAPE, DESKTOP = (360, 640), (640, 360), (1280, 800)
GLANCE = 10  # milliseconds

_TELL_OF_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP: ${event.violatedDirective} ${event.blockedURI}`))"""


class Phone(PagePlayer):
    """Leaving it fails if the page raised, wrote to the console or asked anyone but the door."""

    def __init__(self, page, link):
        super().__init__()
        self.page, self.link = page, link
        self.sent, self.sockets = [], []
        self.may_lose_link = False  # Chromium tells the console of each connection that fails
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
        assert self.trouble == [], self.trouble

    def pause(self, milliseconds=GLANCE):
        """Playwright hears from a page only while it is being called."""
        self.page.wait_for_timeout(milliseconds)

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def touch(self, x, y):
        self.page.touchscreen.tap(x, y)

    def touch_twice(self, x, y):
        """The touches bear their own times, so a busy machine cannot part them."""
        session, now = self.page.context.new_cdp_session(self.page), time.time()
        steps = [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])] * 2
        for at, (kind, points) in enumerate(steps):
            touch = {"type": kind, "touchPoints": points, "timestamp": now + at * 0.05}
            session.send("Input.dispatchTouchEvent", touch)

    def type_name(self, name):
        self.page.get_by_role("textbox").fill(name)

    def button(self, action):
        return self.page.locator(f'[data-action="{action}"]:visible').last

    def check(self):
        """Fail if anything is cut off, overlaps, scrolls sideways or is too small, or axe minds."""
        page_checks.check(self.page)

    def _record(self, socket):
        self.sockets.append(socket)
        self._note_address(socket.url)
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", self.receive)

    def _note_address(self, url):
        if not url.startswith("data:") and urlsplit(url).netloc != urlsplit(self.link).netloc:
            self.trouble.append(f"it asked for {url}")

    def _note_console(self, message):
        if not (self.may_lose_link and message.text.startswith("WebSocket connection to")):
            self.trouble.append(f"{message.type}: {message.text}")
