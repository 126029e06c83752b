"""Past games, from the logs in the home folder."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from netcore.analysis.study.career import Career
from netcore.analysis.study.past_game import PastGame
from netcore.errors import Problem
from netcore.formats.framing import MAX_FILE
from netcore.formats.report import Report
from netcore.phrases import phrase, plural
from netcore.pieces import Pieces
from netcore.platform.cores import finish_on_all_cores
from netcore.platform.home import Home
from netcore.platform.log_files import read_charter_only, read_log_in_pieces
from netcore.storage import dates
from netcore.storage.game_notes import bot_levels
from netcore.storage.habits import HabitCache
from netcore.storage.identity import own_fingerprint
from netcore.storage.names import LOGS, files_in, has_own_name, stem_of
from netcore.storage.report_cache import ReportCache

_START_OF_AN_ID = re.compile(r"[0-9a-f]{4,64}")


class History:
    """Every log, newest first. Making one verifies nothing, so it is quick."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._dates = _logs(home)
        self._paths = paths = list(self._dates)
        self._names = {path.name for path in self._paths}
        self._key = cache(lambda at: _key_of(home, paths[at]))
        self._cache = ReportCache(home, self._is_listed)
        self._read_charter = cache(read_charter_only)
        self._own = own_fingerprint(home)

    def __len__(self) -> int:
        return len(self._paths)

    def unchecked(self) -> list[int]:
        """Return the positions of the logs that are not verified yet. It reads every log once."""
        return [at for at in range(len(self)) if self._key(at) not in self._cache.reports]

    def checked(self) -> list[PastGame]:
        return [self.game(at) for at in range(len(self)) if self._key(at) in self._cache.reports]

    def game(self, at: int) -> PastGame:
        """Return a game as far as it is known, without verifying it."""
        path, known = self._paths[at], self._cache.reports.get(self._key(at))
        report = known or self._read_charter(path)
        seat = own_seat(report, self._own, path)
        return PastGame(path, report, seat, known is not None, self._dates[path].noted)

    def check(self, at: int) -> Pieces[PastGame]:
        """Verify a game, unless that has been done. A broken file is listed as such."""
        if self._key(at) not in self._cache.reports:
            yield from self.study(at)
        return self.game(at)

    def unstudied(self) -> list[int]:
        """The games that may count, and whose habits are not known."""
        unknown = (at for at in range(len(self)) if self._key(at) not in self._habits.habits)
        return [at for at in unknown if not self.game(at).checked or self.game(at).counts]

    def career(self) -> Career:
        """Return the player's record over the games that have been studied so far."""
        known, keys = self._habits.habits, map(self._key, range(len(self)))
        studied = [(self.game(at), known[key]) for at, key in enumerate(keys) if key in known]
        return Career(studied, bot_levels(self._home))

    def study(self, at: int) -> Pieces[None]:
        """Verify a game, and note how each seat played."""
        key, reading = self._key(at), (yield from read_log_in_pieces(self._paths[at]))
        if key not in self._cache.reports:
            self._cache.add(key, reading.report)
        game = self.game(at)
        self._habits.add(key, reading.table if game.counts else None, game.seat)

    @cached_property
    def _habits(self) -> HabitCache:
        return HabitCache(self._home, self._is_listed)

    def _is_listed(self, key: str) -> bool:
        return key.partition(" ")[2] in self._names


def own_seat(report: Report, fingerprint: str | None, path: Path) -> int | None:
    players = enumerate(report.players)
    ours = [seat for seat, p in players if p.fingerprint == fingerprint and not p.bot]
    named = [seat for seat in ours if path.stem.endswith(f"-seat{seat}")]
    return next(iter(named or ours), None)


def past_games(home: Home) -> Iterator[PastGame]:
    """Yield every game, newest first, and verify each."""
    history = History(home)
    return (finish_on_all_cores(history.check(at)) for at in range(len(history)))


def whole_career(home: Home) -> Career:
    """Study every game first, which takes about a second for each new log."""
    history = History(home)
    for at in history.unstudied():
        finish_on_all_cores(history.study(at))
    return history.career()


def find_log(home: Home, wanted: str | None) -> str:
    """The path of a file, of the game whose id starts so, or with nothing of the latest game."""
    if wanted is None:
        logs = (
            path for path in _logs(home) if has_own_name(path.name) or read_charter_only(path).game
        )
        if latest := next(logs, None):
            return str(latest)
        raise Problem(phrase("You have no logs yet; play a game first, or name a .boolog file."))
    if not _START_OF_AN_ID.fullmatch(start := wanted.lower()) or os.path.lexists(wanted):
        return wanted
    history = History(home)
    games = (history.game(at) for at in range(len(history)))
    found = [game for game in games if (game.report.game_id or "").startswith(start)]
    if len(ids := {game.report.game_id for game in found}) > 1:
        raise Problem(
            plural(
                "The id of {count} game starts with {start}; give more of it.",
                "The ids of {count} games start with {start}; give more of it.",
                len(ids),
                start=start,
            )
        )
    return str(max((game.path for game in found), key=os.path.getsize, default=wanted))


def _logs(home: Home) -> dict[Path, dates.Date]:
    """List the logs, newest first, without a renamed one whose game has a log under our name."""
    names = files_in(home, LOGS)
    ids = tuple(stem_of(name).split("-")[-2] for name in names if has_own_name(name))

    def is_spare(name: str) -> bool:
        if has_own_name(name) or not ids:
            return False
        return (read_charter_only(home.path / name).game_id or "").startswith(ids)

    found = dates.newest_first(home, (name for name in names if not is_spare(name)))
    return {home.path / name: date for name, date in found.items()}


def _key_of(home: Home, path: Path) -> str:
    """Return the key by which the caches know a log. It changes with the log's content."""
    digest = ""
    with suppress(OSError), home.open(f"{LOGS}/{path.name}") as file:
        size = min(os.fstat(file.fileno()).st_size, MAX_FILE)
        digest = hashlib.sha256(file.read(size)).hexdigest()[:32]
    return f"{digest} {path.name}"
