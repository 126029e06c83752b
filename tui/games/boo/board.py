"""The board of Monster Boo: its controls, its look and its coach."""

from collections.abc import Sequence

from textual.geometry import Region

from netcore.games.boo import MonsterBoo
from netcore.games.needs import Face
from tui.drawing.canvas import Canvas
from tui.games.board import Coaching
from tui.games.boo.coach import coaching
from tui.games.boo.controls import BooControls
from tui.games.boo.drawing import Drawing
from tui.games.boo.tableau import look, tableau
from tui.games.tableau import Look, Tableau


class BooBoard(BooControls):
    coached = True

    def draw(self, canvas: Canvas) -> Region:
        return Drawing(self, canvas).draw()

    def coach(self) -> Coaching:
        return coaching(self)

    @classmethod
    def tableau(cls, game: MonsterBoo, names: Sequence[str]) -> Tableau:
        return tableau(game, names)

    @classmethod
    def look(cls, game: MonsterBoo, face: Face) -> Look:
        return look(face)
