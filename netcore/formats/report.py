"""What a log amounts to."""

from dataclasses import dataclass
from enum import StrEnum

from netcore.text import tell_apart


class Status(StrEnum):
    """What a log shows of its game, from worst to best."""

    CORRUPT = "corrupt"
    CHEATING = "cheating"
    UNFINISHED = "unfinished"
    ABANDONED = "abandoned"
    FINISHED = "finished"

    @property
    def exit_code(self) -> int:
        return {"corrupt": 1, "cheating": 4, "finished": 0}.get(self, 3)


@dataclass(frozen=True, slots=True)
class Participant:
    """Who sat in one seat."""

    name: str
    fingerprint: str  # of the identity key; a bot has that of the person who ran it
    bot: bool
    keeper: int  # the seat whose machine held this seat's cards


@dataclass(frozen=True, slots=True)
class RemovedPlayer:
    """A player who was taken out of the game, and why."""

    name: str
    seat: int
    proven: bool
    reason: str  # "left", "cheated" or "silent"
    step: int


@dataclass(frozen=True, slots=True)
class Cheat:
    """A breach of the rules that its maker's own signature proves."""

    name: str
    seat: int
    step: int
    what: str  # completes a sentence that begins with the name


@dataclass(frozen=True, slots=True)
class Report:
    """What a log proves. Its fields are the keys of `verify --json`."""

    status: Status
    game: str | None = None
    game_id: str | None = None
    started: int | None = None  # the host's claim, in seconds since 1970
    players: tuple[Participant, ...] = ()
    winner: str | None = None
    winner_seat: int | None = None
    steps: int = 0
    final_hash: str | None = None
    removed: tuple[RemovedPlayer, ...] = ()
    cheats: tuple[Cheat, ...] = ()
    problem: str | None = None
    protocol: int | None = None
    unconfirmed_winner_seat: int | None = None  # whose win it would be, had enough signed it
    unsigned: tuple[int, ...] = ()  # people who owe the result their signature
    never_moved: tuple[int, ...] = ()  # seats that the game does not count against
    owed_by_seat: int | None = None  # with two people left, who alone owes the next message
    variant: str | None = None  # of the game, such as "short"

    @property
    def contested(self) -> bool:
        """Whether anyone but the winner ever moved. A signed charter alone loses no game."""
        losers = set(range(len(self.players))) - {self.winner_seat}
        return not losers <= set(self.never_moved)

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, with a seat number on any that could be confused."""
        return tell_apart([player.name for player in self.players])
