"""What has been said in a room. It is never saved."""

from collections import deque
from typing import NamedTuple

from netcore.node.chat import ChatFilter, ChatLine, News
from netcore.phrases import Phrase
from netcore.rate import Bucket, Rate
from netcore.room.news import NotSent

MAX_LINES = 200
SAY_RATE = Rate(per_second=1, burst=5)
COPY_TIME = 30.0  # seconds within which the room's and a table's copy of a line count as one


class _FirstCopy(NamedTuple):
    line: ChatLine
    from_table: bool
    shown_at: float


class ChatLog:
    """The lines of chat and the program's own notes, as they are shown to the player."""

    def __init__(self) -> None:
        self._lines: deque[ChatLine] = deque(maxlen=MAX_LINES)
        self._first_copies: deque[_FirstCopy] = deque(maxlen=MAX_LINES)
        self._filter = ChatFilter()
        self._own = Bucket(SAY_RATE)

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        return tuple(self._lines)

    def may_speak(self, now: float) -> bool:
        """Return whether we may send a line now. If we are typing too fast, add a warning."""
        if not (allowed := self._own.take(now)):
            self.note(NotSent())
        return allowed

    def hear(self, author: bytes, number: int, line: ChatLine | None, now: float) -> bool:
        """Take another member's line, and return whether it is new and should be passed on.

        If `line` is None, its author is blocked and nothing is shown.
        """
        if (admitted := self._filter.admits(author, number, now)) and line:
            self.add(line, now)
        return admitted

    def add(self, line: ChatLine, now: float, *, from_table: bool = False) -> None:
        """Show a line, unless it has just come by the other way.

        A player's line is sent through both the room and their table, since either may be down.
        """
        for first in self._first_copies:
            is_recent = now < first.shown_at + COPY_TIME
            if is_recent and first.line == line and first.from_table != from_table:
                self._first_copies.remove(first)
                return
        self._first_copies.append(_FirstCopy(line, from_table, now))
        self._lines.append(line)

    def note(self, text: News | Phrase | str) -> None:
        """Show a note from the program. It has no name, so nobody's chat can pass for one."""
        self._lines.append(ChatLine("", text))
