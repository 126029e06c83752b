"""How a player looks, going by what everybody has seen."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Generic, TypeVar

from netcore.games.base import Event, Game
from netcore.games.needs import Seat

G = TypeVar("G", bound=Game)


class Mood(Enum):
    """With its expression, which is ASCII so that it is the same on every terminal."""

    CALM = "o.o"
    SHOUTING = ">O<"
    SMUG = "-w-"
    PLEASED = "^.^"
    CAUGHT = "@_@"
    WINCING = ">_<"
    EAGER = "*o*"
    WORRIED = "o_O"
    SUSPICIOUS = "<_<"
    INNOCENT = "u.u"
    FIERCE = ">w<"
    ASLEEP = "-.-"
    TRIUMPHANT = "^o^"
    BEATEN = "T_T"
    KNOCKED_OUT = "x_x"


class Reactions(Generic[G]):
    """These do for any game. They get public events and the public state, and never a View."""

    def to(self, event: Event) -> Mapping[Seat, Mood]:
        return {}

    def wear_off_at(self, event: Event) -> bool:
        return True

    def at_rest(self, game: G, seat: Seat) -> Mood:
        return Mood.CALM

    def mood(self, game: G, history: Sequence[Event], seat: Seat) -> Mood:
        if game.outcome and game.outcome.winner is not None:
            return Mood.TRIUMPHANT if seat == game.outcome.winner else Mood.BEATEN
        for event in reversed(history):
            if mood := self.to(event).get(seat):
                return mood
            if self.wear_off_at(event):
                break
        return self.at_rest(game, seat)
