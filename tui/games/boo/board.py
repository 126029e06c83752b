"""The board of Monster Boo: its controls, its look and its coach."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.games.board import Coaching
from tui.games.boo.coach import coaching
from tui.games.boo.controls import BooControls
from tui.games.boo.drawing import Drawing


class BooBoard(BooControls):
    coached = True

    def draw(self, canvas: Canvas) -> Region:
        return Drawing(self, canvas).draw()

    def coach(self) -> Coaching:
        return coaching(self)
