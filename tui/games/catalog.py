"""The board of each game, by the game's key."""

from collections.abc import Mapping
from typing import Any

from tui.games.board import Board
from tui.games.boo.controls import BooBoard
from tui.games.terrible.controls import DuelBoard

BOARDS: Mapping[str, type[Board[Any]]] = {
    "boo": BooBoard,
    "terrible": DuelBoard,
}
