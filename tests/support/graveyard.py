"""A third game, written as the manual says to add one, with no bot or board of its own."""

import copy
from contextlib import contextmanager
from dataclasses import dataclass
from types import MappingProxyType
from unittest.mock import patch

from netcore import catalog
from netcore.games.base import Event, Game, Option, Outcome
from netcore.games.events import Ended, Removed, by_default
from netcore.games.needs import Choose, Facing, Manner, Offer, Open, Pick, Show, Shuffle
from netcore.games.wording import counted, does, listed

HAND = 3


@dataclass(frozen=True)
class Buried(Event):
    seat: int
    faces: tuple

    def tell(self, voice):
        return f"{does(voice, self.seat, 'lay')} {listed(str(face + 1) for face in self.faces)}."

    def facts(self, voice):
        return {"event": "bury", "seat": self.seat, "cards": [face + 1 for face in self.faces]}


class Graveyard(Game):
    """Each in turn buries two of three cards, and the deepest grave wins.

    Whoever is the only one to howl at a burial digs one deeper.
    """

    key = "graveyard"
    title = "Graveyard"
    blurb = "Dig the deepest grave."
    version = 1
    seat_counts = range(2, 9)
    usual_seats = 3
    options = MappingProxyType({"level": Option(("deep", "shallow"), "Which grave wins.")})
    races = True
    faces = tuple(str(number) for number in range(1, 8 * HAND + 1))
    standing_unit = "depth"

    def __init__(self, seats, options):
        self.best = max if self.with_defaults(options)["level"] == "deep" else min
        self.depths, self.hands = [0] * seats, {}
        self.seats = self.waiting = tuple(range(seats))
        self.outcome, self.need = None, Open(tuple(range(HAND * seats)))

    def advance(self, result):
        match self.need:
            case Open():
                self.need = Shuffle(result.cards)
            case Shuffle():
                hands = ((s, result.cards[HAND * s : HAND * (s + 1)]) for s in self.seats)
                self.need = Show(tuple(hands))
            case Show(hands):
                self.hands = dict(hands)
                return self._next_turn()
            case Choose(topic="bury", seats=(seat,)):
                answer = result.answers[seat]
                self.hands[seat], self.waiting = answer.rest, self.waiting[1:]
                self.depths[seat] += sum(face + 1 for face in answer.faces)
                others = tuple(other for other in self.seats if other != seat)
                self.need = Choose("howl", others, (Offer("hush"), Offer("howl")), Manner.RACE)
                return [Buried(seat, answer.faces)]
            case Choose():
                howlers = [seat for seat, said in result.answers.items() if said.action == "howl"]
                if len(howlers) == 1:
                    self.depths[howlers[0]] += 1
                return self._next_turn()
        return []

    def _next_turn(self):
        if not self.waiting:
            winner = self.best(self.seats, key=self.depths.__getitem__)
            return self._end(Outcome(winner, "the best grave"))
        pick = Pick(self.hands[self.waiting[0]], 2, Facing.UP)
        self.need = Choose("bury", self.waiting[:1], (Offer("bury", pick=pick),))
        return []

    def _end(self, outcome):
        self.outcome, self.need = outcome, None
        return [Ended(outcome)]

    def remove(self, seats, lost):
        self.seats = tuple(seat for seat in self.seats if seat not in seats)
        self.waiting = tuple(seat for seat in self.waiting if seat not in seats)
        events = [Removed(seat) for seat in sorted(seats)]
        if len(self.seats) < 2:
            return events + self._end(by_default(list(self.seats)))
        if self.hands:
            return events + self._next_turn()
        self.need = Open(tuple(range(HAND * len(self.depths))))
        return events

    def copy(self):
        return copy.deepcopy(self)

    def standing(self):
        return tuple(self.depths)

    def describe(self, voice):
        lines = []
        for seat in self.seats:
            hand = self.hands.get(seat, ())
            known = [self.faces[voice.faces[card]] for card in hand if card in voice.faces]
            held = listed(known) if known else counted(len(hand), "card")
            lines.append(f"{does(voice, seat, 'hold')} {held}, at depth {self.depths[seat]}.")
        return lines

    def question(self, voice):
        return "Bury two cards." if self.need.topic == "bury" else "Howl at that?"

    def label(self, move, voice):
        cards = (self.faces[voice.faces[card]] for card in move.cards)
        return f"Bury {listed(cards)}" if move.cards else move.action.capitalize()


class ForThree(Graveyard):
    key = "graveyard3"
    title = "Graveyard for three"
    seat_counts = range(3, 4)


@contextmanager
def registered():
    with patch.dict(catalog.GAMES), patch.dict(catalog._BOTS):
        catalog.register(Graveyard)
        catalog.register(ForThree)
        yield


if __name__ == "__main__":
    from tui.cli import main

    with registered():
        main()
