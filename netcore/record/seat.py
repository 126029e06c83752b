"""A saved seat: the owner-only journal from which a game in progress can be taken up again.

Its first record holds the charter and the seat's keys. Then come every message that the seat has
signed, each with the secret that it needs later, and the latest ways to reach the other players.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Self

from filelock import FileLock, Timeout

from netcore.cards.signing import SEED_SIZE
from netcore.codec import Value, at_most, blob, fields, number, string
from netcore.errors import Malformed, Problem
from netcore.games.needs import Seat
from netcore.record.framing import SEAT_MAGIC, RecordFile, Records
from netcore.record.home import Home
from netcore.record.log import log_path
from netcore.table.charter import MAX_SEATS, SeatKeys, SignedCharter
from netcore.table.messages import Message

SUFFIX = ".seat"


@dataclass(frozen=True, slots=True)
class Seating:
    """The seats that one node plays. A spectator has none."""

    signed: SignedCharter
    keys: Mapping[Seat, SeatKeys] = field(default_factory=dict)
    levels: Mapping[Seat, str] = field(default_factory=dict)  # of the bots

    @property
    def person(self) -> Seat | None:
        return next((seat for seat in self.keys if seat not in self.levels), None)

    def record(self) -> Value:
        seats = [(seat, keys.seed, self.levels.get(seat, "")) for seat, keys in self.keys.items()]
        return ["seating", self.signed.wire(), seats]

    @classmethod
    def read(cls, record: Value) -> Self:
        _, signed, listed = fields(record, 3)
        seats = at_most(MAX_SEATS, lambda entry: fields(entry, 3), listed)
        keys = {number(seat): SeatKeys(blob(seed, SEED_SIZE)) for seat, seed, _ in seats}
        levels = {number(seat): string(level) for seat, _, level in seats if level}
        return cls(SignedCharter.read(signed), keys, levels)


def said_record(message: Message, note: Value) -> Value:
    return ["said", message.wire(), note]


def routes_record(routes: Value) -> Value:
    return ["routes", routes]


@dataclass(slots=True)
class Journal:
    """What a saved seat holds."""

    seating: Seating
    said: list[tuple[Message, Value]] = field(default_factory=list)
    routes: Value | None = None  # the network's business; None against bots

    def take(self, record: Value) -> None:
        match record:
            case ["said", message, note]:
                self.said.append((Message.parse(message), note))
            case ["routes", routes]:
                self.routes = routes
            case _:
                raise Malformed("a record is of no known kind")


class SeatFile:
    """Holding one holds its lock, so that two processes never play one seat."""

    def __init__(self, path: Path, lock: FileLock, journal: Journal, keep: int) -> None:
        self.journal = journal
        self.file = RecordFile(path, SEAT_MAGIC, keep)
        self._path = path
        self._lock = lock
        self._discarded = False

    @classmethod
    def create(cls, home: Home, seating: Seating, routes: Value | None) -> Self:
        name = log_path(home, seating.signed.charter, seating.person).with_suffix(SUFFIX).name
        path = home.seats / name
        with home.writing():
            lock = _lock(path)
            lock.acquire()
            seat = cls(path, lock, Journal(seating, routes=routes), keep=0)
            try:
                records = [seating.record(), *([routes_record(routes)] if routes else [])]
                seat.file.append(records, sync=True)
            except OSError:
                seat.discard()
                seat.close()
                raise
        return seat

    @classmethod
    def take_newest(cls, home: Home) -> Self | None:
        """The newest seat that no running process holds, networked games first."""
        damaged = None
        with home.writing():
            for path, _ in saved_seats(home):
                lock = _lock(path)
                try:
                    lock.acquire()
                    with path.open("rb") as file:
                        return cls(path, lock, *_read_journal(file))
                except Timeout:
                    continue
                except FileNotFoundError:  # its game ended just now
                    lock.release()
                except Malformed as error:
                    lock.release()
                    damaged = damaged or _damaged(path, error)
        if damaged:
            raise damaged
        return None

    def discard(self) -> None:
        """The game is over, so its secrets go. The lock is held until `close`."""
        if not self._discarded:
            self._discarded = True
            if os.name == "posix":  # elsewhere an open file cannot be deleted
                self._delete(self._path)

    def close(self) -> None:
        self.file.close()
        if self._discarded:
            self._delete(self._path)
        self._lock.release()
        if self._discarded:
            self._delete(Path(self._lock.lock_file))

    @staticmethod
    def _delete(path: Path) -> None:
        with suppress(OSError):
            path.unlink()


def saved_seats(home: Home) -> list[tuple[Path, Seating | None]]:
    """In the order in which `resume` tries them. A damaged one has no Seating, and comes last."""
    ranked = []
    for path in home.seats.glob(f"*{SUFFIX}"):
        with suppress(OSError), path.open("rb") as file:
            try:
                seating = Seating.read(next(iter(Records(file, SEAT_MAGIC)), ()))
            except Malformed:
                seating = None
            networked = seating and len(seating.keys) < len(seating.signed.charter.places)
            ranked.append(((bool(seating), bool(networked), path.stat().st_mtime), path, seating))
    return [
        (path, seating) for _, path, seating in sorted(ranked, key=lambda r: r[0], reverse=True)
    ]


def is_free(path: Path) -> bool:
    try:
        with _lock(path):
            return True
    except OSError:  # which Timeout is
        return False


def _lock(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)


def _read_journal(file: BinaryIO) -> tuple[Journal, int]:
    """The journal, and the length of its whole records."""
    records = Records(file, SEAT_MAGIC)
    journal = None
    try:
        for record in records:
            if journal is None:
                journal = Journal(Seating.read(record))
            else:
                journal.take(record)
    except Malformed:
        # A power cut can leave a last write at its full length but ending in zeros. It was never
        # synced, so it was never sent. Other damage may hide a message that was.
        file.seek(max(0, file.tell() - 4))
        checksum, rest = file.read(4), file.read()
        if any(rest or checksum):
            raise
    if journal is None:
        raise Malformed("it is cut short")
    return journal, records.start


def _damaged(path: Path, error: Malformed) -> Problem:
    return Problem(
        f"The saved seat {path} cannot be used ({error}), and guessing could make you sign twice; "
        "delete it to give up that game."
    )
