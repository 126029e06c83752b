"""A game that is short enough to simulate by the thousand. The table knows nothing of it.

Each seat in turn names a number, and the others race to object. With `cards`, each seat first
holds a card, and lays it sealed as its first move; an objection turns it over.
"""

import copy
from types import MappingProxyType

from netcore import catalog
from netcore.games.base import Game, Option, Outcome
from netcore.games.needs import Choose, Facing, Manner, Offer, Open, Pick, Reveal, Show, Shuffle
from netcore.phrases import phrase
from tests.support.short_boo import ShortBoo, ShortBooVersion1

TURNS = 6


class Tiny(Game):
    key = "tiny"
    title = "Tiny"
    version = 1
    protocols = (1, 2, 3)
    seat_counts = range(2, 7)
    options = MappingProxyType({"cards": Option(("no", "yes"))})
    faces = tuple("abcdef")

    def __init__(self, seats, options):
        self.seats = tuple(range(seats))
        self.with_cards = options.get("cards") == "yes"
        self.turns = self.total = 0
        self.outcome = None
        self._deal()

    def _deal(self):
        self.hands, self.laid = {}, ()
        if self.with_cards:
            self.need = Open(tuple(range(len(self.seats))))
        else:
            self._next_turn()

    def _next_turn(self):
        if self.turns == TURNS:
            self.need, self.outcome = (
                None,
                Outcome(self._seat(self.total), phrase("the sum says so")),
            )
            return
        hand = self.hands.get(self._seat(self.turns))
        pick = Pick(hand, 1, Facing.SEALED) if hand else None
        offers = tuple(Offer("name", number, pick) for number in range(50))
        self.need = Choose("turn", (self._seat(self.turns),), offers)

    def _seat(self, count):
        return self.seats[count % len(self.seats)]

    def advance(self, result):
        match self.need:
            case Open():
                self.need = Shuffle(result.cards)
            case Shuffle():
                self.hands = {s: (c,) for s, c in zip(self.seats, result.cards, strict=True)}
                self.need = Show(tuple(self.hands.items()))
            case Choose(topic="turn", seats=(seat,)):
                answer = result.answers[seat]
                self.total += answer.target
                self.turns += 1
                self.laid, self.hands = answer.picked, {**self.hands, seat: ()}
                others = tuple(s for s in self.seats if s != seat)
                self.need = Choose("race", others, (Offer("pass"), Offer("object")), Manner.RACE)
            case Choose() if any(a.action == "object" for a in result.answers.values()):
                self.need = Reveal(self.laid)
            case _:
                self._next_turn()
        return []

    def remove(self, seats, lost):
        self.seats = tuple(seat for seat in self.seats if seat not in seats)
        if len(self.seats) < 2:
            self.need, self.outcome = None, Outcome(next(iter(self.seats), None), phrase("alone"))
        else:
            self._deal()
        return []

    remove_with_all_cards = remove  # it deals afresh either way

    def copy(self):
        return copy.copy(self)

    standing = describe = question = label = None  # it is never shown to anyone


class AnyMove:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return self.rng.choice(view.moves())


_EXTRA = (Tiny, ShortBooVersion1, ShortBoo)


def find(key, version):
    extra = (rules for rules in _EXTRA if (rules.key, rules.version) == (key, version))
    return next(extra, None) or catalog.find(key, version)


def edition(key, protocol):
    """The newest rules of a game that go with a protocol."""
    versions = filter(None, (find(key, version) for version in (2, 1)))
    return next(rules for rules in versions if protocol in rules.protocols)
