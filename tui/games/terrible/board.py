"""The board of Terrible Monster, put together from its controls and its drawing."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.games.terrible.controls import DuelControls
from tui.games.terrible.drawing import Drawing
from tui.games.terrible.lists import draw_list
from tui.games.terrible.reactions import DuelReactions
from tui.games.terrible.story_style import DuelStoryStyle
from tui.games.terrible.table_layout import card_art, layout


class DuelBoard(DuelControls):
    """The board that the catalog registers for Terrible Monster."""

    story_style = DuelStoryStyle()
    reactions = DuelReactions()
    layout = staticmethod(layout)
    card_art = staticmethod(card_art)

    def draw(self, canvas: Canvas) -> Region:
        if self.listing:
            draw_list(canvas, self.game, self.places, only_discards=self.listing == "d")
            canvas.clickable(canvas.region, "escape")
            return Region(0, 0, 0, 0)
        return Drawing(self, canvas).draw()
