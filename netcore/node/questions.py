"""What a node may need its player to answer."""

from dataclasses import dataclass
from enum import Enum, auto


class Decision(Enum):
    """The answers to a `Dilemma`."""

    WAIT = auto()
    STOP = auto()
    GO_ON = auto()


@dataclass(frozen=True, slots=True)
class Ask:
    """The local player's pending choice. `View.prompt` says what it is."""

    step: int  # goes back with the move, so that a late key cannot answer the next prompt
    opened: float
    deadline: float | None


class Stall(Enum):
    """Why a game does not move."""

    LOG_BEHIND = auto()  # part of it is missing from our log, and nobody has sent it
    NO_AGREEMENT = auto()  # on going on without a silent player
    LINKS_DROPPING = auto()
    OWED = auto()  # the only other person is silent, and owes the next message
    NEEDED = auto()  # those who are silent cannot be done without
    NO_MAJORITY = auto()  # too few are here to vote them out


@dataclass(frozen=True, slots=True)
class Dilemma:
    """Too few are left to go on unasked. Going on makes the log verify as abandoned."""

    stall: Stall
    silent: tuple[str, ...] = ()
    through: str | None = None  # who has left, and was our only way to those

    @property
    def choices(self) -> tuple[Decision, ...]:
        can_go_on = self.stall is Stall.NO_MAJORITY
        return tuple(each for each in Decision if can_go_on or each is not Decision.GO_ON)
