"""The exceptions that are raised in one layer and caught in another."""


class Problem(Exception):
    """A failure that a player can act on. The text gives the cause, then the next step."""


class Malformed(Exception):
    """Bytes from outside do not have the expected form. By itself this blames nobody."""


class TooNew(Malformed):
    """The bytes are not damaged, but need a newer version of this program.

    The text already ends with the next step, so add nothing to it.
    """
