"""Drawing the seven monsters and the Fairy."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_sprite
from tui.present.art import MONSTERS

INKS = ("teal", "pink", "lime", "gold", "red", "blue", "grey")  # for the menu, by shape

# The same monsters, for terminals that have only ASCII.
_SKETCHES = r"""
  .---.    /\ ^ ^ /\              \ \|/ /        (oo)   _|_|_|_      /^\         *
 / O O \   | (o.o) |     .-.     --(> <)--   __   )(   q  (O)  p    /o o\    (\ (") /)
 |  o  |   \/\ " /\/   .'o o'.    / /|\ \   /..\_/ /   | ,___, |    \___/    (/ /_\ \)
 |/\^/\|      \_/     (__~~~__)             \/\___/    |__VVV__|   _)) ((_      ' '
""".splitlines()[1:]


def draw_monster(canvas: Canvas, area: Region, shape: int, ink: str, large: bool) -> None:
    """Draw the monster with this shape number. The last number is the Fairy's."""
    if canvas.plain:
        for row, line in enumerate(_SKETCHES, 2 if large else 0):
            canvas.centre(area, row, [(line[11 * shape :][:9].ljust(9), ink)])
    else:
        draw_sprite(canvas, area, MONSTERS[shape], ink, large)
