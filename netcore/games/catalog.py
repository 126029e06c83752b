"""The games that can be played."""

from collections.abc import Mapping
from importlib.resources import files

from netcore.games.base import Game
from netcore.games.boo import MonsterBoo
from netcore.games.terrible import TerribleMonster

# Every version of the rules that a log may name, oldest first.
_EDITIONS: tuple[type[Game], ...] = (MonsterBoo, TerribleMonster)

GAMES: Mapping[str, type[Game]] = {game.key: game for game in _EDITIONS}


def find(key: str, version: int) -> type[Game] | None:
    """The rules that a charter names, or None if this program does not have them."""
    return next((game for game in _EDITIONS if (game.key, game.version) == (key, version)), None)


def rules_text(key: str) -> str:
    """The rules page of a game, in Markdown."""
    package = GAMES[key].__module__.rpartition(".")[0]
    return files(package).joinpath("rules.md").read_text(encoding="utf-8")
