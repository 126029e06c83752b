"""The exceptions that are raised in one layer and caught in another."""

import errno

from netcore.phrases import Phrase, phrase

# As the C library words them in English. It does not translate them for Python.
_SYSTEM_ERRORS: dict[int | None, Phrase] = {
    errno.ENOENT: phrase("No such file or directory"),
    errno.EACCES: phrase("Permission denied"),
    errno.EPERM: phrase("Operation not permitted"),
    errno.EEXIST: phrase("File exists"),
    errno.ENOTDIR: phrase("Not a directory"),
    errno.EISDIR: phrase("Is a directory"),
    errno.ENOSPC: phrase("No space left on device"),
    errno.EROFS: phrase("Read-only file system"),
    errno.EIO: phrase("Input/output error"),
    errno.EADDRINUSE: phrase("Address already in use"),
    errno.EADDRNOTAVAIL: phrase("Cannot assign requested address"),
    errno.ECONNREFUSED: phrase("Connection refused"),
    errno.ETIMEDOUT: phrase("Connection timed out"),
    errno.ENETUNREACH: phrase("Network is unreachable"),
    errno.EHOSTUNREACH: phrase("No route to host"),
}


class Problem(Exception):
    """A failure that a player can act on. Its reason gives the cause, then the next step.

    Only a front end gives a str, which is in the player's language already.
    """

    def __init__(self, reason: Phrase | str) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Exception):
    """Bytes from outside do not have the expected form. By itself this blames nobody."""

    def __init__(self, reason: Phrase) -> None:
        super().__init__(reason)
        self.reason = reason


class TooNew(Malformed):
    """The bytes are not damaged, but need a newer version of this program.

    The reason already ends with the next step, so add nothing to it.
    """


def cause_of(error: Exception) -> Phrase | str:
    """Return what went wrong: as a phrase, unless only a library or the system has words for it."""
    if isinstance(error, Problem | Malformed):
        return error.reason
    if isinstance(error, OSError):
        return _SYSTEM_ERRORS.get(error.errno) or error.strerror or str(error)
    return str(error)
