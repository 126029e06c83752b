"""Past games, from the logs in the home folder."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from netcore.errors import Problem
from netcore.record.home import Home
from netcore.record.identity import own_fingerprint
from netcore.record.log import SUFFIX
from netcore.record.report import Cheat, Participant, Removed, Report, Status
from netcore.record.verify import verify

CACHE = "history-cache-2.json"  # verifying takes about a second a log; safe to delete


@dataclass(frozen=True, slots=True)
class PastGame:
    path: Path
    report: Report
    seat: int | None  # ours, unless we only watched

    @property
    def result(self) -> str:
        report = self.report
        if report.winner_seat is not None:
            if self.seat is None:
                return "watched"
            if report.winner_seat == self.seat:
                return "won"
            return "unplayed" if self.seat in report.never_moved else "lost"
        return {Status.FINISHED: "draw", Status.CORRUPT: "broken"}.get(report.status, report.status)

    @property
    def opponents(self) -> tuple[str, ...]:
        return tuple(name for seat, name in enumerate(self.report.names) if seat != self.seat)


@dataclass(frozen=True, slots=True)
class Rival:
    name: str  # the latest that this key has used
    fingerprint: str
    games: int = 0
    won: int = 0  # by us
    lost: int = 0  # to them


def log_files(home: Home) -> list[Path]:
    """Newest first."""
    return sorted(home.logs.glob(f"*{SUFFIX}"), key=_stamp, reverse=True)


def past_games(home: Home) -> Iterator[PastGame]:
    """Newest first. A broken file is listed as such."""
    own = own_fingerprint(home)
    cached = _load_cache(home)
    fresh = {}
    for path in log_files(home):
        key = f"{_stamp(path)} {path.name}"
        report = fresh[key] = cached.get(key) or verify(path)
        ours = [s for s, p in enumerate(report.players) if p.fingerprint == own and not p.bot]
        named = [seat for seat in ours if path.stem.endswith(f"-seat{seat}")]
        yield PastGame(path, report, next(iter(named or ours), None))
    # What could not be read today may be readable tomorrow.
    kept = {key: report for key, report in fresh.items() if report.status is not Status.CORRUPT}
    if kept != cached:
        with suppress(Problem):
            home.save(CACHE, json.dumps(kept, default=asdict).encode())


def totals(games: Iterable[PastGame]) -> list[Rival]:
    """Our record against each person, by identity key, over the games that came to a result."""
    rivals: dict[str, Rival] = {}
    counted = set()
    for game in games:
        report = game.report
        if (
            game.seat is None
            or game.result not in ("won", "lost", "draw")
            or report.game_id in counted
        ):
            continue
        counted.add(report.game_id)
        winner = None if report.winner_seat is None else report.players[report.winner_seat]
        # An SSH guest has no lasting key to count by.
        people = {
            player.fingerprint: player
            for seat, player in enumerate(report.players)
            if player.keeper == seat and seat not in report.never_moved
        }
        people.pop(report.players[game.seat].fingerprint, None)
        for key, player in people.items():
            rival = rivals.get(key, Rival(player.name, key))
            rivals[key] = replace(
                rival,
                games=rival.games + 1,
                won=rival.won + (game.result == "won"),
                lost=rival.lost + (winner == player),
            )
    return sorted(rivals.values(), key=lambda rival: -rival.games)


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return (0, 0)
    return (status.st_mtime_ns, status.st_size)


def _load_cache(home: Home) -> dict[str, Report]:
    try:
        stored = json.loads((home.path / CACHE).read_bytes())
        return {key: _report(fields) for key, fields in stored.items()}
    except (OSError, ValueError, TypeError, KeyError, AttributeError):
        return {}


def _report(stored: dict[str, Any]) -> Report:
    return replace(
        Report(**stored),
        status=Status(stored["status"]),
        players=tuple(Participant(**each) for each in stored["players"]),
        removed=tuple(Removed(**each) for each in stored["removed"]),
        cheats=tuple(Cheat(**each) for each in stored["cheats"]),
        unsigned=tuple(stored["unsigned"]),
        never_moved=tuple(stored["never_moved"]),
    )
