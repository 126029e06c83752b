"""Events that every game has."""

from dataclasses import dataclass

from netcore.games.base import Event, Outcome, Voice
from netcore.games.needs import Seat
from netcore.phrases import Phrase, phrase

LAST_SEAT = phrase("last one at the table")
NO_SEAT = phrase("everybody has left")


@dataclass(frozen=True, slots=True)
class Removed(Event):
    """The game goes on without a seat. The table knows why; the rules do not."""

    seat: Seat
    highlight = True

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You are out of the game.")
        return phrase("{name} is out of the game.", name=voice.names[self.seat])

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "removed", "seat": self.seat}


@dataclass(frozen=True, slots=True)
class Ended(Event):
    """The game is over, with this outcome."""

    outcome: Outcome
    highlight = True

    def tell(self, voice: Voice) -> Phrase:
        winner, reason = self.outcome.winner, self.outcome.reason
        if winner is None:
            return phrase("Nobody wins: {reason}.", reason=reason)
        if winner == voice.you:
            return phrase("You win: {reason}!", reason=reason)
        return phrase("{name} wins: {reason}!", name=voice.names[winner], reason=reason)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "ended", "winner": self.outcome.winner, "reason": str(self.outcome.reason)}


def by_default(remaining: list[Seat]) -> Outcome:
    """Return the outcome of a game in which fewer than two seats remain."""
    return Outcome(remaining[0], LAST_SEAT) if remaining else Outcome(None, NO_SEAT)
