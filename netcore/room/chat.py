"""What has been said at a table. It is never written down."""

from collections import deque
from dataclasses import dataclass

from netcore.rate import Bucket, Rate

MAX_LINES = 200
MAX_AUTHORS = 64
SAY_RATE = Rate(per_second=1, burst=5)
HEAR_RATE = Rate(per_second=1.5, burst=10)  # looser, because a network can bunch lines up


@dataclass(frozen=True, slots=True)
class ChatLine:
    name: str
    text: str


class ChatLog:
    """Every line has a number that its author only ever raises, so that none is heard twice."""

    def __init__(self, first_number: int) -> None:
        self._lines: deque[ChatLine] = deque(maxlen=MAX_LINES)
        self._authors: dict[bytes, tuple[int, Bucket]] = {}
        self._own = Bucket(SAY_RATE)
        self._number = first_number

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(self._lines)

    def next_number(self, now: float) -> int | None:
        """For a line of our own. None if we are talking too fast, which the log then says."""
        if not self._own.take(now):
            self._lines.append(ChatLine("(not sent)", "You are typing too fast; wait a moment."))
            return None
        self._number += 1
        return self._number

    def hear(self, author: bytes, number: int, line: ChatLine, now: float) -> bool:
        """Whether the line was new and within its author's rate, and so should be passed on."""
        last, bucket = self._authors.get(author) or (-1, Bucket(HEAR_RATE))
        if number <= last or not bucket.take(now):
            return False
        self._authors[author] = (number, bucket)
        if len(self._authors) > MAX_AUTHORS:
            del self._authors[next(iter(self._authors))]
        self._lines.append(line)
        return True
