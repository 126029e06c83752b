"""What has been said in a room. It is never written down."""

from collections import deque

from netcore.node.chat import ChatFilter, ChatLine
from netcore.rate import Bucket, Rate

MAX_LINES = 200
SAY_RATE = Rate(per_second=1, burst=5)


class ChatLog:
    def __init__(self) -> None:
        self._lines: deque[ChatLine] = deque(maxlen=MAX_LINES)
        self._filter = ChatFilter()
        self._own = Bucket(SAY_RATE)

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(self._lines)

    def may_speak(self, now: float) -> bool:
        """False if we are talking too fast, which the log then says."""
        if not (allowed := self._own.take(now)):
            self._lines.append(ChatLine("(not sent)", "You are typing too fast; wait a moment."))
        return allowed

    def hear(self, author: bytes, number: int, line: ChatLine | None, now: float) -> bool:
        """Whether the line got past the filter, and so should be passed on. None hides it."""
        if (admitted := self._filter.admits(author, number, now)) and line:
            self._lines.append(line)
        return admitted

    def add(self, line: ChatLine) -> None:
        """A line from a match, whose node has a filter of its own."""
        self._lines.append(line)

    def note(self, text: str) -> None:
        """The program's own news. It has no name, so nobody's chat can pass for it."""
        self._lines.append(ChatLine("", text))
