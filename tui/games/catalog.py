"""How each version of each game is presented. Presenters load on first use: a menu needs none."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from netcore.analysis.study.lesson import Script
from netcore.games.base import Game
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.terrible import TerribleMonster
from tui.games.about import AboutGame
from tui.games.boo.about import ABOUT as ABOUT_BOO
from tui.games.boo.lesson import LESSON as BOO_LESSON
from tui.games.terrible.about import ABOUT as ABOUT_DUEL
from tui.games.terrible.lesson import LESSON as DUEL_LESSON

if TYPE_CHECKING:
    from tui.present.game import GamePresenter

LoadPresenter = Callable[[], "type[GamePresenter[Any]]"]

LESSONS: dict[type[Game], Script] = {}
_ABOUT: dict[type[Game], AboutGame | None] = {}
_PRESENTERS: dict[type[Game], LoadPresenter | None] = {}


def register(
    *versions: type[Game],
    about: AboutGame | None = None,
    presenter: LoadPresenter | None = None,
    lesson: Script | None = None,
) -> None:
    """Say how these versions of a game are presented.

    Name the same versions as in `netcore.catalog`. Each part is optional:

    - Without `about`, a menu has only the title, and options go by their names.
    - `presenter` imports the GamePresenter late. Without one, the standings are described, and the
      moves are listed by the names of their actions and cards.
    - `lesson` is for the last version. Without it, the game is not under "Learn to play".

    A board for the terminal goes in `tui.games.boards`.
    """
    for rules in versions:
        _ABOUT[rules], _PRESENTERS[rules] = about, presenter
    if lesson:
        LESSONS[versions[-1]] = lesson


def about(rules: type[Game]) -> AboutGame:
    return _ABOUT.get(rules) or AboutGame()


def presenter_for(rules: type[Game]) -> "type[GamePresenter[Any]]":
    return (_PRESENTERS.get(rules) or _plain_presenter)()


def _plain_presenter() -> "type[GamePresenter[Any]]":
    from tui.present.game import GamePresenter

    return GamePresenter


def _boo_presenter() -> "type[GamePresenter[Any]]":
    from tui.games.boo.presenter import BooPresenter

    return BooPresenter


def _duel_presenter() -> "type[GamePresenter[Any]]":
    from tui.games.terrible.presenter import DuelPresenter

    return DuelPresenter


register(
    MonsterBooVersion1, MonsterBoo, about=ABOUT_BOO, presenter=_boo_presenter, lesson=BOO_LESSON
)
register(TerribleMonster, about=ABOUT_DUEL, presenter=_duel_presenter, lesson=DUEL_LESSON)
