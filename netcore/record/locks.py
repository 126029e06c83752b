"""A seat or a room is used by one process at a time."""

from pathlib import Path

from filelock import FileLock


def lock_on(path: Path) -> FileLock:
    """Acquiring it raises Timeout if it is held."""
    return FileLock(path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)


def is_free(path: Path) -> bool:
    try:
        with lock_on(path):
            return True
    except OSError:  # which Timeout is
        return False
