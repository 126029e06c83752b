"""Who has won what, from logs that this player has verified."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Self

from netcore.cards.hashing import DIGEST_SIZE, digest
from netcore.codec import Value, at_most, blob, fields, flag, number, one_of, optional, string
from netcore.games.limits import MAX_SEATS
from netcore.record.report import Report, Status
from netcore.record.rooms import Row
from netcore.text import NAME

MARK_SIZE = 8
MAX_VERDICTS = 4  # on one game that settle it, and as many that do not

Who = tuple[str, str]  # a fingerprint; and a name, for bots and for players who share an identity


class Fate(StrEnum):
    """Where logs differ, the earlier here stands."""

    CHEATED = "cheated"
    WON = "won"
    LOST = "lost"
    DREW = "drew"
    SILENT = "silent"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    fingerprint: str  # empty for a bot
    fate: Fate


@dataclass(frozen=True)
class Verdict:
    """All that a score takes from one log."""

    game: bytes
    started: int
    settled: bool  # it ends in a result or in evidence, which nobody can write alone
    winner: int | None  # even of a game that does not count, because nobody else moved
    entries: tuple[Entry, ...]

    @classmethod
    def of(cls, report: Report) -> Self:
        assert report.game_id and report.started is not None
        entries = tuple(
            Entry(player.name, "" if player.bot else player.fingerprint, _fate(report, seat))
            for seat, player in enumerate(report.players)
        )
        settled = report.status in (Status.FINISHED, Status.CHEATING)
        game = bytes.fromhex(report.game_id)
        return cls(game, report.started, settled, report.winner_seat, entries)

    @cached_property
    def mark(self) -> bytes:
        """Logs with one mark make the same score, so only one of them need be fetched."""
        return digest("verdict", self.wire())[:MARK_SIZE]

    def wire(self) -> Value:
        entries = [[entry.name, entry.fingerprint, entry.fate.value] for entry in self.entries]
        winner = [] if self.winner is None else [self.winner]
        return [self.game, self.started, int(self.settled), winner, entries]

    @classmethod
    def read(cls, value: Value) -> Self:
        game, started, settled, winner, listed = fields(value, 5)
        entries = tuple(
            Entry(NAME.read(name), string(key), one_of(Fate, fate))
            for name, key, fate in at_most(MAX_SEATS, lambda entry: fields(entry, 3), listed)
        )
        won = optional(lambda seat: number(seat, len(entries)), winner)
        head = (blob(game, DIGEST_SIZE), number(started), flag(settled))
        return cls(*head, won, entries)


def _fate(report: Report, seat: int) -> Fate:
    reasons = {removed.reason for removed in report.removed if removed.seat == seat}
    if any(cheat.seat == seat for cheat in report.cheats):
        return Fate.CHEATED
    if seat == report.winner_seat:
        return Fate.WON if report.contested else Fate.NONE
    if seat in report.never_moved:
        return Fate.NONE
    if "silent" in reasons:
        return Fate.SILENT
    if reasons or report.winner_seat is not None:
        return Fate.LOST
    return Fate.DREW if report.status is Status.FINISHED else Fate.NONE


@dataclass(frozen=True, slots=True)
class Scoreboard:
    rows: tuple[Row, ...] = ()  # the best first
    games: int = 0
    disputed: int = 0  # games whose logs disagree, and which count for nobody
    _shared: frozenset[str] = field(default=frozenset(), repr=False)

    def row(self, name: str, fingerprint: str) -> Row:
        who = _who(name, fingerprint, self._shared)
        rows = (row for row in self.rows if _who(row.name, row.fingerprint, self._shared) == who)
        return next(rows, Row(name, fingerprint))


class Score:
    def __init__(self) -> None:
        self.verdicts: dict[bytes, list[Verdict]] = {}  # by game

    def add(self, verdict: Verdict, instead_of: Verdict | None = None) -> bool:
        """Whether it is news."""
        known = self.verdicts.setdefault(verdict.game, [])
        if instead_of in known and instead_of != verdict:
            known.remove(instead_of)
        if verdict in known or not self.has_space(verdict.game, verdict.settled):
            return False
        known.append(verdict)
        return True

    def has_space(self, game: bytes, settled: bool) -> bool:
        """Whether another verdict could matter."""
        known = [verdict.settled for verdict in self.verdicts.get(game, ())]
        return known.count(settled) < MAX_VERDICTS and (settled or not any(known))

    def heeded(self, game: bytes) -> list[Verdict]:
        """Any player can cut a log short, so once one settles a game, only such logs count."""
        known = self.verdicts.get(game, [])
        return [verdict for verdict in known if verdict.settled] or known

    def is_disputed(self, game: bytes) -> bool:
        verdicts = self.heeded(game)
        results = {v.winner for v in verdicts if v.winner is not None or _has(v, Fate.DREW)}
        cheats = {seat for verdict in verdicts for seat in _has(verdict, Fate.CHEATED)}
        return len(results) > 1 or bool(results & cheats)

    def winner(self, game: bytes) -> int | None:
        winners = (v.winner for v in self.heeded(game) if v.winner is not None)
        return None if self.is_disputed(game) else next(winners, None)

    def entries(self, game: bytes) -> Iterator[Entry]:
        """By seat."""
        for versions in zip(*(verdict.entries for verdict in self.heeded(game)), strict=True):
            yield min(versions, key=lambda entry: list(Fate).index(entry.fate))

    def board(self, counts: Callable[[Verdict], bool] = lambda verdict: True) -> Scoreboard:
        firsts = (known[0] for known in self.verdicts.values() if known and counts(known[0]))
        games = [verdict.game for verdict in sorted(firsts, key=lambda v: (v.started, v.game))]
        tables = [list(self.entries(game)) for game in games if not self.is_disputed(game)]
        shared = frozenset(key for table in tables for key in _twice(e.fingerprint for e in table))
        fates: dict[Who, Counter[Fate]] = {}
        names = {}
        for entry in (entry for table in tables for entry in table if entry.fate is not Fate.NONE):
            who = _who(entry.name, entry.fingerprint, shared)
            fates.setdefault(who, Counter())[entry.fate] += 1
            names[who] = entry.name  # the latest
        rows = (_row(names[who], who[0], counted) for who, counted in fates.items())
        best = sorted(rows, key=lambda row: (-row.won, row.played, row.name, row.fingerprint))
        played = sum(any(entry.fate is not Fate.NONE for entry in table) for table in tables)
        return Scoreboard(tuple(best), played, len(games) - len(tables), shared)


def _row(name: str, fingerprint: str, fates: Counter[Fate]) -> Row:
    lost = fates[Fate.LOST] + fates[Fate.CHEATED]
    return Row(name, fingerprint, fates.total(), fates[Fate.WON], lost, fates[Fate.SILENT])


def _who(name: str, fingerprint: str, shared: frozenset[str]) -> Who:
    return fingerprint, name if not fingerprint or fingerprint in shared else ""


def _has(verdict: Verdict, fate: Fate) -> list[int]:
    return [seat for seat, entry in enumerate(verdict.entries) if entry.fate is fate]


def _twice(keys: Iterable[str]) -> Iterator[str]:
    return (key for key, count in Counter(keys).items() if count > 1)
