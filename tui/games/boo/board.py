"""The board of Monster Boo: its controls and its look."""

from collections.abc import Iterator, Sequence

from textual.geometry import Region

from netcore.games.boo import MonsterBoo
from netcore.games.needs import Face
from tui.drawing.canvas import Canvas
from tui.drawing.notes import Note
from tui.games.boo.controls import BooControls
from tui.games.boo.counting import count_note
from tui.games.boo.drawing import Drawing
from tui.games.boo.reactions import BooReactions
from tui.games.boo.tableau import look, tableau
from tui.games.boo.teller import BooTeller
from tui.games.tableau import Look, Tableau


class BooBoard(BooControls):
    teller = BooTeller()
    reactions = BooReactions()

    def draw(self, canvas: Canvas) -> Region:
        return Drawing(self, canvas).draw()

    def notes(self) -> Iterator[Note]:
        if self.counting and not self.game.dealing:
            yield count_note(self)

    @classmethod
    def tableau(cls, game: MonsterBoo, names: Sequence[str]) -> Tableau:
        return tableau(game, names)

    @classmethod
    def look(cls, game: MonsterBoo, face: Face) -> Look:
        return look(face)
