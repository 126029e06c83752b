"""The failures that cross layers."""


class Problem(Exception):
    """Something a player can act on. The text gives the cause, then the next step."""


class Malformed(Exception):
    """Bytes from outside that do not have the expected form. By itself it blames nobody."""


class TooNew(Malformed):
    """Not damaged, but beyond this program. The text ends with the next step: add nothing to it."""
