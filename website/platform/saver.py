"""Copies the player's files from memory to IndexedDB, and says how far it has got."""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, Protocol

from netcore.storage.names import LOG_SUFFIX, ROOMS
from netcore.tasks import finishes_within

RETRY_SECONDS = 1.0


class StorageFault(StrEnum):
    """Why the browser has not saved something. `website/worker/database.js` has the same names."""

    FULL = "full"
    REFUSED = "refused"
    CLEARED = "cleared"
    TAKEN = "taken"  # by another tab


class StoredFile(NamedTuple):
    """A file's content, and when it was last written, in seconds since 1970."""

    content: bytes
    modified: float


class Database(Protocol):
    """Where files outlast the page."""

    async def commit(
        self, changes: Mapping[str, StoredFile | None], *, afresh: bool
    ) -> StorageFault | None:
        """Make all of the changes, durably, or none. None deletes a file.

        Only `afresh` is anything written to a database that has been cleared.
        """


class Saver:
    """Saves each change to a folder, and tries again for as long as that fails.

    Changes are counted. Whatever depends on those made so far notes `changes`, and waits until
    `saved` has reached that number.
    """

    def __init__(self, folder: Path, database: Database) -> None:
        self.changes = self.saved = 0
        self.fault: StorageFault | None = None
        self.listeners: set[Callable[[], None]] = set()  # told after each try
        self._folder, self._database = folder, database
        self._unsaved: set[str] = set()
        self._is_afresh = False
        self._wanted = asyncio.Event()

    def note(self, names: Iterable[str]) -> None:
        """Count a change to these files. It may still be under way, but must not await anything."""
        self._unsaved.update(names)
        self.changes += 1
        self._wanted.set()

    def names_under(self, name: str) -> list[str]:
        """Return the name of a file, or those of all the files in a folder."""
        paths = (self._folder / name, *(self._folder / name).rglob("*"))
        return [path.relative_to(self._folder).as_posix() for path in paths if path.is_file()]

    def save_afresh(self) -> None:
        """Save every file again, after the browser has cleared them."""
        self._is_afresh = True
        self.note(self.names_under(""))

    async def until_saved(self, within: float) -> bool:
        """Return whether the changes so far get saved in that many seconds."""
        wanted, tried = self.changes, asyncio.Event()

        async def saved() -> None:
            while self.saved < wanted:
                tried.clear()
                await tried.wait()

        self.listeners.add(tried.set)
        try:
            return await finishes_within(within, saved())
        finally:
            self.listeners.remove(tried.set)

    async def run(self) -> None:
        """Save until cancelled."""
        while await self._wanted.wait():
            self._wanted.clear()
            names, self._unsaved, changes = self._unsaved, set(), self.changes
            afresh, self._is_afresh = self._is_afresh, False
            files = {name: self._read(name) for name in names}
            self.fault = await self._database.commit(files, afresh=afresh)
            if not self.fault:
                self.saved = changes
            for tell in list(self.listeners):
                tell()
            if self.fault:
                self._unsaved |= names
                self._is_afresh |= afresh
                if self.fault is StorageFault.FULL:
                    await self._delete_fetched_logs()
                await asyncio.sleep(RETRY_SECONDS)
                self._wanted.set()

    async def _delete_fetched_logs(self) -> None:
        """Make space, or a member could keep a seat from being saved by sending logs.

        A room keeps those only to pass them on, and the results that they gave still stand.
        """
        if names := [name for name in self.names_under(ROOMS) if name.endswith(LOG_SUFFIX)]:
            for name in names:
                (self._folder / name).unlink()
            self._unsaved.update(names)  # in case this fails too
            await self._database.commit(dict.fromkeys(names), afresh=False)

    def _read(self, name: str) -> StoredFile | None:
        path = self._folder / name
        return StoredFile(path.read_bytes(), path.stat().st_mtime) if path.is_file() else None
