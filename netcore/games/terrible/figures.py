"""The figures of a finished duel."""

from collections.abc import Sequence

from netcore.games.base import Event, Frequency, Tally
from netcore.games.needs import Faces, Seat
from netcore.games.terrible.events import Broke, Countered, Entered, Hurt, Played
from netcore.games.terrible.state import SEATS
from netcore.phrases import phrase

# Their English is their key, in the cache and in JSON.
HABITS = (
    _YOU_COUNTER := phrase("Cards that you counter"),
    _YOU_BREAK := phrase("Counters that you break"),
    _THEY_COUNTER := phrase("Your cards that they counter"),
    _THEY_BREAK := phrase("Your counters that they break"),
)


def tally(seats: int, history: Sequence[Event], faces: Faces) -> Tally:
    def row(seat: Seat) -> tuple[int, ...]:
        counts = (_count(history, kind, seat) for kind in (Played, Countered, Broke, Entered))
        return (*counts, sum(e.amount for e in history if isinstance(e, Hurt) and e.seat != seat))

    return Tally(("plays", "counters", "breaks", "monsters", "damage"), tuple(map(row, SEATS)))


def habits(seat: Seat, you: Seat, history: Sequence[Event], faces: Faces) -> dict[str, Frequency]:
    other = 1 - seat
    counters, breaks = (_YOU_COUNTER, _YOU_BREAK) if seat == you else (_THEY_COUNTER, _THEY_BREAK)
    return {
        str(counters): Frequency(_count(history, Countered, seat), _count(history, Played, other)),
        str(breaks): Frequency(_count(history, Broke, seat), _count(history, Countered, other)),
    }


def _count(
    history: Sequence[Event], kind: type[Played | Countered | Broke | Entered], seat: Seat
) -> int:
    return sum(isinstance(event, kind) and event.seat == seat for event in history)
