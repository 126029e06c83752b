"""The games that can be played."""

from collections.abc import Mapping
from importlib.resources import files

from netcore.games.base import Game
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.terrible import TerribleMonster

# Every version of the rules that a log may name, oldest first.
_EDITIONS: tuple[type[Game], ...] = (MonsterBooVersion1, MonsterBoo, TerribleMonster)

GAMES: Mapping[str, type[Game]] = {game.key: game for game in _EDITIONS}


def find(key: str, version: int) -> type[Game] | None:
    """The rules that a charter names, or None if this program does not have them."""
    return next((game for game in _EDITIONS if (game.key, game.version) == (key, version)), None)


def edition(key: str, protocol: int) -> type[Game] | None:
    """The newest rules of a game that can be played under a protocol."""
    suitable = (game for game in reversed(_EDITIONS) if protocol in game.protocols)
    return next((game for game in suitable if game.key == key), None)


def rules_text(key: str) -> str:
    """The rules page of a game, in Markdown."""
    package = GAMES[key].__module__.rpartition(".")[0]
    return files(package).joinpath("rules.md").read_text(encoding="utf-8")
