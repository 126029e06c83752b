"""Lines of chat, and which of them to heed."""

from dataclasses import dataclass
from enum import Enum

from netcore.codec import Value
from netcore.errors import Malformed
from netcore.phrases import Phrase, phrase
from netcore.rate import Bucket, Rate
from netcore.text import CHAT

MAX_AUTHORS = 64
HEAR_RATE = Rate(per_second=1.5, burst=10)  # looser than for saying: a network can bunch lines up


class Taunt(Enum):
    """A set remark, which reaches each player in their own language."""

    YES = 1
    NO = 2
    DOUBT = 3
    INNOCENCE = 4
    THREAT = 5
    PRAISE = 6


class News:
    """Something that the program itself tells its player, among the lines of chat."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class ChatLine:
    """One line of chat. One from the program itself has an empty name, and may be of any type."""

    name: str
    text: str | Taunt | News | Phrase


def chat_wire(said: str | Taunt) -> Value:
    return said.value if isinstance(said, Taunt) else said


def read_chat(value: Value) -> str | Taunt:
    """Read what a peer has said: some text, or a taunt's number. Raises Malformed."""
    if not isinstance(value, int):
        return CHAT.read(value)
    try:
        return Taunt(value)
    except ValueError as error:
        raise Malformed(phrase("a taunt is of no known kind")) from error


class ChatFilter:
    """Drops repeated and too frequent lines. Each has a number that its author only ever raises."""

    def __init__(self) -> None:
        self._authors: dict[bytes, tuple[int, Bucket]] = {}

    def admits(self, author: bytes, number: int, now: float) -> bool:
        """Return whether a line is new and within its author's rate, and so should be passed on."""
        last, bucket = self._authors.get(author) or (-1, Bucket(HEAR_RATE))
        if number <= last or not bucket.take(now):
            return False
        self._authors[author] = (number, bucket)
        if len(self._authors) > MAX_AUTHORS:
            del self._authors[next(iter(self._authors))]
        return True
