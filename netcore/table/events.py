"""What happens at a table whatever the game."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from netcore.games.base import Event, Voice
from netcore.games.needs import Seat
from netcore.games.wording import verb, who


class DealStage(Enum):
    """What the dealer is busy with."""

    SEATING = auto()
    SHUFFLING = auto()
    DEALING = auto()


class Reason(StrEnum):
    """Why a seat was removed."""

    LEFT = "left"
    CHEATED = "cheated"
    SILENT = "silent"  # the voters' word, which nothing can prove


@dataclass(frozen=True, slots=True)
class Removal(Event):
    """The table has removed a seat, in the step of this number."""

    seat: Seat
    reason: Reason
    step: int

    def tell(self, voice: Voice) -> str:
        name, was = who(voice, self.seat), verb(voice, self.seat, "were")
        match self.reason:
            case Reason.LEFT:
                return f"{name} left the table."
            case Reason.CHEATED:
                return f"{name} {was} removed for cheating."
            case Reason.SILENT:
                return f"{name} stopped answering and {was} removed."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "departed", "seat": self.seat, "reason": self.reason.value}


@dataclass(frozen=True, slots=True)
class TimedOut(Event):
    """A seat's clock ran out, so its move was made for it."""

    seat: Seat

    def tell(self, voice: Voice) -> str:
        return f"{who(voice, self.seat)} ran out of time."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "timed_out", "seat": self.seat}
