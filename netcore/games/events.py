"""Events that every game has."""

from dataclasses import dataclass

from netcore.games.base import Event, Outcome, Voice
from netcore.games.needs import Seat
from netcore.games.wording import does

LAST_SEAT = "last one at the table"
NO_SEAT = "everybody has left"


@dataclass(frozen=True, slots=True)
class Removed(Event):
    """The game goes on without a seat. The table knows why; the rules do not."""

    seat: Seat
    highlight = True

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'are')} out of the game."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "removed", "seat": self.seat}


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """The game is over, with this outcome."""

    outcome: Outcome
    highlight = True

    def tell(self, voice: Voice) -> str:
        winner, reason = self.outcome.winner, self.outcome.reason
        if winner is None:
            return f"Nobody wins: {reason}."
        return f"{does(voice, winner, 'win')}: {reason}!"

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "ended", "winner": self.outcome.winner, "reason": self.outcome.reason}


def by_default(remaining: list[Seat]) -> Outcome:
    """Return the outcome of a game in which fewer than two seats remain."""
    return Outcome(remaining[0], LAST_SEAT) if remaining else Outcome(None, NO_SEAT)
