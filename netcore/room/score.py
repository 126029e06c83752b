"""Who has won what: results added up into rows."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from netcore.formats.standings import Rival, ScoreRow
from netcore.room.result import GameResult, ResultState, SeatOutcome, SeatResult

PlayerId = tuple[str, str]  # a fingerprint; and a name, where that alone tells rows apart
_BEST_FIRST = list(SeatOutcome)


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """A room's score, as one member sees it."""

    rows: tuple[ScoreRow, ...] = ()  # the best first
    rivals: tuple[Rival, ...] = ()  # our own record against each person, the most played first
    games: int = 0
    disputed: int = 0  # games whose logs disagree, and which count for nobody

    def row(self, name: str, fingerprint: str) -> ScoreRow:
        """Return one player's row.

        A person is known by their fingerprint, and a bot by its name.
        """
        theirs = [row for row in self.rows if row.fingerprint == fingerprint]
        named = [row for row in theirs if row.name == name]
        return next(iter(named or (theirs if fingerprint else ())), ScoreRow(name, fingerprint))


def add_up(results: Iterable[GameResult], me: str) -> Scoreboard:
    """Add up results, which must come oldest first. `me` is our own fingerprint."""
    in_order = list(results)
    tables = list(filter(None, map(_by_player, in_order)))
    outcomes: dict[PlayerId, Counter[SeatOutcome]] = {}
    names = {}
    for table in tables:
        for who, entry in table.items():
            outcomes.setdefault(who, Counter())[entry.outcome] += 1
            names[who] = entry.name  # the latest
    rows = (_row(names[who], who[0], counted) for who, counted in outcomes.items())
    best = sorted(rows, key=lambda row: (-row.won, row.played, row.name, row.fingerprint))
    disputed = sum(result.state is ResultState.DISPUTED for result in in_order)
    return Scoreboard(tuple(best), _rivals(tables, me), len(tables), disputed)


def _by_player(result: GameResult) -> dict[PlayerId, SeatResult]:
    """Return each player's result in a game. Seats that share an identity count as one."""
    entries = (entry for entry in result.entries if entry.outcome is not SeatOutcome.NONE)
    worst_first = sorted(entries, key=lambda entry: -_BEST_FIRST.index(entry.outcome))
    return {
        (entry.fingerprint, entry.name if entry.by_name or not entry.fingerprint else ""): entry
        for entry in worst_first
    }


def _row(name: str, fingerprint: str, outcomes: Counter[SeatOutcome]) -> ScoreRow:
    lost = outcomes[SeatOutcome.LOST] + outcomes[SeatOutcome.CHEATED]
    won, silent = outcomes[SeatOutcome.WON], outcomes[SeatOutcome.SILENT]
    return ScoreRow(name, fingerprint, outcomes.total(), won, lost, silent)


def _rivals(tables: Iterable[Mapping[PlayerId, SeatResult]], me: str) -> tuple[Rival, ...]:
    rivals: dict[str, Rival] = {}
    for table in tables:
        people = {entry.fingerprint: entry for entry in table.values() if entry.fingerprint}
        if own := people.pop(me, None):
            for key, entry in people.items():
                before = rivals.get(key, Rival(entry.name, key))
                won = before.won + (own.outcome is SeatOutcome.WON)
                lost = before.lost + (entry.outcome is SeatOutcome.WON)
                rivals[key] = Rival(entry.name, key, games=before.games + 1, won=won, lost=lost)
    return tuple(sorted(rivals.values(), key=lambda rival: (-rival.games, rival.name)))
