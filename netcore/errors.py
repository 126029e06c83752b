"""The exceptions that are raised in one layer and caught in another."""

from netcore.phrases import Phrase


class Problem(Exception):
    """A failure that a player can act on. Its reason gives the cause, then the next step.

    Only a front end gives a str, which is in the player's language already.
    """

    def __init__(self, reason: Phrase | str) -> None:
        super().__init__(reason)
        self.reason = reason


class Malformed(Exception):
    """Bytes from outside do not have the expected form. By itself this blames nobody."""

    def __init__(self, reason: Phrase | str) -> None:
        super().__init__(reason)
        self.reason = reason


class TooNew(Malformed):
    """The bytes are not damaged, but need a newer version of this program.

    The reason already ends with the next step, so add nothing to it.
    """
