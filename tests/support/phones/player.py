"""Plays either game on a page, from nothing but what the page has been sent."""

import time
from abc import ABC, abstractmethod
from random import Random

GAME_PATIENCE = 200  # seconds
RETAP = 2  # seconds after which a tap that changed nothing is made again
SHOUTS = 0.1  # of the chances to
_CHANCE = Random(0)


class PagePlayer(ABC):
    """A page in some browser. `frame` is the latest that it was sent."""

    frame = None
    _answered, _answered_at = None, 0.0

    @abstractmethod
    def try_action(self, action):
        """Use an action's button, and return whether it could be reached."""

    @abstractmethod
    def pause(self):
        """Wait a moment, and hear what the page is sent."""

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
        if not any([player.move() for player in players]):  # noqa: C419
            players[0].pause()


def next_action(table):
    """Mostly honest in Monster Boo, and quick to play a card in the duel, so that a game ends."""
    board = table["board"]
    offered = {action["id"] for action in table["actions"] if not action["refusal"]}
    if "result" in offered:
        return "result"
    if board["urgent"]:
        return "boo" if Random(table["step"]).random() < SHOUTS else "pass"
    cards = [card for zone in board["zones"] for card in zone["cards"] if card["action"]]
    if any(zone["id"].startswith("pile") for zone in board["zones"]):
        return _in_monster_boo(board, cards, offered)
    return _in_a_duel(board, cards, offered)


def _in_monster_boo(board, cards, offered):
    if "confirm" in board["buttons"]:
        others = [card["action"] for card in cards if not card["chosen"]]
        return "confirm" if "confirm" in offered else _CHANCE.choice(others)
    if not board["cue"]:
        return None
    if not any(card["chosen"] for card in cards):
        return max(cards, key=lambda card: bool(card["tag"]))["action"]
    piles = [zone for zone in board["zones"] if zone["action"] in offered]
    return max(piles, key=_is_true_there)["action"]


def _is_true_there(pile):
    return any(card["tag"] and card["tag"]["tone"] == "good" for card in pile["cards"])


def _in_a_duel(board, cards, offered):
    if not (buttons := board["buttons"]):
        return None
    if "confirm" in offered:
        return "confirm"
    others = [card["action"] for card in cards if not card["chosen"]] or [
        card["action"] for card in cards
    ]
    declining = [id for id in buttons if id != "confirm"]
    has_tried = any(card["chosen"] for card in cards)
    if "confirm" in buttons and others and not (has_tried and declining):
        return _CHANCE.choice(others)
    return _CHANCE.choice(declining)
