"""The board of Monster Boo: its controls and its look."""

from collections.abc import Iterator

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.notes import Note
from tui.games.boo.controls import BooControls
from tui.games.boo.counting import count_note
from tui.games.boo.drawing import Drawing
from tui.games.boo.reactions import BooReactions
from tui.games.boo.tableau import look, tableau
from tui.games.boo.teller import BooTeller


class BooBoard(BooControls):
    teller = BooTeller()
    reactions = BooReactions()
    tableau = staticmethod(tableau)
    look = staticmethod(look)

    def draw(self, canvas: Canvas) -> Region:
        return Drawing(self, canvas).draw()

    def notes(self) -> Iterator[Note]:
        if self.counting and not self.game.dealing:
            yield count_note(self)
