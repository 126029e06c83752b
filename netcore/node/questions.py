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


@dataclass(frozen=True, slots=True)
class Dilemma:
    """Too few are left to go on unasked. Going on makes the log verify as abandoned."""

    text: str
    choices: tuple[Decision, ...]
