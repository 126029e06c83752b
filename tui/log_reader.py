"""Reading and verifying a log on workers, so that the screen stays responsive."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from time import monotonic

from netcore.formats.replay import Replay
from netcore.platform.log_files import load_replay_in_pieces
from netcore.ports.workers import Workers

SHOW_EVERY = 0.1  # seconds between looks at a log that is being read
COUNT_EVERY = 0.5  # seconds between totals, while many logs are read


class LogReader:
    """Verifies a log, and keeps its progress for a screen to show."""

    def __init__(self, workers: Workers) -> None:
        self.so_far: Replay | None = None  # what has been verified, if that was asked for
        self._workers = workers
        self._is_reading, self._fraction, self._shown = False, 0.0, 0.0

    @property
    def progress(self) -> float | None:
        """The fraction done, or None when no log is being read."""
        return self._fraction if self._is_reading else None

    async def read(self, path: Path | str, *, keep_partial: bool = False) -> Replay:
        """Verify a log. With `keep_partial`, keep `so_far` up to date meanwhile."""

        def on_progress(fraction: float, so_far: Callable[[], Replay]) -> None:
            self._fraction = fraction
            if keep_partial and monotonic() > self._shown + SHOW_EVERY:
                self.so_far, self._shown = so_far(), monotonic()

        self._is_reading, self._fraction = True, 0.0
        try:
            return await self._workers.run_in_pieces(load_replay_in_pieces(path, on_progress))
        finally:
            self._is_reading = False


class FinishedGameLog:
    """The standings and the replay of a game that has just ended, read from its log."""

    def __init__(self, workers: Workers) -> None:
        self.reader = LogReader(workers)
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
