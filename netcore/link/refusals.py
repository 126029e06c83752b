"""The reasons for which a guest does not get in. Only a refusal's code crosses the wire."""

from enum import StrEnum

from netcore.codec import Value
from netcore.errors import Problem
from netcore.phrases import phrase


class Refusal(StrEnum):
    """Why a guest was turned away."""

    VERSION = "version"
    WORDS = "words"
    BUSY = "busy"
    NO_TABLE = "no table"  # not translated
    FULL = "full"
    STARTED = "started"
    CROWDED = "crowded"
    REMOVED = "removed"
    CLOSED = "closed"

    def wire(self) -> Value:
        return ["no", self.value]


HOST_LOST = phrase("The link to the host was lost; join again with the same invite.")
_SENTENCES = {
    Refusal.VERSION: phrase(
        "The host runs another version of the protocol; both of you should upgrade monsterboo."
    ),
    Refusal.WORDS: phrase(
        "Those words do not open that room: the invite is mistyped or expired, so "
        "ask the host for it again."
    ),
    Refusal.BUSY: phrase(
        "Too many others are knocking at that room just now; try again in a minute."
    ),
    Refusal.NO_TABLE: phrase(
        "Nobody is hosting a room at that address; ask the host for a new invite."
    ),
    Refusal.FULL: phrase("That room is full; you can still join it to watch."),
    Refusal.STARTED: phrase(
        "That game has started; join it to watch, or resume if you have a seat there."
    ),
    Refusal.CROWDED: phrase("That room has all the spectators it can take; try again later."),
    Refusal.REMOVED: phrase("The host removed you from the room; ask them before you join again."),
    Refusal.CLOSED: phrase("The host closed the room; ask them for a new invite."),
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
            phrase(
                "Someone who has that invite is posing as its host, so you did not go in; ask "
                "the host for new words, sent only to friends."
            )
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
