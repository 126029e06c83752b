"""A stream over one iroh connection."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import iroh

from netcore.ports.network import Rank
from netcore.tasks import Tasks, finishes_within

CHUNK = 1 << 16
LINGER = 3.0  # seconds for the last bytes to arrive, since closing forgets any that have not


class OnlineStream:
    """A `Stream` over the first two-way stream of an iroh connection."""

    rank = Rank.ONLINE

    def __init__(self, connection: iroh.Connection, pipes: iroh.BiStream, tasks: Tasks) -> None:
        self.source = connection.remote_id().to_bytes().hex()
        self._connection = connection  # it closes when nobody holds it
        self._in, self._out = pipes.recv(), pipes.send()
        self._tasks = tasks
        self._received, self._unsent = bytearray(), bytearray()
        self._arrived, self._wanted, self._stirred = (asyncio.Event() for _ in range(3))
        self._at_end = self._ending = self._closed = False
        tasks.spawn_contained(self._keep_reading())
        tasks.spawn_contained(self._keep_writing())
        for extra in (connection.accept_bi, connection.accept_uni, connection.read_datagram):
            tasks.spawn_contained(self._forbid(extra))

    @property
    def direct(self) -> bool:
        return any(path.is_selected and path.is_ip for path in self._connection.paths())

    @property
    def backlog(self) -> int:
        return len(self._unsent)

    @property
    def closed(self) -> bool:
        return self._closed

    async def read(self, size: int) -> bytes:
        while len(self._received) < size:
            if self._at_end:
                raise EOFError
            self._arrived.clear()
            self._wanted.set()
            await self._arrived.wait()
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def write(self, data: bytes) -> None:
        if not self._ending:
            self._unsent += data
            self._stirred.set()

    def end(self) -> None:
        self._ending = True
        self._stirred.set()

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self.end()
            self._tasks.spawn_contained(self._linger())

    def abort(self) -> None:
        self._closed = True
        self.end()
        self._wanted.set()
        self._connection.close(0, b"")

    async def _keep_reading(self) -> None:
        """Read in a task of its own, because a read that is cancelled loses what it had."""
        try:
            with suppress(iroh.IrohError):
                while await self._wanted.wait() and (chunk := await self._in.read(CHUNK)):
                    self._received += chunk
                    self._wanted.clear()
                    self._arrived.set()
                    if self._closed:
                        break
        finally:
            self._at_end = True
            self._arrived.set()

    async def _keep_writing(self) -> None:
        with suppress(iroh.IrohError):
            while self._unsent or not self._ending:
                if self._unsent:
                    del self._unsent[: await self._out.write(bytes(self._unsent[:CHUNK]))]
                else:
                    self._stirred.clear()
                    await self._stirred.wait()
            await self._out.finish()

    async def _linger(self) -> None:
        await finishes_within(LINGER, self._connection.closed())
        self.abort()

    async def _forbid(self, extra: Callable[[], Awaitable[object]]) -> None:
        """iroh would keep megabytes for each further stream that nobody reads."""
        with suppress(iroh.IrohError):
            await extra()
            self.abort()
