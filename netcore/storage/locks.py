"""A seat or a room is used by one process at a time."""

import os
from pathlib import Path

from filelock import FileLock


def lock_on(path: Path) -> FileLock:
    """Acquiring it raises Timeout if it is held. A link shares the lock of its target."""
    lock = Path(os.path.realpath(path)).with_suffix(".lock")
    return FileLock(os.path.realpath(lock), blocking=False, mode=0o600, thread_local=False)


def is_free(path: Path) -> bool:
    try:
        with lock_on(path):
            return True
    except OSError:  # which Timeout is
        return False
