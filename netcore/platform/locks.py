"""Locks between processes, each a `.lock` file beside the file that it is for."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout


@dataclass(frozen=True, slots=True)
class DiskLock:
    """A `StoreLock` on the disk. Its own file is deleted once the file that it is for has gone."""

    path: Path
    lock: FileLock

    def release(self) -> None:
        self.lock.release()
        with suppress(OSError):
            if not self.path.exists():
                Path(self.lock.lock_file).unlink()


def take_lock(path: Path) -> DiskLock | None:
    """Return None if the lock is held. A link shares the lock of its target."""
    lock_path = os.path.realpath(Path(os.path.realpath(path)).with_suffix(".lock"))
    lock = FileLock(lock_path, blocking=False, mode=0o600, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        return None
    return DiskLock(path, lock)
