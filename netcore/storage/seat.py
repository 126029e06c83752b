"""A saved seat: the owner-only journal from which a game in progress can be taken up again.

At its head is its own length as of the last sync. Without that, a file that had lost its end would
pass for one whose last write was torn, and so never sent.
"""

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO, Self

from filelock import FileLock, Timeout

from netcore.codec import Value, blob, fields
from netcore.errors import Malformed, Problem
from netcore.formats.framing import SEAT_MAGIC, RecordFile, Records, preamble
from netcore.formats.journal import Journal, Seating, routes_record
from netcore.formats.log import log_path
from netcore.platform.home import Home
from netcore.storage import dates
from netcore.storage.listing import SEAT_SUFFIX, files_in, has_own_name
from netcore.storage.locks import lock_on
from netcore.table.charter import SignedCharter

LENGTH_SIZE = 8
MAX_UNSTARTED_AGE = 3_600  # seconds for which a seat is kept with no word of its start


class _Marked(RecordFile):
    """A journal that keeps its own length at its head."""

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        super().append(records, sync=sync)
        if sync and records:
            # After the sync, so that a power cut can leave it too low but never too high.
            with suppress(OSError):
                self.overwrite(len(preamble(SEAT_MAGIC)), _length_record(self.length))


class SeatFile:
    """Holding one holds its lock, so that two processes never play one seat."""

    def __init__(
        self, home: Home, path: Path, lock: FileLock, journal: Journal, file: RecordFile
    ) -> None:
        self.journal = journal
        self.file = file
        self.path = path
        self._home, self._lock = home, lock
        self._discarded = False

    @classmethod
    def create(
        cls, home: Home, seating: Seating, routes: Value | None, invite: str = "", room: str = ""
    ) -> Self:
        path = seat_path(home, log_path(home, seating.signed.charter, seating.person))
        records = [_length_record(0), seating.record()]
        records += [routes_record(routes)] if routes else []
        records += [["invite", invite]] if invite else []
        records += [["room", room]] if room else []
        dates.note(home, path)
        with home.writing():
            lock = lock_on(path)
            lock.acquire()
            journal = Journal(seating, routes=routes, invite=invite, room=room)
            seat = cls(home, path, lock, journal, _Marked(path, preamble(SEAT_MAGIC)))
            try:
                seat.file.append(records, sync=True)
            except OSError:
                seat.discard()
                seat.close()
                raise
        return seat

    @classmethod
    def take_newest(cls, home: Home, only: Callable[[Journal], bool] | None = None) -> Self | None:
        """The newest seat that no running process holds, networked games first.

        With `only`, a damaged seat is passed over: it is not known to be the one that is wanted.
        """
        refusal = None
        with home.writing():
            for path, _ in saved_seats(home):
                lock = lock_on(path)
                try:
                    lock.acquire()
                    with path.open("rb") as file:
                        journal, records = _read_journal(file)
                    if only is None or only(journal):
                        opener = RecordFile if records.version == 1 else _Marked
                        return cls(home, path, lock, journal, opener(path, b"", records.start))
                except Timeout:
                    continue
                except FileNotFoundError:  # its game ended just now
                    pass
                except Malformed as error:
                    refusal = refusal or damaged(path, error)
                lock.release()
        if refusal and only is None:
            raise refusal
        return None

    @property
    def age(self) -> float:
        """Seconds since it was made, or last sat down at."""
        return dates.age(self._home, self.path)

    def start(self, signed: SignedCharter, routes: Value) -> None:
        """Everyone has signed the charter that this seat was saved for. Raises OSError."""
        self.file.append([["start", signed.signatures], routes_record(routes)], sync=True)
        self.journal.seating = replace(self.journal.seating, signed=signed)
        self.journal.routes = routes

    def discard(self) -> None:
        """The game is over, so its secrets go. The lock is held until `close`."""
        if not self._discarded:
            self._discarded = True
            if os.name == "posix":  # elsewhere an open file cannot be deleted
                self._delete(self.path)

    def close(self) -> None:
        self.file.close()
        if self._discarded:
            self._delete(self.path)
        self._lock.release()
        if self._discarded:
            self._delete(Path(self._lock.lock_file))

    @staticmethod
    def _delete(path: Path) -> None:
        with suppress(OSError):
            path.unlink()


def seat_path(home: Home, log: Path) -> Path:
    """Of the seat whose log that is."""
    return home.seats / log.with_suffix(SEAT_SUFFIX).name


def move_seat(path: Path, folder: Path | None) -> None:
    """Or, with no folder, delete it. One that is missing or in use is left alone."""
    with suppress(OSError):
        if not path.exists():
            return
        with (lock := lock_on(path)):
            if folder:
                folder.mkdir(mode=0o700, exist_ok=True)
                shutil.move(path, folder / path.name)  # the folder may be a link to another disk
            else:
                path.unlink()
        Path(lock.lock_file).unlink()


def discard_unstarted(home: Home, is_dead: Callable[[SeatFile], bool]) -> int:
    """Of the seats that were signed for and never heard of again. Gives how many are kept."""
    with ExitStack() as held:
        kept = 0
        while seat := SeatFile.take_newest(home, lambda journal: not journal.seating.started):
            held.callback(seat.close)
            if seat.age > MAX_UNSTARTED_AGE or is_dead(seat):
                seat.discard()
            else:
                kept += 1
    return kept


def saved_seats(home: Home) -> list[tuple[Path, Seating | None]]:
    """In the order in which `resume` tries them. A damaged one has no Seating, and comes last.

    A second copy is never listed: it may lack something that the seat has signed since.
    """
    seats = []
    for path in dates.newest_first(home, filter(has_own_name, files_in(home.seats, SEAT_SUFFIX))):
        with suppress(OSError), path.open("rb") as file:
            try:
                _, rest = _split_length(Records(file, SEAT_MAGIC))
                seating = Seating.read(next(rest, ()))
            except Malformed:
                seating = None
            seats.append((path, seating))
    return sorted(seats, key=lambda seat: (seat[1] is None, not _is_networked(seat[1])))


def _is_networked(seating: Seating | None) -> bool:
    return seating is not None and len(seating.keys) < len(seating.signed.charter.places)


def _length_record(length: int) -> Value:
    return ["length", length.to_bytes(LENGTH_SIZE, "big")]


def _split_length(records: Records) -> tuple[int, Iterator[Value]]:
    """The length that a journal claims, and its other records. Format 1 claims none."""
    rest = iter(records)
    first = next(rest, ())
    if records.version == 1:
        return 0, chain([first], rest)
    return int.from_bytes(blob(fields(first, 2)[1], LENGTH_SIZE), "big"), rest


def _read_journal(file: BinaryIO) -> tuple[Journal, Records]:
    """The journal, and the reader, which has stopped at the end of the last whole record."""
    records = Records(file, SEAT_MAGIC)
    length, rest = _split_length(records)
    journal = None
    try:
        for record in rest:
            if journal is None:
                journal = Journal(Seating.read(record))
            else:
                journal.take(record)
    except Malformed:
        # A power cut can leave a last write at its full length but ending in zeros. It was never
        # synced, so it was never sent. Other damage may hide a message that was.
        file.seek(max(0, file.tell() - 4))
        checksum, tail = file.read(4), file.read()
        if any(tail or checksum):
            raise
    if journal is None or records.start < length:
        raise Malformed("it has lost its end")
    return journal, records


def damaged(path: Path, why: object) -> Problem:
    return Problem(
        f"The saved seat {path} cannot be used ({why}), and guessing could make you sign twice; "
        "delete it to give up that game."
    )
