"""Saved seats: the journals from which a game in progress can be taken up again."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Self

from netcore.codec import Value
from netcore.errors import Malformed, Problem, cause_of
from netcore.formats.framing import SEAT_MAGIC, frame, preamble
from netcore.formats.journal import (
    Journal,
    Seating,
    length_record,
    read_journal,
    read_seating,
    routes_record,
)
from netcore.phrases import phrase
from netcore.ports.store import Store, StoreLock
from netcore.storage import dates
from netcore.storage.logs import RecordFile, log_name
from netcore.storage.names import SEATS, files_in, has_own_name, name_in, stem_of
from netcore.table.charter import SignedCharter

MAX_UNSTARTED_AGE = 3_600  # seconds for which a seat is kept with no word of its start


class _JournalFile(RecordFile):
    """A record file that keeps its own length at its head."""

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        super().append(records, sync=sync)
        if sync and records:
            # After the sync, so that a power cut can leave it too low but never too high.
            with suppress(OSError):
                self._file.write_at(len(preamble(SEAT_MAGIC)), frame(length_record(self.length)))


class SeatFile:
    """A saved seat whose lock we hold, so that two processes never play one seat."""

    def __init__(
        self, store: Store, name: str, lock: StoreLock, journal: Journal, file: RecordFile
    ) -> None:
        self.name, self.journal, self.file = name, journal, file
        self._store, self._lock = store, lock
        self._discarded = self._closed = False

    @classmethod
    def create(cls, store: Store, journal: Journal, now: float) -> Self:
        """Save a seat that has signed nothing yet, or raise a Problem."""
        seating = journal.seating
        name = seat_name(log_name(seating.signed.charter, seating.person))
        dates.note(store, name, now)
        with store.writing():
            if not (lock := store.lock(name)):
                raise Problem(
                    phrase("Your seat in that game is open in another window; use that one.")
                )
            file = _JournalFile(store.edit(name), preamble(SEAT_MAGIC))
            seat = cls(store, name, lock, journal, file)
            try:
                file.append([length_record(0), *journal.first_records()], sync=True)
            except OSError:
                seat.discard()
                seat.close()
                raise
        return seat

    @classmethod
    def take_newest(
        cls, store: Store, only: Callable[[Journal], bool] | None = None
    ) -> Self | None:
        """Take the newest seat that no running process holds, networked games first.

        With `only`, a damaged seat is passed over: it is not known to be the one that is wanted.
        """
        refusal = None
        with store.writing():
            for name, _ in saved_seats(store):
                if not (lock := store.lock(name)):
                    continue
                try:
                    with store.open(name) as file:
                        journal, records = read_journal(file)
                    if only is None or only(journal):
                        kind = RecordFile if records.version == 1 else _JournalFile
                        appender = kind(store.edit(name), b"", records.start)
                        return cls(store, name, lock, journal, appender)
                except FileNotFoundError:  # its game ended just now
                    pass
                except Malformed as error:
                    refusal = refusal or damaged(store, name, error)
                lock.release()
        if refusal and only is None:
            raise refusal
        return None

    def age(self, now: float) -> float:
        """Return the seconds since the seat was saved, or last sat down at."""
        return now - dates.last_used(self._store, self.name)

    def start(self, signed: SignedCharter) -> None:
        """Note that everyone has signed the charter of this seat, or raise a Problem."""
        assert self.journal.routes is not None
        records: list[Value] = [["start", signed.signatures], routes_record(self.journal.routes)]
        with self._store.writing():
            self.file.append(records, sync=True)
        self.journal.seating = replace(self.journal.seating, signed=signed)

    def discard(self) -> None:
        """Delete the seat with its secrets, since its game is over. The lock is still held."""
        self._discarded = True
        self._store.delete(self.name)

    def close(self) -> None:
        """Release the seat. A second call does nothing."""
        if not self._closed:
            self._closed = True
            self.file.close()
            if self._discarded:
                self._store.delete(self.name)  # Windows deletes no file while it is open
            self._lock.release()


def seat_name(log: str) -> str:
    """Return the name of the seat that writes this log."""
    return name_in(SEATS, stem_of(log))


def move_seat(store: Store, name: str, folder: str | None) -> None:
    """Move a seat, or with no folder delete it. One that is missing or in use is left alone."""
    with suppress(OSError):
        if store.info(name) and (lock := store.lock(name)):
            try:
                if folder:
                    store.move(name, f"{folder}/{name.rpartition('/')[2]}")
                else:
                    store.delete(name)
            finally:
                lock.release()


def discard_unstarted(store: Store, is_dead: Callable[[SeatFile], bool]) -> int:
    """Delete the dead seats among those whose games never started. Return how many are left."""
    with ExitStack() as held:
        kept = 0
        while seat := SeatFile.take_newest(store, lambda journal: not journal.seating.started):
            held.callback(seat.close)
            if is_dead(seat):
                seat.discard()
            else:
                kept += 1
    return kept


def saved_seats(store: Store) -> list[tuple[str, Seating | None]]:
    """List the seats in the order in which `resume` tries them. A damaged one has no Seating.

    A second copy is never listed: it may lack something that the seat has signed since.
    """
    seats = []
    for name in dates.newest_first(store, filter(has_own_name, files_in(store, SEATS))):
        with suppress(OSError), store.open(name) as file:
            try:
                seating = read_seating(file)
            except Malformed:
                seating = None
            seats.append((name, seating))
    return sorted(seats, key=lambda seat: (seat[1] is None, not (seat[1] and seat[1].is_networked)))


def free_seating(store: Store) -> Seating | None:
    """Return who sits where in the game that `resume` would take up."""
    for name, seating in saved_seats(store):
        with suppress(OSError):
            if seating and (lock := store.lock(name)):
                lock.release()
                return seating
    return None


def damaged(store: Store, name: str, error: Exception) -> Problem:
    return Problem(
        phrase(
            "The saved seat {path} cannot be used ({why}), and guessing could make you sign "
            "twice; delete it to give up that game.",
            path=store.locate(name),
            why=cause_of(error),
        )
    )
