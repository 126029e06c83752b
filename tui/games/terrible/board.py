"""The board of Terrible Monster: its controls and its look."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.games.terrible.controls import DuelControls
from tui.games.terrible.drawing import Drawing
from tui.games.terrible.lists import draw_list
from tui.games.terrible.reactions import DuelReactions
from tui.games.terrible.tableau import look, tableau
from tui.games.terrible.teller import DuelTeller


class DuelBoard(DuelControls):
    teller = DuelTeller()
    reactions = DuelReactions()
    tableau = staticmethod(tableau)
    look = staticmethod(look)

    def draw(self, canvas: Canvas) -> Region:
        if self.listing:
            draw_list(canvas, self.game, self.places, only_discards=self.listing == "d")
            canvas.spot(canvas.region, "escape")
            return Region(0, 0, 0, 0)
        return Drawing(self, canvas).draw()
