"""When each game was last sat down at, and each room last saved, by this machine's clock.

A file's own time does not survive a copy, and the time in a charter is only its host's claim. A
file that has no date yet, as in a home of version 1, is dated once by its own time.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from netcore.ports.store import Store
from netcore.storage import lines
from netcore.storage.names import SUFFIXES, files_in, stem_of

FILE = "dates.jsonl"  # by the stem of a file's name, which a seat shares with its log
WRITTEN_TOGETHER = 0.5  # seconds between two files of one copy, at most
LEAST_STEP = 0.001  # seconds between two ranks

_VERSION_1_CACHE = "history-cache-2.jsonl"
_VERSION_1_KEY = re.compile(r"\((\d+), (\d+)\) (.+)")  # nanoseconds, size and name


class Date(NamedTuple):
    """When a file was last used, and its place in the order of use."""

    rank: float  # the time, or later if need be: the order holds though the clock is put back
    noted: float | None = None  # the time, unless all that was known is the file's own

    @property
    def time(self) -> float:
        """The best known time, in seconds since 1970."""
        return self.rank if self.noted is None else self.noted


def note(store: Store, name: str, now: float) -> None:
    """Make a file the newest. `now` is in seconds since 1970."""
    latest = max((date.rank for date in _dates(store).values()), default=0)
    lines.add(store, FILE, stem_of(name), Date(max(now, latest + LEAST_STEP), now))


def newest_first(store: Store, names: Iterable[str]) -> dict[str, Date]:
    if not (names := list(names)):
        return {}
    dates = _dates(store)
    found = {name: dates.get(stem_of(name), Date(0)) for name in names}
    return dict(sorted(found.items(), key=lambda each: (each[1].rank, each[0]), reverse=True))


def last_used(store: Store, name: str) -> float:
    """Return a file's date, in seconds since 1970."""
    return newest_first(store, [name])[name].time


def _dates(store: Store) -> dict[str, Date]:
    dates = lines.read(store, FILE, _date)
    names = (name for folder in SUFFIXES for name in files_in(store, folder))
    undated = [name for name in names if stem_of(name) not in dates]
    for stem, rank in _ranks(_file_times(store, undated)) if undated else ():
        dates[stem] = Date(rank)
        lines.add(store, FILE, stem, dates[stem])
    return dates


def _file_times(store: Store, names: Iterable[str]) -> dict[str, float]:
    """Version 1's history kept the time of each log that it verified, and that survives a copy."""
    keys = lines.read(store, _VERSION_1_CACHE, lambda _: None)
    matches = filter(None, map(_VERSION_1_KEY.fullmatch, keys))
    kept = {(match[3], int(match[2])): int(match[1]) / 1e9 for match in matches}
    return {
        stem_of(name): kept.get((name.partition("/")[2], info.size), info.modified)
        for name in names
        if (info := store.info(name))
    }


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
