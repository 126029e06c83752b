"""When each game was last sat down at, and each room last saved, by this machine's clock.

A file's own time does not survive a copy, and the time in a charter is only its host's claim. A
file that has no date yet, as in a home of version 1, is dated once by its own time.
"""

import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from netcore.platform.home import Home
from netcore.storage import lines, report_cache
from netcore.storage.listing import LOG_SUFFIX, ROOM_SUFFIX, SEAT_SUFFIX, files_in

FILE = "dates.jsonl"  # by the stem of a file's name, which a seat shares with its log
WRITTEN_TOGETHER = 0.5  # seconds between two files of one copy, at most
LEAST_STEP = 0.001  # seconds between two ranks
LATEST_SHOWN = 32 * 10**9  # seconds since 1970; Windows knows no year much after 3000

_VERSION_1_KEY = re.compile(r"\((\d+), (\d+)\) (.+)")  # nanoseconds, size and name


class Date(NamedTuple):
    rank: float  # the time, or later if need be: the order holds though the clock is put back
    noted: float | None = None  # the time, unless all that was known is the file's own

    @property
    def time(self) -> float:
        """In seconds since 1970."""
        return self.rank if self.noted is None else self.noted


def note(home: Home, path: Path) -> None:
    """Make it the newest."""
    now, latest = time.time(), max((date.rank for date in _dates(home).values()), default=0)
    lines.add(home, FILE, path.stem, Date(max(now, latest + LEAST_STEP), now))


def newest_first(home: Home, paths: Iterable[Path]) -> dict[Path, Date]:
    if not (paths := list(paths)):
        return {}
    dates = _dates(home)
    found = {path: dates.get(path.stem, Date(0)) for path in paths}
    return dict(sorted(found.items(), key=lambda each: (each[1].rank, each[0].name), reverse=True))


def age(home: Home, path: Path) -> float:
    """In seconds."""
    return time.time() - newest_first(home, [path])[path].time


def shown(seconds: float | None, form: str) -> str:
    """In local time, whatever a host has claimed. `form` is as for `strftime`."""
    return (
        "" if seconds is None else time.strftime(form, time.localtime(min(seconds, LATEST_SHOWN)))
    )


def _dates(home: Home) -> dict[str, Date]:
    dates = lines.read(home, FILE, _date, lambda _: True)
    folders = ((home.rooms, ROOM_SUFFIX), (home.seats, SEAT_SUFFIX), (home.logs, LOG_SUFFIX))
    undated = [path for each in folders for path in files_in(*each) if path.stem not in dates]
    for stem, rank in _ranks(_file_times(home, undated)) if undated else ():
        dates[stem] = Date(rank)
        lines.add(home, FILE, stem, dates[stem])
    return dates


def _file_times(home: Home, paths: Iterable[Path]) -> dict[str, float]:
    """Version 1's history kept the time of each log that it verified, and that survives a copy."""
    keys = lines.read(home, report_cache.FILE, lambda _: None, lambda _: True)
    matches = filter(None, map(_VERSION_1_KEY.fullmatch, keys))
    kept = {(match[3], int(match[2])): int(match[1]) / 1e9 for match in matches}
    times = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            times[path.stem] = kept.get((path.name, status.st_size), status.st_mtime)
    return times


def _ranks(times: Mapping[str, float]) -> Iterator[tuple[str, float]]:
    """Files that were written together are a copy's, so they share a rank and go by name."""
    rank = previous = float("inf")
    for stem in sorted(times, key=times.__getitem__, reverse=True):
        if previous - times[stem] > WRITTEN_TOGETHER:
            rank = times[stem]
        previous = times[stem]
        yield stem, rank


def _date(stored: Any) -> Date:
    rank, noted = stored
    return Date(float(rank), None if noted is None else float(noted))
