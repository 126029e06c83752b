"""Saved rooms. Each is one owner-only file, replaced whole, with a folder of fetched logs.

Its first record is a summary for lists, and its last says that nothing is missing.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from netcore.codec import Value
from netcore.errors import Malformed, Problem, cause_of
from netcore.formats.framing import ROOM_MAGIC, Records, frame, preamble
from netcore.formats.room_summary import RoomSummary
from netcore.phrases import phrase
from netcore.ports.store import Store, StoreLock
from netcore.storage import dates
from netcore.storage.names import ROOMS, files_in, has_own_name, name_in, stem_of
from netcore.text import TITLE, name_key

MAX_ROOMS = 100
SHORTEST_ID = 4  # letters of a room's id that are taken for it
_END = ["end"]


@dataclass(frozen=True, slots=True)
class SavedRoom:
    """A room in the list of those that are saved."""

    file: str  # its name in the store
    summary: RoomSummary
    saved: float  # in seconds since 1970


def saved_rooms(store: Store) -> tuple[list[SavedRoom], list[str]]:
    """Return the rooms, newest first, and a sentence on each damaged file, which is left as it is.

    A file under another name is left out if its room has one under our own.
    """
    rooms, faults = [], []
    for name, date in dates.newest_first(store, files_in(store, ROOMS)).items():
        try:
            version, records = _read(store, name)
            rooms.append(SavedRoom(name, RoomSummary.read(records[0], version), date.time))
        except FileNotFoundError:
            pass
        except (Malformed, OSError) as error:
            faults.append(str(damaged(store, name, error)))
    own = {room.summary.id for room in rooms if has_own_name(room.file)}
    return [r for r in rooms if has_own_name(r.file) or r.summary.id not in own], faults


def distinct(rooms: Iterable[SavedRoom]) -> list[SavedRoom]:
    """Keep the first file of each room: two terminals with one home are two members."""
    found: dict[str, SavedRoom] = {}
    for room in rooms:
        found.setdefault(room.summary.id, room)
    return list(found.values())


def called(rooms: Iterable[SavedRoom], name: str) -> list[SavedRoom]:
    """Find rooms by their name, however that is capitalised, or by the start of their id."""
    by_id = name.lower() if len(name) >= SHORTEST_ID else "no id"  # not translated
    look = name_key(TITLE.clean(name))
    return [r for r in rooms if name_key(r.summary.name) == look or r.summary.id.startswith(by_id)]


class RoomFile:
    """A saved room whose lock we hold, so that two processes are never one member."""

    def __init__(self, store: Store, name: str, lock: StoreLock) -> None:
        self.name = name
        self.logs = f"{ROOMS}/{stem_of(name)}.logs"  # the folder of logs fetched from others
        self.seats = f"{ROOMS}/{stem_of(name)}.seats"  # that of seats in games that were given up
        self._store, self._lock = store, lock

    @classmethod
    def create(cls, store: Store, room: bytes, key: bytes) -> Self:
        if len(files_in(store, ROOMS)) >= MAX_ROOMS:
            raise Problem(
                phrase(
                    "This room is not saved, since you have {most_rooms}; forget some in the menu.",
                    most_rooms=MAX_ROOMS,
                )
            )
        if not (made := cls.take(store, name_in(ROOMS, f"{room.hex()}-{key[:4].hex()}"))):
            raise Problem(phrase("This room is not saved, since another window holds its file."))
        return made

    @classmethod
    def take(cls, store: Store, name: str) -> Self | None:
        """Return None if another process has the room open."""
        with store.writing():
            lock = store.lock(name)
        return cls(store, name, lock) if lock else None

    def read(self) -> tuple[int, list[Value]]:
        """Return the format and the records between summary and end, or raise as `_read` does."""
        version, records = _read(self._store, self.name)
        return version, records[1:-1]

    def save(self, summary: RoomSummary, records: Iterable[Value], now: float) -> None:
        """Replace the file, or raise a Problem. `now` is in seconds since 1970."""
        content = b"".join(map(frame, (summary.record(), *records, _END)))
        self._store.save(self.name, preamble(ROOM_MAGIC) + content)
        dates.note(self._store, self.name, now)

    def forget(self) -> None:
        for name in (self.name, self.logs, self.seats):
            self._store.delete(name)

    def close(self) -> None:
        self._lock.release()


def forget(store: Store, room: SavedRoom) -> None:
    """Delete a saved room, or raise a Problem if it is open."""
    if (file := RoomFile.take(store, room.file)) is None:
        raise Problem(phrase("That room is open in another window; leave it there first."))
    file.forget()
    file.close()


def damaged(store: Store, name: str, error: Exception) -> Problem:
    return Problem(
        phrase(
            "The saved room {path} cannot be read ({why}); restore it from a backup, or delete "
            "it and ask a member for an invite.",
            path=store.locate(name),
            why=cause_of(error),
        )
    )


def _read(store: Store, name: str) -> tuple[int, list[Value]]:
    """Return a saved room's format and all its records, or raise Malformed or OSError."""
    with store.open(name) as file:
        records = list(reader := Records(file, ROOM_MAGIC))
    if records[1:][-1:] != [_END]:
        raise Malformed(phrase("it has lost its end"))
    return reader.version, records
