"""The port for what a player keeps from one evening to the next."""

from contextlib import AbstractContextManager
from typing import BinaryIO, NamedTuple, Protocol


class FileInfo(NamedTuple):
    """A file's size in bytes, and when it was last written, in seconds since 1970."""

    size: int
    modified: float


class WritableFile(Protocol):
    """A file that is open for writing in place. Every method but `close` can raise OSError."""

    def write_at(self, offset: int, data: bytes) -> None: ...

    def truncate(self, size: int) -> None: ...

    def sync(self) -> None:
        """Make sure that what has been written survives a power cut."""

    def close(self) -> None: ...


class StoreLock(Protocol):
    """Keeps every other client, in any process, from taking the lock of the same file."""

    def release(self) -> None: ...


class Store(Protocol):
    """One player's private files, by names such as `settings.toml` or `logs/x.boolog`.

    Folders are made as they are needed. Unless it says otherwise, a method can raise OSError.
    """

    def prepare(self) -> None:
        """Raise a Problem now, rather than in mid-game, if nothing can be written."""

    def writing(self) -> AbstractContextManager[None]:
        """Turn an OSError inside the block into a Problem that says what the player can do."""

    def locate(self, name: str) -> str:
        """Return where a player would find the file, such as its full path."""

    def variable(self, name: str) -> str:
        """Return a setting that was given for this run alone, or else an empty string."""

    def names_in(self, folder: str) -> list[str]:
        """Return the names in a folder, without the folder's own. It never raises."""

    def info(self, name: str) -> FileInfo | None:
        """Return None unless it is an ordinary file. It never raises."""

    def open(self, name: str) -> BinaryIO:
        """Open an ordinary file for reading."""

    def edit(self, name: str) -> WritableFile:
        """Open a file for writing in place, and make it if it is missing."""

    def append(self, name: str, data: bytes) -> None:
        """Add to the end of a file in one piece, even while another process does the same."""

    def save(self, name: str, content: bytes, *, replace: bool = True) -> None:
        """Write a file whole and durably, or not at all, in which case it raises a Problem.

        Without `replace`, a file that is there already is kept.
        """

    def move(self, name: str, new_name: str) -> None: ...

    def delete(self, name: str) -> None:
        """Delete a file, or a folder with all that it holds, if that can be done."""

    def lock(self, name: str) -> StoreLock | None:
        """Take a file's lock, or return None if it is held. The file need not exist yet."""
