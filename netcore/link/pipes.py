"""Exchanges inside a link between two members: watching a table, or fetching a log."""

import asyncio
from collections.abc import Callable
from itertools import count

from netcore.codec import Value, number
from netcore.link.link import FRAME_RATE, Channel
from netcore.link.quality import Quality
from netcore.rate import Bucket, Rate
from netcore.tasks import loop_time

MAX_PIPES = 4  # that one member may have open to us
MAX_UNREAD = {True: 256, False: 16}  # frames, by whether we opened it; more are dropped


class Pipe:
    """A `Channel` inside a link, which either side can close without closing the link."""

    def __init__(self, link: Channel, name: int, ours: bool, ended: Callable[[], object]) -> None:
        self.rank, self.binding = link.rank, link.binding
        self.on_quality: Callable[[], None] = lambda: None
        self._link, self._ended, self._limit = link, ended, MAX_UNREAD[ours]
        self._head: list[Value] = ["pipe", int(ours), name]
        self._unread: asyncio.Queue[Value | None] = asyncio.Queue()
        self._frames = Bucket(FRAME_RATE)
        self._open = True

    @property
    def quality(self) -> Quality:
        return self._link.quality

    def slow_down(self, frames: Rate) -> None:
        self._frames = Bucket(frames)

    def send(self, value: Value) -> None:
        if self._open:
            self._link.send([*self._head, value])

    async def receive(self) -> Value:
        """Return the next frame, or raise EOFError once the pipe is closed."""
        await asyncio.sleep(self._frames.delay(loop_time(), 1))
        if (value := await self._unread.get()) is None:
            self._unread.put_nowait(None)
            raise EOFError("the pipe is closed")
        return value

    def put(self, value: Value) -> None:
        if self._unread.qsize() < self._limit:
            self._unread.put_nowait(value)

    async def finish(self) -> None:
        self.abort()

    def abort(self) -> None:
        if self._open:
            self._link.send(self._head)
            self.end()

    def end(self) -> None:
        self._open = False
        self._unread.put_nowait(None)
        self._ended()


class Pipes:
    """The open pipes of one link."""

    def __init__(self, link: Channel, asked: Callable[[Value, Pipe], None]) -> None:
        self._link, self._asked = link, asked
        self._open: dict[tuple[bool, int], Pipe] = {}  # by whether we opened it, and its number
        self._names = count()
        self._last_asked = -1

    def open(self, request: Value) -> Pipe:
        pipe = self._add(True, next(self._names))
        pipe.send(request)
        return pipe

    def take(self, frame: Value) -> bool:
        """Deliver a frame, and return False if it is not for a pipe. It can raise Malformed."""
        match frame:
            case ["pipe", theirs, written, *content]:
                ours, name = not theirs, number(written)
            case _:
                return False
        if pipe := self._open.get((ours, name)):
            pipe.put(content[0]) if content else pipe.end()
        elif content and not ours and name > self._last_asked:
            self._last_asked, pipe = name, self._add(False, name)
            if sum(not opened for opened, _ in self._open) > MAX_PIPES:
                pipe.abort()
            else:
                self._asked(content[0], pipe)
        return True

    def close(self) -> None:
        for pipe in list(self._open.values()):
            pipe.end()

    def _add(self, ours: bool, name: int) -> Pipe:
        pipe = Pipe(self._link, name, ours, lambda: self._open.pop((ours, name), None))
        self._open[ours, name] = pipe
        return pipe
