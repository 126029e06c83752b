"""The expression on each player's face, going by what everybody has seen."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import ClassVar, Generic, TypeVar

from netcore.games.base import Event, Game
from netcore.games.needs import Seat

G = TypeVar("G", bound=Game)


class Mood(Enum):
    """An expression. Its value is the face, in ASCII so that every terminal shows it alike."""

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
    """Chooses each seat's mood. This base class suits any game.

    It is given public events and the public state, and never a View, so a face gives nothing away.
    """

    moods_end_at: ClassVar[tuple[type[Event], ...]] = (Event,)  # these end all earlier moods

    def moods_after(self, event: Event) -> Mapping[Seat, Mood]:
        """Return the moods that this event causes, by seat."""
        return {}

    def default_mood(self, game: G, seat: Seat) -> Mood:
        """Return the mood of a seat that is not reacting to any event."""
        return Mood.CALM

    def mood(self, game: G, history: Sequence[Event], seat: Seat) -> Mood:
        if game.outcome and game.outcome.winner is not None:
            return Mood.TRIUMPHANT if seat == game.outcome.winner else Mood.BEATEN
        for event in reversed(history):
            if mood := self.moods_after(event).get(seat):
                return mood
            if isinstance(event, self.moods_end_at):
                break
        return self.default_mood(game, seat)
