"""Opens a log anywhere on the disk, to verify or to replay it."""

import stat
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from os import PathLike
from pathlib import Path

from netcore.errors import cause_of
from netcore.formats.replay import OnProgress, Replay, read_replay
from netcore.formats.report import Report
from netcore.formats.verify import AfterRecord, Reading, read_stream, report_on, unreadable
from netcore.phrases import phrase
from netcore.pieces import Pieces
from netcore.platform.cores import finish_on_all_cores
from netcore.table.table import Table


def verify(path: str | PathLike[str]) -> Report:
    """What a log proves. A missing or damaged file is reported, never raised."""
    return read_log(path).report


def read_charter_only(path: Path) -> Report:
    """What a log's charter says: who played what, and when. It proves nothing of the game."""
    with closing(read_log_in_pieces(path)) as reading:
        try:
            return report_on(next(reading))
        except StopIteration as end:
            report: Report = end.value.report
            return report


def read_log(path: str | PathLike[str], watch: AfterRecord | None = None) -> Reading:
    return finish_on_all_cores(read_log_in_pieces(path, watch))


def read_log_in_pieces(
    path: str | PathLike[str], watch: AfterRecord | None = None
) -> Generator[Table, None, Reading]:
    """Yield the table after each record."""
    try:
        mode = Path(path).stat().st_mode
        if stat.S_ISDIR(mode):
            return unreadable(phrase("it is a folder; name a .boolog file in it"))
        if not stat.S_ISREG(mode):  # reading a pipe or a device might never end
            return unreadable(phrase("it is not an ordinary file; save the log to one first"))
        with Path(path).open("rb") as file:
            return (yield from read_stream(file, watch))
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
    return finish_on_all_cores(
        load_replay_in_pieces(path, lambda done, _so_far: progress(done) if progress else None)
    )


def load_replay_in_pieces(path: str | PathLike[str], on_progress: OnProgress) -> Pieces[Replay]:
    return read_replay(partial(read_log_in_pieces, path), on_progress)
