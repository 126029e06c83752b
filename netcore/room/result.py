"""What one game comes to, for each of its seats."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from netcore.codec import Value, at_most, blob, fields, flag, number, one_of, optional, string
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.table.charter import SeriesGame
from netcore.text import NAME


class SeatOutcome(StrEnum):
    """How a game ended for one seat.

    If two seats share an identity, the one listed first counts.
    """

    CHEATED = "cheated"
    WON = "won"
    LOST = "lost"
    DREW = "drew"
    SILENT = "silent"
    NONE = "none"


class ResultState(StrEnum):
    """How far a game's logs settle its result."""

    DECIDED = "decided"
    DISPUTED = "disputed"  # two results, and no proof of who made them
    OWED = "owed"  # the outcomes hold once the debt counts, until it is paid
    CALLED_OFF = "called off"  # not translated
    UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class SeatResult:
    """Who sat in one seat, and how the game ended for them."""

    name: str
    fingerprint: str  # empty for a bot
    outcome: SeatOutcome
    by_name: bool = False  # in an opening score, which gave two seats of one identity a row each

    @classmethod
    def read(cls, value: Value) -> Self:
        name, fingerprint, outcome, by_name = fields(value, 4)
        return cls(
            NAME.read(name), string(fingerprint), one_of(SeatOutcome, outcome), flag(by_name)
        )


@dataclass(frozen=True, slots=True)
class GameResult:
    """What one game counts for in the score."""

    game: bytes
    state: ResultState
    entries: tuple[SeatResult, ...]  # by seat
    players: frozenset[str] | None  # the identities that moved; None in an opening score
    winner: Seat | None = None
    duellists: tuple[Seat, ...] = ()  # the last two people, if it could go on between them
    debtor: Seat | None = None
    steps: int = 0  # how far it has got, if it could go on
    series: SeriesGame | None = None

    @property
    def is_finished(self) -> bool:
        return self.state in (ResultState.DECIDED, ResultState.DISPUTED)

    def seats_with(self, *outcomes: SeatOutcome) -> set[Seat]:
        return {seat for seat, entry in enumerate(self.entries) if entry.outcome in outcomes}

    def is_between(self, members: Set[str]) -> bool:
        """Return whether two or more of these identities played it."""
        return self.players is None or len(self.players & members) >= 2

    def wire(self) -> Value:
        """Encode a result whose game cannot go on. The duellists and any debt are left out."""
        entries = [[e.name, e.fingerprint, e.outcome.value, int(e.by_name)] for e in self.entries]
        players = [] if self.players is None else [sorted(self.players)]
        winner = [] if self.winner is None else [self.winner]
        series = [self.series.wire()] if self.series else []
        return [self.game, self.state.value, entries, players, winner, series]

    @classmethod
    def read(cls, value: Value) -> Self:
        game, state, listed, players, winner, series = fields(value, 6)
        entries = at_most(MAX_SEATS, SeatResult.read, listed)
        return cls(
            blob(game, DIGEST_SIZE),
            one_of(ResultState, state),
            entries,
            optional(lambda each: frozenset(at_most(MAX_SEATS, string, each)), players),
            optional(lambda seat: number(seat, len(entries)), winner),
            series=optional(SeriesGame.read, series),
        )
