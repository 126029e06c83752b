"""What happens at a table whatever the game."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from netcore.games.base import Event, Voice
from netcore.games.needs import Seat
from netcore.phrases import Phrase, phrase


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

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return {
                Reason.LEFT: phrase("You left the table."),
                Reason.CHEATED: phrase("You were removed for cheating."),
                Reason.SILENT: phrase("You stopped answering and were removed."),
            }[self.reason]
        name = voice.names[self.seat]
        return {
            Reason.LEFT: phrase("{name} left the table.", name=name),
            Reason.CHEATED: phrase("{name} was removed for cheating.", name=name),
            Reason.SILENT: phrase("{name} stopped answering and was removed.", name=name),
        }[self.reason]

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "departed", "seat": self.seat, "reason": self.reason.value}


@dataclass(frozen=True, slots=True)
class TimedOut(Event):
    """A seat's clock ran out, so its move was made for it."""

    seat: Seat

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You ran out of time.")
        return phrase("{name} ran out of time.", name=voice.names[self.seat])

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "timed_out", "seat": self.seat}
