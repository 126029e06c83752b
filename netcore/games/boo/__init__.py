"""Monster Boo, a bluffing game by Frederic Moyersoen."""

from netcore.games.boo.rules import MonsterBoo
from netcore.games.boo.state import Phase, Pile

__all__ = ["MonsterBoo", "Phase", "Pile"]
