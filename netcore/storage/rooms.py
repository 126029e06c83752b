"""Saved rooms. Each is one owner-only file, replaced whole, with a folder of fetched logs.

Its first record is a summary for lists, and its last says that nothing is missing.
"""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from netcore.codec import MAX_ITEMS, Value, at_most, exactly, fields, flag, number, optional, string
from netcore.errors import Malformed, Problem
from netcore.formats.framing import ROOM_MAGIC, Records, frame, preamble
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.platform.home import Home
from netcore.storage import dates
from netcore.storage.listing import ROOM_SUFFIX, files_in, has_own_name
from netcore.storage.locks import lock_on
from netcore.text import NAME, TITLE, WORD, look_of

MAX_ROOMS = 100
SHORTEST_ID = 4  # letters of a room's id that are taken for it
_END = ["end"]


@dataclass(frozen=True, slots=True)
class ListedMember:
    name: str
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Summary:
    name: str
    id: str
    members: tuple[ListedMember, ...]
    standings: tuple[ScoreRow, ...]  # of all time, the best first
    head_to_head: tuple[Rival, ...] = ()
    debts: tuple[UnfinishedDuel, ...] = ()

    def record(self) -> Value:
        tables = (self.members, self.standings, self.head_to_head)
        rows = ([astuple(row) for row in table[:MAX_ITEMS]] for table in tables)
        return [self.name, self.id, *rows, [_write_debt(debt) for debt in self.debts]]

    @classmethod
    def read(cls, value: Value, version: int) -> Self:
        parts = fields(value, 6) if version > 2 else [*fields(value, 4), [], []]
        name, room, members, rows, rivals, debts = parts
        return cls(
            TITLE.read(name),
            string(room),
            tuple(ListedMember(NAME.read(n), string(key)) for n, key in _lists(members, 2)),
            tuple(
                ScoreRow(NAME.read(n), string(k), *map(number, r)) for n, k, *r in _lists(rows, 6)
            ),
            tuple(
                Rival(NAME.read(n), string(k), *map(number, r)) for n, k, *r in _lists(rivals, 5)
            ),
            at_most(MAX_ITEMS, _read_debt, debts),
        )


def _write_debt(debt: UnfinishedDuel) -> Value:
    assert debt.debtor is not None
    you = [] if debt.you is None else [debt.you]
    return [debt.game_id, debt.game, debt.names, you, debt.debtor, int(debt.counted)]


def _read_debt(value: Value) -> UnfinishedDuel:
    game_id, game, names, you, debtor, counted = fields(value, 6)
    return UnfinishedDuel(
        string(game_id),
        WORD.read(game),
        exactly(2, NAME.read, names),
        optional(lambda each: number(each, 2), you),
        number(debtor, 2),
        flag(counted),
    )


@dataclass(frozen=True, slots=True)
class SavedRoom:
    path: Path
    summary: Summary
    saved: float  # in seconds since 1970


def saved_rooms(home: Home) -> tuple[list[SavedRoom], list[str]]:
    """Newest first; and a sentence on each file that is damaged, which is left as it is.

    A file under another name is left out if its room has one under our own.
    """
    rooms, faults = [], []
    for path, date in dates.newest_first(home, files_in(home.rooms, ROOM_SUFFIX)).items():
        try:
            version, records = _read(path)
            rooms.append(SavedRoom(path, Summary.read(records[0], version), date.time))
        except FileNotFoundError:
            pass
        except (Malformed, OSError) as error:
            faults.append(str(damaged(path, error)))
    own = {room.summary.id for room in rooms if has_own_name(room.path)}
    return [r for r in rooms if has_own_name(r.path) or r.summary.id not in own], faults


def distinct(rooms: Iterable[SavedRoom]) -> list[SavedRoom]:
    """Two terminals on one home are two members, each with a file. The first stands for both."""
    found: dict[str, SavedRoom] = {}
    for room in rooms:
        found.setdefault(room.summary.id, room)
    return list(found.values())


def called(rooms: Iterable[SavedRoom], name: str) -> list[SavedRoom]:
    """By its name, however that is capitalised, or by the start of its id."""
    by_id = name.lower() if len(name) >= SHORTEST_ID else "no id"
    look = look_of(TITLE.clean(name))
    return [r for r in rooms if look_of(r.summary.name) == look or r.summary.id.startswith(by_id)]


class RoomFile:
    """Holding one holds its lock, so that two processes are never one member."""

    def __init__(self, home: Home, path: Path, lock: FileLock) -> None:
        self.path, self.logs = path, path.with_suffix(".logs")
        self.seats = path.with_suffix(".seats")  # of games that were given up
        self._home, self._lock = home, lock

    @classmethod
    def create(cls, home: Home, room: bytes, key: bytes) -> Self:
        if len(files_in(home.rooms, ROOM_SUFFIX)) >= MAX_ROOMS:
            raise Problem(
                f"This room is not saved, since you have {MAX_ROOMS}; forget some in the menu."
            )
        with home.writing():
            home.rooms.mkdir(mode=0o700, exist_ok=True)
        made = cls.take(home, home.rooms / f"{room.hex()}-{key[:4].hex()}{ROOM_SUFFIX}")
        if made is None:
            raise Problem("This room is not saved, since another window holds its file.")
        return made

    @classmethod
    def take(cls, home: Home, path: Path) -> Self | None:
        """None if another process has it open."""
        with home.writing():
            try:
                (lock := lock_on(path)).acquire()
            except Timeout:
                return None
        return cls(home, path, lock)

    def read(self) -> tuple[int, list[Value]]:
        """Its format, and the records between summary and end. Raises Malformed or OSError."""
        version, records = _read(self.path)
        return version, records[1:-1]

    def save(self, summary: Summary, records: Iterable[Value]) -> None:
        """Raises Problem."""
        content = b"".join(map(frame, (summary.record(), *records, _END)))
        self._home.save(str(self.path.relative_to(self._home.path)), preamble(ROOM_MAGIC) + content)
        dates.note(self._home, self.path)

    def forget(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        for folder in (self.logs, self.seats):
            shutil.rmtree(folder, ignore_errors=True)

    def close(self) -> None:
        self._lock.release()
        if not self.path.exists():
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()


def forget(home: Home, room: SavedRoom) -> None:
    """Raises Problem."""
    if (file := RoomFile.take(home, room.path)) is None:
        raise Problem("That room is open in another window; leave it there first.")
    file.forget()
    file.close()


def damaged(path: Path, error: Exception) -> Problem:
    why = error.strerror if isinstance(error, OSError) else error
    return Problem(
        f"The saved room {path} cannot be read ({why}); restore it from a backup, "
        "or delete it and ask a member for an invite."
    )


def _read(path: Path) -> tuple[int, list[Value]]:
    if not path.is_file() and path.exists():  # reading a pipe might never end
        raise Malformed("it is not an ordinary file")
    with path.open("rb") as file:
        records = list(reader := Records(file, ROOM_MAGIC))
    if records[1:][-1:] != [_END]:
        raise Malformed("it has lost its end")
    return reader.version, records


def _lists(value: Value, length: int) -> Iterator[list[Value]]:
    return iter(at_most(MAX_ITEMS, lambda entry: fields(entry, length), value))
