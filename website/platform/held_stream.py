"""Write before sending: no byte leaves a browser until every earlier change to a file is saved.

Otherwise a reload could lose a signed message that the others have, and the seat would sign that
step again, which proves cheating.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from netcore.ports.network import Stream
from website.platform.saver import Saver


class _Held(NamedTuple):
    changes: int  # that have to be saved first
    size: int
    do: Callable[[], None]


class HeldStream:
    """A `Stream` whose writing waits for a saver. If saving fails, it is as good as cut off."""

    def __init__(self, stream: Stream, saver: Saver) -> None:
        self.rank, self.source = stream.rank, stream.source
        self._stream, self._saver = stream, saver
        self._held: deque[_Held] = deque()
        self._closed = False

    @property
    def direct(self) -> bool:
        return self._stream.direct

    @property
    def backlog(self) -> int:
        return self._stream.backlog + sum(held.size for held in self._held)

    @property
    def closed(self) -> bool:
        return self._closed or self._stream.closed

    async def read(self, size: int) -> bytes:
        return await self._stream.read(size)

    def write(self, data: bytes) -> None:
        self._once_saved(partial(self._stream.write, data), len(data))

    def end(self) -> None:
        self._once_saved(self._stream.end)

    def close(self) -> None:
        self._once_saved(self._stream.close)
        self._closed = True
        self._let_go()

    def abort(self) -> None:
        self._closed = True
        self._held.clear()
        self._saver.listeners.discard(self._let_go)
        self._stream.abort()

    def _once_saved(self, do: Callable[[], None], size: int = 0) -> None:
        if not self.closed:
            self._held.append(_Held(self._saver.changes, size, do))
            self._saver.listeners.add(self._let_go)
            self._let_go()

    def _let_go(self) -> None:
        while self._held and self._held[0].changes <= self._saver.saved:
            with suppress(OSError):  # a broken stream shows itself to its reader
                self._held.popleft().do()
        if not self._held:
            self._saver.listeners.discard(self._let_go)
        elif self._closed and self._saver.fault:  # or closed streams would pile up
            self.abort()
