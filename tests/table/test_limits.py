"""Every operation on the most cards allowed fits in a message."""

from random import Random

import pytest

from netcore.formats.report import Status
from netcore.games.base import Outcome
from netcore.games.limits import MAX_CARDS
from netcore.games.needs import Choose, Facing, Lacks, Offer, Open, Pick, Reveal, Show, Shuffle
from netcore.games.open_dealer import OpenDealer
from netcore.phrases import phrase
from netcore.table.terms import Terms
from tests.support import tiny
from tests.support.world import World


def whole_hand(cards, facing):
    return Choose("all", (0,), (Offer("all", pick=Pick(cards, len(cards), facing)),))


def heaviest(count):
    cards = (yield Shuffle((yield Open(tuple(range(count)))).cards)).cards
    yield Show(((0, cards),))
    yield Lacks(0, cards, count)
    found = yield Lacks(0, cards, 0)
    yield Show(((1, cards := (found.card, *found.rest)),))
    cards = (yield whole_hand(cards, Facing.SEALED)).answers[0].picked
    yield Reveal(cards)
    yield Show(((0, cards := (yield Shuffle(cards)).cards),))
    yield whole_hand(cards, Facing.UP)


class Heavy(tiny.Tiny):
    """A game that asks for each of the largest operations in turn."""

    faces = tuple(map(str, range(MAX_CARDS + 2)))

    def __init__(self, seats, options, count=MAX_CARDS):
        self._script = heaviest(count)
        self.outcome, self.need = None, next(self._script)

    def advance(self, result):
        try:
            self.need = self._script.send(result)
        except StopIteration:
            self.outcome, self.need = Outcome(0, phrase("it all fitted")), None
        return []


def test_the_largest_needs_are_served_over_links(monkeypatch, fast):
    """Points and scalars take as many bytes in the fast group as on the curve."""
    monkeypatch.setattr(tiny, "_EXTRA", (Heavy,))
    assert World(Terms("tiny"), 2).run().report(1).status is Status.FINISHED


def test_the_open_dealer_refuses_one_card_more():
    with pytest.raises(AssertionError, match=f"at most {MAX_CARDS} cards"):
        OpenDealer(Heavy(2, {}, MAX_CARDS + 1), Random(0)).settle()
