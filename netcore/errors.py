"""The exceptions that are raised in one layer and caught in another."""

from netcore.phrases import Phrase, phrase

# As the C library words them in English. It does not translate them for Python.
_SYSTEM_ERRORS = (
    phrase("No such file or directory"),
    phrase("Permission denied"),
    phrase("Operation not permitted"),
    phrase("File exists"),
    phrase("Not a directory"),
    phrase("Is a directory"),
    phrase("No space left on device"),
    phrase("Read-only file system"),
    phrase("Input/output error"),
    phrase("Address already in use"),
    phrase("Cannot assign requested address"),
    phrase("Connection refused"),
    phrase("Connection timed out"),
    phrase("Network is unreachable"),
    phrase("No route to host"),
)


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
    text = (isinstance(error, OSError) and error.strerror) or str(error)
    return next((known for known in _SYSTEM_ERRORS if known.message == text), text)
