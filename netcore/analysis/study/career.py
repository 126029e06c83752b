"""The player's record over all their games: results by opposition, and everyone's habits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from netcore.analysis.study.past_game import PastGame, PastResult, counting, friends_in
from netcore.games.base import Frequency
from netcore.storage.habits import Habits


class Opposition(StrEnum):
    """Who a game was played against. The values are those of `record --json`."""

    FRIENDS = "friends"
    EASY = "easy bots"  # not translated
    NORMAL = "normal bots"  # not translated
    HARD = "hard bots"  # not translated
    MIXED = "mixed bots"  # not translated
    BOTS = "bots"  # whose level was not noted


_BY_LEVEL = {"easy": Opposition.EASY, "normal": Opposition.NORMAL, "hard": Opposition.HARD}


@dataclass(slots=True)
class WinRecord:
    """Wins and games in one game, against one kind of opposition."""

    game: str
    against: Opposition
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
        results: dict[tuple[str, Opposition], WinRecord] = {}
        friends: dict[str, PlayerHabits] = {}
        self.own = PlayerHabits()
        for past in reversed(list(counting(habits_in))):
            report, habits = past.report, habits_in[past]
            assert report.game and report.game_id and past.seat is not None
            kind = (report.game, _opposition(past, levels.get(report.game_id, [])))
            results.setdefault(kind, WinRecord(*kind)).add(past.result is PastResult.WON)
            if not habits:
                continue
            self.own.add(report.game, habits[past.seat])
            for key, seat in friends_in(past).items():
                friend = friends.setdefault(key, PlayerHabits(fingerprint=key))
                friend.name = report.players[seat].name
                friend.add(report.game, habits[seat])
        order = list(Opposition)
        self.results = sorted(results.values(), key=lambda r: (r.game, order.index(r.against)))
        self.friends = sorted(friends.values(), key=lambda friend: friend.name.casefold())


def _opposition(past: PastGame, levels: list[str]) -> Opposition:
    if sum(not player.bot for player in past.report.players) > 1:
        return Opposition.FRIENDS
    if len(levels) > 1:
        return Opposition.MIXED
    return _BY_LEVEL.get(levels[0], Opposition.BOTS) if levels else Opposition.BOTS
