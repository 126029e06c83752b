"""Past games, from the logs in the home folder."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from netcore.errors import Problem
from netcore.record.habits import HabitCache, Habits
from netcore.record.home import Home
from netcore.record.identity import own_fingerprint
from netcore.record.log import SUFFIX
from netcore.record.report import Report, Status
from netcore.record.report_cache import ReportCache
from netcore.record.standings import Rival
from netcore.record.verify import Watcher, glance, read_log

_START_OF_AN_ID = re.compile(r"[0-9a-f]{4,64}")


@dataclass(frozen=True, slots=True)
class PastGame:
    path: Path
    report: Report
    seat: int | None  # ours, unless we only watched
    checked: bool = True  # if not, the report has only who played what, and when

    @property
    def result(self) -> str:
        report = self.report
        if not self.checked:
            return "checking…"
        if report.winner_seat is not None:
            if self.seat is None:
                return "watched"
            if report.winner_seat == self.seat:
                return "won"
            return "unplayed" if self.seat in report.never_moved else "lost"
        return {Status.FINISHED: "draw", Status.CORRUPT: "broken"}.get(report.status, report.status)

    @property
    def counts(self) -> bool:
        """Whether we played it to a result."""
        return self.seat is not None and self.result in ("won", "lost", "draw")

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(name for seat, name in enumerate(self.report.names) if seat != self.seat)


class History:
    """Every log, newest first. Making one verifies nothing, so it is quick."""

    def __init__(self, home: Home) -> None:
        self._home = home
        stamps = _stamps(home)
        self._paths = list(stamps)
        self._keys = [f"{stamp} {path.name}" for path, stamp in stamps.items()]
        self._cache = ReportCache(home, set(self._keys))
        self._glances: dict[int, Report] = {}
        self._own = own_fingerprint(home)

    def __len__(self) -> int:
        return len(self._paths)

    def unchecked(self) -> list[int]:
        return [at for at, key in enumerate(self._keys) if key not in self._cache.reports]

    def checked(self) -> list[PastGame]:
        return [self.game(at) for at, key in enumerate(self._keys) if key in self._cache.reports]

    def game(self, at: int) -> PastGame:
        """As far as it is known."""
        path, known = self._paths[at], self._cache.reports.get(self._keys[at])
        if not known and at not in self._glances:
            self._glances[at] = glance(path)
        report = known or self._glances[at]
        return PastGame(path, report, own_seat(report, self._own, path), known is not None)

    def check(self, at: int, watch: Watcher | None = None) -> PastGame:
        """Verify it, unless that has been done. A broken file is listed as such."""
        if self._keys[at] not in self._cache.reports:
            self.study(at, watch)
        return self.game(at)

    def unstudied(self) -> list[int]:
        """The games that may count, and whose habits are not known."""
        unknown = (at for at, key in enumerate(self._keys) if key not in self._habits.habits)
        return [at for at in unknown if not self.game(at).checked or self.game(at).counts]

    def studied(self) -> list[tuple[PastGame, Habits]]:
        known = self._habits.habits
        return [(self.game(at), known[key]) for at, key in enumerate(self._keys) if key in known]

    def study(self, at: int, watch: Watcher | None = None) -> None:
        """Verify it, and note how each seat played."""
        key, reading = self._keys[at], read_log(self._paths[at], watch)
        if key not in self._cache.reports:
            self._cache.add(key, reading.report)
        game = self.game(at)
        self._habits.add(key, reading.table if game.counts else None, game.seat)

    @cached_property
    def _habits(self) -> HabitCache:
        return HabitCache(self._home, set(self._keys))


def own_seat(report: Report, fingerprint: str | None, path: Path) -> int | None:
    players = enumerate(report.players)
    ours = [seat for seat, p in players if p.fingerprint == fingerprint and not p.bot]
    named = [seat for seat in ours if path.stem.endswith(f"-seat{seat}")]
    return next(iter(named or ours), None)


def past_games(home: Home) -> Iterator[PastGame]:
    """Newest first, each verified."""
    history = History(home)
    return map(history.check, range(len(history)))


def find_log(home: Home, wanted: str | None) -> str:
    """The path of a file, of the game whose id starts so, or with nothing of the latest game."""
    if wanted is None:
        if latest := next(iter(_stamps(home)), None):
            return str(latest)
        raise Problem("You have no logs yet; play a game first, or name a .boolog file.")
    if not _START_OF_AN_ID.fullmatch(start := wanted.lower()) or any(_stamp(Path(wanted))):
        return wanted
    history = History(home)
    games = (history.game(at) for at in range(len(history)))
    found = [game for game in games if (game.report.game_id or "").startswith(start)]
    if len(ids := {game.report.game_id for game in found}) > 1:
        raise Problem(f"The ids of {len(ids)} games start with {start}; give more of it.")
    return str(max((game.path for game in found), key=lambda p: _stamp(p)[1], default=wanted))


def counting(games: Iterable[PastGame]) -> Iterator[PastGame]:
    """Those that count, each once, however many copies of its log there are."""
    counted = set()
    for game in games:
        if game.counts and game.report.game_id not in counted:
            counted.add(game.report.game_id)
            yield game


def friends_in(game: PastGame) -> dict[str, int]:
    """The other people's seats, by identity key. An SSH guest's is its host's to make."""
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
                won=rival.won + (game.result == "won"),
                lost=rival.lost + (game.report.winner_seat == seat),
            )
    return sorted(rivals.values(), key=lambda rival: -rival.games)


def _stamps(home: Home) -> dict[Path, tuple[int, int]]:
    """Each log's time and size, newest first."""
    stamped = ((_stamp(path), path.name, path) for path in home.logs.glob(f"*{SUFFIX}"))
    return {path: stamp for stamp, _, path in sorted(stamped, reverse=True)}


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return (0, 0)
    return (status.st_mtime_ns, status.st_size)
