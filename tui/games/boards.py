"""The terminal's board for each version of each game. Only the app loads this, and Textual."""

from typing import Any

from netcore.games.base import Game
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.terrible import TerribleMonster
from tui.games.board import Board
from tui.games.boo.board import BooBoard
from tui.games.plain_board import PlainBoard
from tui.games.terrible.board import DuelBoard

BOARDS: dict[type[Game], type[Board[Any]]] = {
    MonsterBooVersion1: BooBoard,
    MonsterBoo: BooBoard,
    TerribleMonster: DuelBoard,
}


def board_for(rules: type[Game]) -> type[Board[Any]]:
    """Return a game's board. Without one of its own, it gets sentences and a list of moves."""
    return BOARDS.get(rules, PlainBoard)
