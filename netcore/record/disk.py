"""Getting what has been written safely past a power cut."""

import errno
import os
from contextlib import suppress
from pathlib import Path

try:
    import fcntl
except ImportError:  # on Windows
    fcntl = None  # type: ignore[assignment]

_UNSUPPORTED = (errno.ENOTSUP, errno.ENOTTY, errno.EINVAL)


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
