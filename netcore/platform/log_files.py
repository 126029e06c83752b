"""Opens a log anywhere on the disk, to verify or to replay it."""

import stat
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from netcore.errors import cause_of
from netcore.formats.replay import OnProgress, Replay, read_replay
from netcore.formats.report import Report
from netcore.formats.verify import AfterRecord, Reading, read_stream, report_on, unreadable
from netcore.phrases import phrase
from netcore.platform.cores import use_all_cores
from netcore.table.table import Table


@dataclass
class _Enough(Exception):
    report: Report


def verify(path: str | PathLike[str]) -> Report:
    """What a log proves. A missing or damaged file is reported, never raised."""
    return read_log(path).report


def read_charter_only(path: Path) -> Report:
    """What a log's charter says: who played what, and when. It proves nothing of the game."""

    def stop(table: Table, _fraction: float) -> None:
        raise _Enough(report_on(table))

    try:
        return read_log(path, stop).report
    except _Enough as enough:
        return enough.report


def read_log(path: str | PathLike[str], watch: AfterRecord | None = None) -> Reading:
    use_all_cores()
    try:
        mode = Path(path).stat().st_mode
        if stat.S_ISDIR(mode):
            return unreadable(phrase("it is a folder; name a .boolog file in it"))
        if not stat.S_ISREG(mode):  # reading a pipe or a device might never end
            return unreadable(phrase("it is not an ordinary file; save the log to one first"))
        with Path(path).open("rb") as file:
            return read_stream(file, watch)
    except FileNotFoundError:
        return unreadable(
            phrase("there is no such file or game; `monsterboo history` lists your logs")
        )
    except OSError as error:
        return unreadable(phrase("it cannot be read ({why})", why=cause_of(error)))


def load_replay(
    path: str | PathLike[str], progress: Callable[[float], None] | None = None
) -> Replay:
    """Verify a log and keep its moments. Takes a second or more; never raises for a bad file."""
    return load_in_parts(path, lambda fraction, _so_far: progress(fraction) if progress else None)


def load_in_parts(path: str | PathLike[str], on_progress: OnProgress) -> Replay:
    """Like `load_replay`, for a screen that shows the start while the rest is verified."""
    return read_replay(partial(read_log, path), on_progress)
