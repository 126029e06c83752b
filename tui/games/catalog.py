"""How each version of each game is shown. Boards load on first use: line mode needs none."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from netcore.analysis.study.lesson import Script
from netcore.games.base import Game
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.terrible import TerribleMonster
from tui.games.boo.lesson import LESSON as BOO_LESSON
from tui.games.boo.prompts import BooPrompts
from tui.games.prompts import Prompts
from tui.games.terrible.lesson import LESSON as DUEL_LESSON
from tui.games.terrible.prompts import DuelPrompts
from tui.present.game import GamePresenter

if TYPE_CHECKING:
    from tui.games.board import Board

LoadBoard = Callable[[], "type[Board[Any]]"]

LESSONS: dict[type[Game], Script] = {}
_BOARDS: dict[type[Game], LoadBoard | None] = {}
_PROMPTS: dict[type[Game], Prompts[Any] | None] = {}


def register(
    *versions: type[Game],
    board: LoadBoard | None = None,
    prompts: Prompts[Any] | None = None,
    lesson: Script | None = None,
) -> None:
    """Say how these versions of a game are shown.

    Name the same versions as in `netcore.catalog`. Each part is optional:

    - `board` imports the Board late, so that line mode never loads Textual. Without one, the app
      shows the game's `describe` above a list of moves. A board's `layout` and `card_art` draw the
      web page, which otherwise shows `describe` too. Its `story_style` tells events in brief, in
      place of each event's `tell`.
    - Without `prompts`, line mode says what has changed in `describe`, and numbers the moves.
    - The `reactions` of either say who feels what at an event. Without them, bots speak only at
      the end.
    - `lesson` is for the last version, and needs the board's `keys_for`. Without it, the game is
      not under "Learn to play".
    """
    for rules in versions:
        _BOARDS[rules], _PROMPTS[rules] = board, prompts
    if lesson:
        LESSONS[versions[-1]] = lesson


def board_for(rules: type[Game]) -> "type[Board[Any]]":
    return (_BOARDS.get(rules) or _plain_board)()


def presenter_for(rules: type[Game]) -> type[GamePresenter[Any]]:
    return GamePresenter


def prompts_for(rules: type[Game]) -> Prompts[Any]:
    return _PROMPTS.get(rules) or Prompts()


def _plain_board() -> "type[Board[Any]]":
    from tui.games.plain_board import PlainBoard

    return PlainBoard


def _boo_board() -> "type[Board[Any]]":
    from tui.games.boo.board import BooBoard

    return BooBoard


def _duel_board() -> "type[Board[Any]]":
    from tui.games.terrible.board import DuelBoard

    return DuelBoard


register(MonsterBooVersion1, MonsterBoo, board=_boo_board, prompts=BooPrompts(), lesson=BOO_LESSON)
register(TerribleMonster, board=_duel_board, prompts=DuelPrompts(), lesson=DUEL_LESSON)
