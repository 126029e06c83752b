"""The board of Monster Boo, put together from its controls and its drawing."""

from collections.abc import Iterator

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.notes import Note
from tui.games.boo.controls import BooControls
from tui.games.boo.counting import count_note
from tui.games.boo.drawing import Drawing
from tui.games.boo.reactions import BooReactions
from tui.games.boo.story_style import BooStoryStyle
from tui.games.boo.table_layout import card_art, layout


class BooBoard(BooControls):
    """The board that the catalog registers for Monster Boo."""

    story_style = BooStoryStyle()
    reactions = BooReactions()
    layout = staticmethod(layout)
    card_art = staticmethod(card_art)

    def draw(self, canvas: Canvas) -> Region:
        return Drawing(self, canvas).draw()

    def notes(self) -> Iterator[Note]:
        if self.counting and not self.game.dealing:
            yield count_note(self)
