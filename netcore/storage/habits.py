"""How each seat of a past game played."""

from collections.abc import Callable
from typing import Any

from netcore.games.base import Frequency
from netcore.ports.store import Store
from netcore.storage import lines
from netcore.table.table import Table

CACHE_FILE = "habits-cache.jsonl"  # safe to delete

Habits = list[dict[str, Frequency]]  # by seat: our own, and each other's as we met them


class HabitCache:
    """The habits that have been worked out already, by the key of their log."""

    def __init__(self, store: Store, is_wanted: Callable[[str], bool]) -> None:
        self._store = store
        self.habits = lines.read(store, CACHE_FILE, _habits, is_wanted)

    def add(self, key: str, table: Table | None, own: int | None) -> None:
        self.habits[key] = []
        if table and own is not None:
            play, seats = table.play, table.charter.seats
            faces = play.dealer.known.faces
            self.habits[key] = [play.game.habits(s, own, play.history, faces) for s in seats]
            lines.add(self._store, CACHE_FILE, key, self.habits[key])


def _habits(stored: list[dict[str, Any]]) -> Habits:
    return [{name: Frequency(*map(int, rate)) for name, rate in own.items()} for own in stored]
