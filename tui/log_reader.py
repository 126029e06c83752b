"""Reading and verifying a log in a thread, so that the screen stays responsive."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import monotonic
from typing import TypeVar

from netcore.formats.replay import Replay
from netcore.platform.log_files import load_in_parts

SHOW_EVERY = 0.1  # seconds between looks at a log that is being read
COUNT_EVERY = 0.5  # seconds between totals, while many logs are read

T = TypeVar("T")
_OnProgress = Callable[[object, float], None]  # takes the table so far, and the fraction read


class _Cancelled(Exception):
    """Raised in the reading thread once nobody waits for it, so that quitting is quick."""


class LogReader:
    """Runs slow work on a log in a thread, and keeps its progress for a screen to show."""

    def __init__(self) -> None:
        self.progress: float | None = None  # the fraction done, or None when no job is running
        self.so_far: Replay | None = None  # what has been verified, if that was asked for
        self._shown = 0.0

    async def read(self, path: Path | str, *, keep_partial: bool = False) -> Replay:
        """Verify a log. With `keep_partial`, keep `so_far` up to date meanwhile."""

        def load(note: _OnProgress) -> Replay:
            def on_progress(fraction: float, so_far: Callable[[], Replay]) -> None:
                note(None, fraction)
                if keep_partial and monotonic() > self._shown + SHOW_EVERY:
                    self.so_far, self._shown = so_far(), monotonic()

            return load_in_parts(path, on_progress)

        return await self.run(load)

    async def run(self, job: Callable[[_OnProgress], T]) -> T:
        """Run a job in a thread. It must report progress often: only then can it be cancelled."""
        wanted = True

        def note(_table: object, fraction: float) -> None:
            if not wanted:
                raise _Cancelled
            self.progress = fraction

        self.progress = 0.0
        try:
            return await asyncio.to_thread(job, note)
        finally:
            wanted, self.progress = False, None


class FinishedGameLog:
    """The standings and the replay of a game that has just ended, read from its log."""

    def __init__(self) -> None:
        self.reader = LogReader()
        self.standings: list[tuple[int, ...]] = []
        self.replay: Replay | None = None  # set only if the log has the card keys

    async def load(self, log: str, settled: Callable[[], Awaitable[None]]) -> None:
        """Read the log. If it lacks keys or signatures, wait for `settled` and read it again."""
        self._take(await self.reader.read(log))
        if not self.replay or self.replay.report.unsigned:
            await settled()  # somebody's keys may still be on their way
            self._take(await self.reader.read(log))

    def _take(self, loaded: Replay) -> None:
        self.standings = loaded.standings
        if loaded.has_keys:
            self.replay = loaded
