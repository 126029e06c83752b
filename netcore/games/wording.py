"""English for events: the listener is "you", and everybody else goes by name."""

from collections.abc import Iterable

from netcore.games.base import Voice
from netcore.games.needs import Seat

_IRREGULAR = {"are": "is", "have": "has", "were": "was", "go": "goes", "pass": "passes"}


def who(voice: Voice, seat: Seat) -> str:
    """The seat at the start of a sentence."""
    return "You" if seat == voice.you else voice.names[seat]


def whom(voice: Voice, seat: Seat) -> str:
    """The seat inside a sentence."""
    return "you" if seat == voice.you else voice.names[seat]


def whose(voice: Voice, seat: Seat) -> str:
    return "your" if seat == voice.you else f"{voice.names[seat]}'s"


def verb(voice: Voice, seat: Seat, plain: str) -> str:
    """`plain` as it goes with "you", made to agree with the seat."""
    return plain if seat == voice.you else _IRREGULAR.get(plain, f"{plain}s")


def does(voice: Voice, seat: Seat, plain: str) -> str:
    """Subject and verb, to start a sentence: "You draw", "Moth draws"."""
    return f"{who(voice, seat)} {verb(voice, seat, plain)}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def stopped(words: str) -> str:
    """With a full stop, unless it ends in some other mark."""
    return words if words.endswith((".", "!", "?")) else f"{words}."


def in_ten(chance: float) -> str:
    """Never 0 or 10, which would sound certain."""
    return f"{counted(min(max(round(10 * chance), 1), 9), 'time')} in 10"
