"""The lines of a score, as screens show them and a saved room lists them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ScoreRow:
    """One player's score."""

    name: str
    fingerprint: str  # empty for a bot
    played: int = 0
    won: int = 0
    lost: int = 0
    silent: int = 0  # lost by going silent: voted out, or owing a duel its next message


@dataclass(frozen=True, slots=True)
class Rival:
    """Our own record against one other person."""

    name: str  # the latest that this key has used
    fingerprint: str
    games: int = 0
    won: int = 0  # by us
    lost: int = 0  # to them


@dataclass(frozen=True, slots=True)
class UnfinishedDuel:
    """Any game that stopped with two people left. The numbers index `names`."""

    game_id: str
    game: str  # its key
    names: tuple[str, ...]
    you: int | None = None
    debtor: int | None = None  # who alone owes the next message
    counted: bool = False  # against the debtor, in the score
    calling_off: tuple[int, ...] = ()  # who has offered to end it with no result
