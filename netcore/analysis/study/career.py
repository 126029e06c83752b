"""The player's record over all their games: results by opposition, and everyone's habits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from netcore.analysis.study.history import History, PastGame, counting, friends_in
from netcore.bots.base import LEVELS
from netcore.games.base import Frequency
from netcore.platform.home import Home
from netcore.storage.game_notes import bot_levels
from netcore.storage.habits import Habits

FRIENDS, MIXED, UNKNOWN = "friends", "mixed bots", "bots"
_ORDER = (FRIENDS, *(f"{level} bots" for level in LEVELS), MIXED, UNKNOWN)


@dataclass(slots=True)
class WinRecord:
    """Wins and games in one game, against one kind of opposition."""

    game: str
    against: str
    games: int = 0
    won: int = 0
    streak: int = 0  # wins in a row, up to the latest game
    best_streak: int = 0

    def add(self, won: bool) -> None:
        self.games += 1
        self.won += won
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)


@dataclass(slots=True)
class PlayerHabits:
    """One player's habits, by game."""

    name: str = ""  # the latest that the key has used
    fingerprint: str = ""
    habits: dict[str, dict[str, Frequency]] = field(default_factory=dict)

    def add(self, game: str, habits: Mapping[str, Frequency]) -> None:
        own = self.habits.setdefault(game, {})
        for name, (times, chances) in habits.items():
            before = own.get(name, Frequency(0, 0))
            own[name] = Frequency(before.times + times, before.chances + chances)


class Career:
    """The results and habits of all the games that count."""

    def __init__(
        self, games: Iterable[tuple[PastGame, Habits]], levels: Mapping[str, list[str]]
    ) -> None:
        """`games` come newest first."""
        habits_in = dict(games)
        results: dict[tuple[str, str], WinRecord] = {}
        friends: dict[str, PlayerHabits] = {}
        self.own = PlayerHabits()
        for past in reversed(list(counting(habits_in))):
            report, habits = past.report, habits_in[past]
            assert report.game and report.game_id and past.seat is not None
            kind = (report.game, _opposition(past, levels.get(report.game_id, [])))
            results.setdefault(kind, WinRecord(*kind)).add(past.result == "won")
            if not habits:
                continue
            self.own.add(report.game, habits[past.seat])
            for key, seat in friends_in(past).items():
                friend = friends.setdefault(key, PlayerHabits(fingerprint=key))
                friend.name = report.players[seat].name
                friend.add(report.game, habits[seat])
        self.results = sorted(results.values(), key=lambda r: (r.game, _ORDER.index(r.against)))
        self.friends = sorted(friends.values(), key=lambda friend: friend.name.casefold())

    @classmethod
    def of(cls, history: History, home: Home) -> Self:
        """Return the career over the games that have been studied so far."""
        return cls(history.studied(), bot_levels(home))

    @classmethod
    def in_full(cls, home: Home) -> Self:
        """Study every game first, which takes about a second for each new log."""
        history = History(home)
        for at in history.unstudied():
            history.study(at)
        return cls.of(history, home)


def _opposition(past: PastGame, levels: list[str]) -> str:
    if sum(not player.bot for player in past.report.players) > 1:
        return FRIENDS
    if len(levels) > 1:
        return MIXED
    return f"{levels[0]} bots" if levels and levels[0] in LEVELS else UNKNOWN
