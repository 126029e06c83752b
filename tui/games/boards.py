"""The terminal's board for each version of each game. Only the app loads this, and Textual."""

from typing import Any

from netcore.games.base import Game
from tui.games.board import Board
from tui.games.plain_board import PlainBoard

BOARDS: dict[type[Game], type[Board[Any]]] = {}


def board_for(rules: type[Game]) -> type[Board[Any]]:
    """Return a game's board. Without one of its own, it gets sentences and a list of moves."""
    return BOARDS.get(rules, PlainBoard)
