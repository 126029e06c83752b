"""Syncing, replacing and protecting files, as each system needs."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from netcore.phrases import InEnglish, phrase

try:
    import fcntl
except ImportError:  # on Windows
    fcntl = None  # type: ignore[assignment]

IN_USE_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # seconds between tries at a file in use

_IN_USE = (5, 32)  # Windows's "access denied" and "sharing violation"
_UNSUPPORTED = (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL)


class DiskFile:
    """A `WritableFile` that only its owner can read."""

    def __init__(self, path: Path) -> None:
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        self._file = os.fdopen(os.open(path, flags, 0o600), "r+b", buffering=0)
        self._unsynced_folder: Path | None = path.parent

    def write_at(self, offset: int, data: bytes) -> None:
        self._file.seek(offset)
        while data:
            data = data[self._file.write(data) :]

    def truncate(self, size: int) -> None:
        if os.fstat(self._file.fileno()).st_size != size:
            self._file.truncate(size)

    def sync(self) -> None:
        sync(self._file.fileno())
        if self._unsynced_folder:
            sync_folder(self._unsynced_folder)
            self._unsynced_folder = None

    def close(self) -> None:
        self._file.close()


def sync(descriptor: int) -> None:
    """On macOS, `fsync` leaves the data in the drive's cache, and F_FULLFSYNC does not."""
    if (full_sync := getattr(fcntl, "F_FULLFSYNC", None)) is not None:
        try:
            fcntl.fcntl(descriptor, full_sync)
            return
        except OSError as error:
            if error.errno not in _UNSUPPORTED:  # as it is on some network file systems
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """A new file's name needs syncing too, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def replace(draft: Path, target: Path) -> None:
    """Windows refuses while either is open, as a virus scanner or a sync program has it briefly."""
    for pause in IN_USE_PAUSES:
        try:
            draft.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    why = phrase("{file} is open in another program, or read-only", file=target.name)
    raise PermissionError(errno.EACCES, InEnglish.of(why))


def keep_private(path: Path) -> None:
    """Shut others out again, since a zip or a USB stick forgets who may read a file."""
    with suppress(OSError):
        if (mode := stat.S_IMODE(path.stat().st_mode)) & 0o077:
            path.chmod(mode & 0o700)


def forbid_core_files() -> None:
    """Keep this process's memory, and so a seat's keys, off the disk if it crashes."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
