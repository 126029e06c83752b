"""Version 1 of the rules, for protocol 1.

A removal there loses every card, so it undoes the turn in progress and deals again.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from types import MappingProxyType

from netcore.games.base import Event
from netcore.games.boo.events import Deal
from netcore.games.boo.moves import PASS
from netcore.games.boo.rules import FLIP, MonsterBoo
from netcore.games.boo.state import Phase
from netcore.games.events import by_default
from netcore.games.needs import Answer, Cards, Face, Seat


@dataclass(frozen=True, slots=True)
class _TurnStart:
    """What a redeal restores."""

    monsters: tuple[Face, ...]
    pile_sizes: tuple[int, ...]
    counts: tuple[int, ...]
    plays: int


class MonsterBooVersion1(MonsterBoo):
    """The rules of old logs and saved seats. They have no short game, and redeal at a removal."""

    version = 1
    protocols = (1,)
    options = MappingProxyType({"flip": FLIP})

    _turn_start: _TurnStart | None = None

    def remove_with_all_cards(
        self, seats: Collection[Seat], answers: Mapping[Seat, Answer]
    ) -> list[Event]:
        events = self._unseat(seats)
        if self.remaining and self._last_card_stands(answers):
            return events + self._close_window(answers)
        if len(self.remaining) < 2:
            return events + self._end(by_default(self.remaining))
        self._clear_table()
        if self._turn_start is None:
            return events + self._toss()
        if self.turn in self.out:
            self.turn = self.clockwise(self.turn)[0]
        self.plays = self._turn_start.plays
        return events + self._open(self._turn_start.monsters)

    def _last_card_stands(self, answers: Mapping[Seat, Answer]) -> bool:
        """Return whether a Boo window ends the game once the removed seats count as passing."""
        if self.phase is not Phase.WINDOW or self.count(self.turn):
            return False
        others = self.clockwise(self.turn)
        return all(seat in answers and answers[seat].action == PASS for seat in others)

    def _start_turn(self, seat: Seat) -> list[Event]:
        sizes = tuple(len(pile.cards) for pile in self.piles)
        self._turn_start = _TurnStart(self.monsters, sizes, self.standing(), self.plays)
        return super()._start_turn(seat)

    def _lay_out(self, cards: Cards) -> Deal:
        if self._turn_start is None:
            return super()._lay_out(cards)
        deck = iter(cards)
        for index, size in enumerate(self._turn_start.pile_sizes):
            self.piles[index] = replace(self.piles[index], cards=tuple(islice(deck, size)))
        for seat in self.remaining:
            self.reserves[seat] = tuple(islice(deck, self._turn_start.counts[seat]))
        self.aside = tuple(deck)
        return self._as_dealt(again=True)
