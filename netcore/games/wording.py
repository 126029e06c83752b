"""English for events: the listener is "you", and everybody else goes by name."""

from collections.abc import Iterable

from netcore.games.base import Voice
from netcore.games.needs import Seat

_IRREGULAR = {"are": "is", "have": "has", "were": "was", "go": "goes", "pass": "passes"}


def who(voice: Voice, seat: Seat) -> str:
    """Name the seat at the start of a sentence."""
    return "You" if seat == voice.you else voice.names[seat]


def whom(voice: Voice, seat: Seat) -> str:
    """Name the seat inside a sentence."""
    return "you" if seat == voice.you else voice.names[seat]


def whose(voice: Voice, seat: Seat) -> str:
    return "your" if seat == voice.you else f"{voice.names[seat]}'s"


def verb(voice: Voice, seat: Seat, plain: str) -> str:
    """Make a verb agree with the seat. `plain` is the form that goes with "you"."""
    return plain if seat == voice.you else _IRREGULAR.get(plain, f"{plain}s")


def does(voice: Voice, seat: Seat, plain: str) -> str:
    """Return a subject and its verb, to start a sentence: "You draw", "Moth draws"."""
    return f"{who(voice, seat)} {verb(voice, seat, plain)}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def stopped(words: str) -> str:
    """Add a full stop, unless the words already end a sentence."""
    return words if words.endswith((".", "!", "?")) else f"{words}."


def in_ten(chance: float) -> str:
    """Word a chance as "3 times in 10". It is never 0 or 10, which would sound certain."""
    return f"{counted(min(max(round(10 * chance), 1), 9), 'time')} in 10"
