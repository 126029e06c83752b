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
from netcore.phrases import phrase
from tui.games import catalog as presented
from tui.games.about import AboutGame, AboutOption
from tui.language import _, ngettext
from tui.present.game import GamePresenter

HAND = 3


@dataclass(frozen=True)
class Buried(Event):
    seat: int
    faces: tuple

    def tell(self, voice):
        cards = tuple(face + 1 for face in self.faces)
        return phrase("{name} lays {cards}.", name=voice.names[self.seat], cards=cards)

    def facts(self, voice):
        return {"event": "bury", "seat": self.seat, "cards": [face + 1 for face in self.faces]}


class Graveyard(Game):
    """Each in turn buries two of three cards, and the deepest grave wins.

    Whoever is the only one to howl at a burial digs one deeper.
    """

    key = "graveyard"
    title = "Graveyard"
    version = 1
    seat_counts = range(2, 9)
    usual_seats = 3
    options = MappingProxyType({"level": Option(("deep", "shallow"))})
    races = True
    faces = tuple(str(number) for number in range(1, 8 * HAND + 1))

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
            return self._end(Outcome(winner, phrase("the best grave")))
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


class GraveyardPresenter(GamePresenter):
    """Only the words: the list of moves is the base's."""

    @classmethod
    def describe(cls, game, voice):
        lines = []
        for seat in game.seats:
            hand, depth = game.hands.get(seat, ()), game.depths[seat]
            known = tuple(game.faces[voice.faces[card]] for card in hand if card in voice.faces)
            held = known or ngettext("{count} card", "{count} cards", len(hand))
            name = voice.names[seat]
            lines.append(_("{name} holds {cards}, at depth {n}.", name=name, cards=held, n=depth))
        return lines

    @classmethod
    def question(cls, game, voice):
        return _("Bury two cards.") if game.need.topic == "bury" else _("Howl at that?")

    @classmethod
    def label(cls, game, move, voice):
        if cards := tuple(game.faces[voice.faces[card]] for card in move.cards):
            return _("Bury {cards}", cards=cards)
        return _("Howl") if move.action == "howl" else _("Hush")

    @classmethod
    def chart_title(cls):
        return _("Depth over time")


_LEVELS = {"deep": phrase("deep"), "shallow": phrase("shallow")}
ABOUT = AboutGame(
    phrase("Dig the deepest grave."),
    options={"level": AboutOption(phrase("Level"), phrase("Which grave wins."), _LEVELS)},
)


class ForThree(Graveyard):
    key = "graveyard3"
    title = "Graveyard for three"
    seat_counts = range(3, 4)


@contextmanager
def registered():
    with patch.dict(catalog.GAMES), patch.dict(catalog._BOTS):
        catalog.register(Graveyard)
        catalog.register(ForThree)
        presented.register(Graveyard, ForThree, about=ABOUT, presenter=lambda: GraveyardPresenter)
        yield


if __name__ == "__main__":
    from tui.cli import main

    with registered():
        main()
