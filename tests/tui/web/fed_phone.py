"""The live page in a browser, with no door behind it: a test gives it its frames."""

import json
from contextlib import contextmanager

from tests.support.browser import PATIENCE
from tui.web.document import live_page

LINK = "http://203.0.113.7/#four-words-like-this"
GLANCE = 10  # milliseconds
_WATCH = """() => {
  window.hasDrawn = false;
  new MutationObserver((_, observer) => { window.hasDrawn = true; observer.disconnect(); })
    .observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


@contextmanager
def fed_phone(browser, size, **options):
    """A phone in the language that is being spoken. The options are of a Playwright context."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    with browser.new_context(viewport=viewport, **{"has_touch": True} | options) as context:
        yield (phone := FedPhone(context.new_page()))
        assert phone.errors == []


class FedPhone:
    """A page that shows what it is given. `taps` are the actions that it has sent."""

    def __init__(self, page):
        self.page, self.taps, self.errors, self._sockets = page, [], [], []
        self.values = None  # of the last tap
        html = live_page().html
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.route("**/*", lambda route: route.fulfill(body=html, content_type="text/html"))
        page.route_web_socket("**/socket", self._accept)
        page.goto(LINK)
        self.wait_until(lambda: self._sockets)

    def show(self, frame):
        """Show a frame that differs from the last, and wait until the page has drawn it."""
        self.page.evaluate(_WATCH)
        self._sockets[-1].send(frame)
        self.wait_until(lambda: self.page.evaluate("window.hasDrawn"))

    def lose_link(self):
        """Close the socket, and wait until the page has come back by itself."""
        known = len(self._sockets)
        self._sockets[-1].close()
        self.wait_until(lambda: len(self._sockets) > known)

    def wait_until(self, condition):
        for _ in range(int(PATIENCE // GLANCE)):
            assert self.errors == []
            if condition():
                return
            self.page.wait_for_timeout(GLANCE)
        raise TimeoutError(self.page.inner_text("body"))

    def _accept(self, socket):
        def hear(text):
            message = json.loads(text)
            if message["type"] == "knock":
                socket.send(json.dumps({"type": "admitted", "token": "t"}))
                self._sockets.append(socket)
            elif message["type"] == "ping":
                socket.send(json.dumps({"type": "pong"}))
            else:
                self.taps.append(message["action"])
                self.values = message["values"]

        socket.on_message(hear)
