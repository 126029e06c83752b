"""The site in a tab of the real Chromium, used as a person would use it."""

from tests.support.phones.phone import Phone
from tests.support.phones.player import DOUBLE_TAP

# Passes on what Python sends the page.
EAVESDROP = """(tell) => {
  window.Worker = class extends Worker {
    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", ({ data }) => data.line && tell(data.line));
    }
  };
}"""


class SiteUser:
    """What a person does on the site, for a `PagePlayer` of any browser."""

    def answer(self, action):
        """Tap an answer of the question that is open, or is about to be."""
        self.wait_until(lambda: self.kind == "question" and self.offers(action), action)
        self.tap(action)

    def offers(self, action):
        return any(each["id"] == action and not each["refusal"] for each in self.shown["actions"])

    def fill(self, **values):
        """Fill in the form that is open, or is about to be, and send it."""
        names = lambda: {field["id"] for field in self.shown["fields"]}  # noqa: E731
        self.wait_until(lambda: self.kind == "form" and values.keys() <= names(), f"{values}")
        self.wait_for("form")
        self.evaluate(_FILL, values)
        form = self.screen["id"]
        self.evaluate("() => document.querySelector('[data-kind=form] .primary').click()")
        return form

    def name_myself(self, name):
        """Give the name that a first game asks for."""
        self.fill(name=name)

    def play_bots(self, game, name=None, **form):
        self.wait_for("menu")
        self.tap(f"play:{game}")
        if name:
            self.name_myself(name)
        self.fill(**{"pace": "fast", **form})
        return self.wait_for("table")

    def host_a_room(self, game, name=None, **form):
        """Return the link for friends."""
        self.wait_for("menu")
        self.tap("host")
        if name:
            self.name_myself(name)
        self.answer(game)
        self.fill(**{"clock": "0", **form})
        return self.wait_until(lambda: self.kind == "room" and self.shown["invite"])["link"]

    def follow_the_link(self, name=None, *, another_relay=True):
        """Join by the link that this tab was opened with."""
        self.fill(way="play", **({"name": name} if name else {}))
        if another_relay:
            self.answer("yes")
        return self.wait_for("room")

    def verdict(self):
        """Wait until a log has been checked, and return the lines that the page has drawn."""
        self.wait_until(lambda: self.kind == "list" and self.shown["headline"], "the verdict")
        return self.wait_until(lambda: self.evaluate(_VERDICT))


_VERDICT = """() => [...document.querySelector(".verdict")?.parentElement.children ?? []]
  .map((line) => line.textContent)"""

_FILL = """(values) => {
  for (const [name, value] of Object.entries(values)) {
    const field = document.querySelector(`[data-kind=form] [name="${name}"]`);
    field.value = value;
    if (field.value !== value) throw new Error(`${name} cannot be ${value}`);
  }
}"""


class Tab(SiteUser, Phone):
    """Leaving it fails if the page raised, or wrote to the console."""

    def __init__(self, page, link):
        page.expose_function("tellTheTest", self.receive)
        page.add_init_script(f"({EAVESDROP})((line) => tellTheTest(line))")
        self.contacted = set()  # every URL that the page or its worker has asked for
        super().__init__(page, link)

    def reload(self):
        self.page.reload()
        self.frame = None

    def press(self, button):
        """Click a button that is no action, and never as one half of a double tap."""
        self.pause(1000 * DOUBLE_TAP)
        button.click()
        self.pause(1000 * DOUBLE_TAP)

    def choose_file(self, action, path):
        with self.page.expect_file_chooser() as chooser:
            self.tap(action)
        chooser.value.set_files(path)

    def drop_file(self, path):
        """Drag it in from outside the browser."""
        session = self.page.context.new_cdp_session(self.page)
        data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            session.send("Input.dispatchDragEvent", {"type": kind, "x": 99, "y": 99, "data": data})
        session.detach()

    def download(self, action, folder):
        """Tap an action that gives a file, and return where that has been put."""
        with self.page.expect_download() as download:
            self.tap(action)
        download.value.save_as(path := folder / download.value.suggested_filename)
        return path

    @property
    def open_sockets(self):
        """How many WebSockets its worker has open. Each is an endpoint's, to a relay."""
        return sum(not socket.is_closed() for socket in self.sockets)

    def _record(self, socket):
        self.sockets.append(socket)
        self._note_address(socket.url)

    def _note_address(self, url):
        self.contacted.add(url)
