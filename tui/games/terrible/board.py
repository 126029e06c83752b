"""The board of Terrible Monster: its controls, its look and its coach."""

from collections.abc import Sequence

from textual.geometry import Region

from netcore.games.needs import Face
from netcore.games.terrible import TerribleMonster
from tui.drawing.canvas import Canvas
from tui.games.board import Coaching
from tui.games.tableau import Look, Tableau
from tui.games.terrible.coach import coaching
from tui.games.terrible.controls import DuelControls
from tui.games.terrible.drawing import Drawing
from tui.games.terrible.lists import draw_list
from tui.games.terrible.tableau import look, tableau


class DuelBoard(DuelControls):
    coached = True

    def draw(self, canvas: Canvas) -> Region:
        if self.listing:
            draw_list(canvas, self.table, only_discards=self.listing == "d")
            canvas.spot(canvas.region, "escape")
            return Region(0, 0, 0, 0)
        return Drawing(self, canvas).draw()

    def coach(self) -> Coaching:
        return coaching(self)

    @classmethod
    def tableau(cls, game: TerribleMonster, names: Sequence[str]) -> Tableau:
        return tableau(game, names)

    @classmethod
    def look(cls, game: TerribleMonster, face: Face) -> Look:
        return look(game, face)
