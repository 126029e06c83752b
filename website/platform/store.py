"""A browser's files: a folder in memory, each change to which is then saved to IndexedDB.

So `sync` and `save` return before anything is durable. What must not happen until then is that
bytes leave, and `website.platform.held_stream` sees to that.
"""

from dataclasses import dataclass, field

from netcore.platform.home import Home
from netcore.ports.store import StoreLock, WritableFile
from netcore.storage.settings import RELAYS_VARIABLE
from website.platform.saver import Saver


@dataclass(frozen=True)
class BrowserStore(Home):
    """The `Store` of a browser. Only one tab has it open, so its locks need only be in memory."""

    saver: Saver
    relays: str = ""  # those that the site was built for, if any
    _locked: set[str] = field(default_factory=set, compare=False)

    def variable(self, name: str) -> str:
        return self.relays if name == RELAYS_VARIABLE else ""

    def edit(self, name: str) -> WritableFile:
        self.saver.note([name])
        return _NotedFile(super().edit(name), name, self.saver)

    def append(self, name: str, data: bytes) -> None:
        self.saver.note([name])
        super().append(name, data)

    def save(self, name: str, content: bytes, *, replace: bool = True) -> None:
        if replace or not self.info(name):  # nobody else writes here, and there are no hard links
            self.saver.note([name])
            super().save(name, content)

    def move(self, name: str, new_name: str) -> None:
        self.saver.note(self.saver.names_under(name))
        super().move(name, new_name)
        self.saver.note(self.saver.names_under(new_name))

    def delete(self, name: str) -> None:
        self.saver.note(self.saver.names_under(name))
        super().delete(name)

    def lock(self, name: str) -> StoreLock | None:
        if name in self._locked:
            return None
        self._locked.add(name)
        return _Lock(name, self._locked)


@dataclass(slots=True)
class _Lock:
    name: str
    locked: set[str]

    def release(self) -> None:
        self.locked.discard(self.name)
        self.locked = set()  # a second call must not release the next holder's


@dataclass(frozen=True, slots=True)
class _NotedFile:
    file: WritableFile
    name: str
    saver: Saver

    def write_at(self, offset: int, data: bytes) -> None:
        if data:
            self.saver.note([self.name])
            self.file.write_at(offset, data)

    def truncate(self, size: int) -> None:
        self.saver.note([self.name])
        self.file.truncate(size)

    def sync(self) -> None:
        """Every change is saved anyway."""

    def close(self) -> None:
        self.file.close()
