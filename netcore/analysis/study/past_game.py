"""A game in the player's history, and the score that such games add up to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from netcore.formats.report import Report, Status
from netcore.formats.standings import Rival


class PastResult(StrEnum):
    """How a past game went for this player. The values are those of `history --json`."""

    WON = "won"
    LOST = "lost"
    DRAW = "draw"
    WATCHED = "watched"
    UNPLAYED = "unplayed"  # someone else won before we had made a move
    UNFINISHED = "unfinished"
    ABANDONED = "abandoned"
    CHEATING = "cheating"
    BROKEN = "broken"
    UNCHECKED = "unchecked"


_WITH_NO_WINNER = {
    Status.FINISHED: PastResult.DRAW,
    Status.UNFINISHED: PastResult.UNFINISHED,
    Status.ABANDONED: PastResult.ABANDONED,
    Status.CHEATING: PastResult.CHEATING,
    Status.CORRUPT: PastResult.BROKEN,
}


@dataclass(frozen=True, slots=True)
class PastGame:
    """One log in the history, and this player's part in it."""

    path: Path
    report: Report
    seat: int | None  # ours, unless we only watched
    checked: bool = True  # if not, the report has only who played what, and when
    noted: float | None = None  # when we last sat down at it, by our own clock

    @property
    def when(self) -> float | None:
        """The game's time in seconds since 1970: for a log from elsewhere, its host's claim."""
        return self.report.started if self.noted is None else self.noted

    @property
    def result(self) -> PastResult:
        report = self.report
        if not self.checked:
            return PastResult.UNCHECKED
        if report.winner_seat is None:
            return _WITH_NO_WINNER[report.status]
        if self.seat is None:
            return PastResult.WATCHED
        if report.winner_seat == self.seat:
            return PastResult.WON
        return PastResult.UNPLAYED if self.seat in report.never_moved else PastResult.LOST

    @property
    def counts(self) -> bool:
        """Whether we played it to a result."""
        decided = (PastResult.WON, PastResult.LOST, PastResult.DRAW)
        return self.seat is not None and self.result in decided

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(name for seat, name in enumerate(self.report.names) if seat != self.seat)


def counting(games: Iterable[PastGame]) -> Iterator[PastGame]:
    """Yield the games that count, each once, however many copies of its log there are."""
    counted = set()
    for game in games:
        if game.counts and game.report.game_id not in counted:
            counted.add(game.report.game_id)
            yield game


def friends_in(game: PastGame) -> dict[str, int]:
    """The other people's seats, by identity key. A door guest's is its host's to make."""
    report = game.report
    own = None if game.seat is None else report.players[game.seat].fingerprint
    return {
        player.fingerprint: seat
        for seat, player in enumerate(report.players)
        if player.keeper == seat and seat not in report.never_moved and player.fingerprint != own
    }


def totals(games: Iterable[PastGame]) -> list[Rival]:
    """Our record against each person, by identity key, over the games that came to a result."""
    rivals: dict[str, Rival] = {}
    for game in counting(games):
        for key, seat in friends_in(game).items():
            rival = rivals.get(key, Rival(game.report.players[seat].name, key))
            rivals[key] = replace(
                rival,
                games=rival.games + 1,
                won=rival.won + (game.result is PastResult.WON),
                lost=rival.lost + (game.report.winner_seat == seat),
            )
    return sorted(rivals.values(), key=lambda rival: -rival.games)
