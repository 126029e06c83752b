"""Work in a browser, where Python has one thread, which its links and its screen need too."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import TypeVar

from netcore.pieces import Pieces
from netcore.tasks import loop_time

MAX_WORK_SECONDS = 0.05  # in a row, unless one piece takes longer
# After that. Pyodide sets a timer only for more than 2 ms, and without one Chromium can hold
# its own events back for several pieces in a row.
PAUSE_SECONDS = 0.003

T = TypeVar("T")
Argon2id = Callable[[bytes, bytes, int, int], Awaitable[bytes]]  # data, salt, passes and memory


class LoopWorkers:
    """The `Workers` of a browser. They work on the event loop, and let it run between pieces."""

    def __init__(self, argon2id: Argon2id) -> None:
        """`argon2id` has to work elsewhere, since WebAssembly never gives memory back."""
        self._argon2id, self._hashing = argon2id, asyncio.Lock()
        self._working = asyncio.Lock()  # so that many jobs leave the loop as much time as one

    async def run(self, job: Callable[[], T]) -> T:
        await asyncio.sleep(0)
        return job()

    async def run_in_pieces(self, job: Pieces[T]) -> T:
        with closing(job):
            while True:
                async with self._working:
                    await asyncio.sleep(0)
                    ends = loop_time() + MAX_WORK_SECONDS
                    try:
                        while True:
                            next(job)
                            if loop_time() >= ends:
                                break
                    except StopIteration as done:
                        result: T = done.value
                        return result
                    await asyncio.sleep(PAUSE_SECONDS)

    async def slow_hash(self, data: bytes, salt: bytes, *, passes: int, memory: int) -> bytes:
        async with self._hashing:
            return await self._argon2id(data, salt, passes, memory)
