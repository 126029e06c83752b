"""Reading a log off the event loop, and what the result screen learns from it."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import monotonic
from typing import TypeVar

from netcore.formats import replay
from netcore.formats.replay import Replay

SHOW_EVERY = 0.1  # seconds

T = TypeVar("T")
_OnProgress = Callable[[object, float], None]  # takes the table so far, and the fraction read


class _Unwanted(Exception):
    """Raised in the reading thread once nobody waits for it, so that quitting is quick."""


class Reader:
    def __init__(self) -> None:
        self.progress: float | None = None  # while it reads
        self.so_far: Replay | None = None  # what has been verified, if that was asked for
        self._shown = 0.0

    async def read(self, path: Path | str, *, in_view: bool = False) -> Replay:
        def load(note: _OnProgress) -> Replay:
            def look(fraction: float, so_far: Callable[[], Replay]) -> None:
                note(None, fraction)
                if in_view and monotonic() > self._shown + SHOW_EVERY:
                    self.so_far, self._shown = so_far(), monotonic()

            return replay.load_in_view(path, look)

        return await self.run(load)

    async def run(self, job: Callable[[_OnProgress], T]) -> T:
        """In a thread. The job tells of its progress often, and that is where it can be stopped."""
        wanted = True

        def note(_table: object, fraction: float) -> None:
            if not wanted:
                raise _Unwanted
            self.progress = fraction

        self.progress = 0.0
        try:
            return await asyncio.to_thread(job, note)
        finally:
            wanted, self.progress = False, None


class Recap:
    """The chart and the replay of a game that has just ended."""

    def __init__(self) -> None:
        self.reader = Reader()
        self.standings: list[tuple[int, ...]] = []
        self.replay: Replay | None = None  # once it has the card keys

    async def study(self, log: str, settled: Callable[[], Awaitable[None]]) -> None:
        self._take(await self.reader.read(log))
        if not self.replay or self.replay.report.unsigned:
            await settled()  # somebody's keys may still be on their way
            self._take(await self.reader.read(log))

    def _take(self, loaded: Replay) -> None:
        self.standings = loaded.standings
        if loaded.has_keys:
            self.replay = loaded
