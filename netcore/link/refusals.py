"""The reasons for which a guest does not get in. Only a refusal's code crosses the wire."""

from enum import StrEnum

from netcore.codec import Value
from netcore.errors import Problem


class Refusal(StrEnum):
    """Why a guest was turned away."""

    VERSION = "version"
    WORDS = "words"
    BUSY = "busy"
    NO_TABLE = "no table"
    FULL = "full"
    STARTED = "started"
    CROWDED = "crowded"
    REMOVED = "removed"
    CLOSED = "closed"

    def wire(self) -> Value:
        return ["no", self.value]


HOST_LOST = "The link to the host was lost; join again with the same invite."
_SENTENCES = {
    Refusal.VERSION: "The host runs another version of the protocol; "
    "both of you should upgrade monsterboo.",
    Refusal.WORDS: "Those words do not open that table: the invite is mistyped or expired, "
    "so ask the host for it again.",
    Refusal.BUSY: "Too many others are knocking at that table just now; try again in a minute.",
    Refusal.NO_TABLE: "Nobody is hosting a table at that address; ask the host for a new invite.",
    Refusal.FULL: "That table is full; you can still join it to watch.",
    Refusal.STARTED: "That game has started; join it to watch, or resume if you have a seat there.",
    Refusal.CROWDED: "That table has all the spectators it can take; try again later.",
    Refusal.REMOVED: "The host removed you from the table; ask them before you join again.",
    Refusal.CLOSED: "The host closed the table; ask them for a new invite.",
}


class Refused(Problem):
    """The other side has answered with a refusal."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(_SENTENCES[refusal])
        self.refusal = refusal


class Impostor(Problem):
    """Whoever answered has an invite's words, but not the key that they were made from."""

    def __init__(self) -> None:
        super().__init__(
            "Someone who has that invite is posing as its host, so you did not go in; "
            "ask the host for new words, sent only to friends."
        )


class Unreachable(Problem):
    """The host could not be reached, and it is worth trying again later."""


class Offline(Unreachable):
    """The fault lies between us and the relays, so nothing is known of the host."""


def unless_refused(frame: Value) -> Value:
    match frame:
        case ["no", str(code), *_]:
            raise Refused(Refusal(code) if code in tuple(Refusal) else Refusal.VERSION)
    return frame
