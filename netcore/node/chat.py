"""Lines of chat, and which of them to heed."""

from dataclasses import dataclass

from netcore.rate import Bucket, Rate

MAX_AUTHORS = 64
HEAR_RATE = Rate(per_second=1.5, burst=10)  # looser than for saying: a network can bunch lines up


@dataclass(frozen=True, slots=True)
class ChatLine:
    """One line of chat. A note from the program itself has an empty name."""

    name: str
    text: str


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
