"""How each seat of a past game played, and how good its bots were."""

from collections.abc import Set
from typing import Any

from netcore.games.base import Rate
from netcore.record import lines
from netcore.record.home import Home
from netcore.record.journal import Seating
from netcore.table.table import Table

CACHE_FILE = "habits-cache.jsonl"  # safe to delete
LEVELS_FILE = "bot-levels.jsonl"  # a log does not say them

Habits = list[dict[str, Rate]]  # by seat: our own, and each other's as we met them


class HabitCache:
    def __init__(self, home: Home, wanted: Set[str]) -> None:
        self._home = home
        self.habits = lines.read(home, CACHE_FILE, _habits, wanted.__contains__)

    def add(self, key: str, table: Table | None, own: int | None) -> None:
        self.habits[key] = []
        if table and own is not None:
            play, seats = table.play, table.charter.seats
            faces = play.dealer.sight.faces
            self.habits[key] = [play.game.habits(s, own, play.history, faces) for s in seats]
            lines.add(self._home, CACHE_FILE, key, self.habits[key])


def note_levels(home: Home, seating: Seating) -> None:
    if seating.levels:
        game_id = seating.signed.charter.game_id.hex()
        lines.add(home, LEVELS_FILE, game_id, sorted(set(seating.levels.values())))


def bot_levels(home: Home) -> dict[str, list[str]]:
    """Those of the bots that this machine ran, by game id."""
    return lines.read(home, LEVELS_FILE, lambda stored: list(map(str, stored)), lambda _: True)


def _habits(stored: list[dict[str, Any]]) -> Habits:
    return [{name: Rate(*map(int, rate)) for name, rate in own.items()} for own in stored]
