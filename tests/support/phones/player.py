"""Using a page as a person would, in any browser."""

import json
import time
from abc import ABC, abstractmethod
from math import dist

from tests.support.phones.strategy import next_action

PATIENCE, GAME_PATIENCE = 60, 500  # seconds
RETAP = 2  # seconds after which a tap that changed nothing is made again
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
_IS_DRAWN = '(kind) => Boolean(document.querySelector(`[data-kind="${kind}"]`))'


class PagePlayer(ABC):
    """A page in some browser, with all that it has `received`. `frame` is the latest of those."""

    def __init__(self):
        self.received, self.frame, self.trouble = [], None, []
        self._tapped, self._tapped_at = (0, 0), 0.0
        self._answered, self._answered_at = None, 0.0

    @abstractmethod
    def evaluate(self, function, argument=None):
        """Call a function of JavaScript in the page."""

    @abstractmethod
    def touch(self, x, y):
        """Tap there."""

    @abstractmethod
    def type_name(self, name):
        """Put it into the welcome's field."""

    @abstractmethod
    def pause(self):
        """Wait a moment, and hear what the page is sent."""

    def receive(self, text):
        self.received.append(message := json.loads(text))
        if message["type"] == "frame":
            self.frame = message

    @property
    def text(self):
        return self.evaluate("() => document.body.innerText")

    @property
    def screen(self):
        return self.frame["screens"][-1]

    @property
    def kind(self):
        return self.frame and self.screen["kind"]

    @property
    def shown(self):
        return self.screen["shown"]

    @property
    def wanted(self):
        """The action that a player would take now at a table, if any."""
        return next_action(self.shown) if self.kind == "table" else None

    def wait_until(self, condition, what="something"):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert self.trouble == []
            assert time.monotonic() < deadline, f"waited for {what}; the page says:\n{self.text}"
            self.pause()
        return value

    def wait_for(self, kind):
        """Wait until that kind of screen is on top and drawn, and give its presentation."""
        self.wait_until(lambda: self.kind == kind and self.is_drawn(kind), f"the {kind}")
        return self.shown

    def is_drawn(self, kind):
        return self.evaluate(_IS_DRAWN, kind)

    def place_of(self, action):
        return self.evaluate(_REACH, action)

    def tap(self, action):
        self.wait_until(lambda: self.try_action(action), f"a button for {action}")

    def try_action(self, action):
        """Tap its button if that can be reached, and would not be taken for a double tap."""
        if not (place := self.place_of(action)):
            return False
        if time.monotonic() < self._tapped_at + DOUBLE_TAP and dist(place, self._tapped) < FINGER:
            return False
        self.touch(*place)
        self._tapped, self._tapped_at = place, time.monotonic()
        return True

    def join(self, name):
        """Give a name, and wait for whatever follows the waiting."""
        self.wait_for("welcome")
        self.type_name(name)
        self.tap("join")
        self.wait_until(lambda: self.kind not in ("welcome", "waiting"), "the room")
        return self

    def move(self):
        """Take the next step of a move, unless the last is still unanswered."""
        if not (action := self.wanted):
            return False
        board = self.shown["board"]
        prompt = (self.shown["step"], board["zones"], board["buttons"])
        if prompt == self._answered and time.monotonic() < self._answered_at + RETAP:
            return False
        if has_moved := self.try_action(action):
            self._answered, self._answered_at = prompt, time.monotonic()
        return has_moved

    def play(self, until=None):
        """Play until the condition holds, by default to the result."""
        play_together([self], until)


def play_together(players, until=None):
    deadline = time.monotonic() + GAME_PATIENCE
    until = until or (lambda: all(player.kind == "result" for player in players))
    while not until():
        assert time.monotonic() < deadline, [(each.kind, each.wanted) for each in players]
        assert not any(player.trouble for player in players), [each.trouble for each in players]
        if not any([player.move() for player in players]):  # noqa: C419
            players[0].pause()
