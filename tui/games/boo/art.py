"""The cards of Monster Boo, and its shout."""

from textual.geometry import Region, Size

from netcore.games.boo.cards import COLOURS, FAIRY, SHAPES, Side, colour_of, shape_of
from netcore.games.needs import Face
from tui.drawing.canvas import ROUND, Canvas, Text
from tui.drawing.cards import sheet
from tui.drawing.monsters import draw_monster

SMALL, LARGE = Size(11, 7), Size(22, 11)

(SHOUT,) = sheet("""
    ######....#####....#####...##
    ##...##..##...##..##...##..##
    ##...##..##...##..##...##..##
    ######...##...##..##...##..##
    ##...##..##...##..##...##..##
    ##...##..##...##..##...##....
    ##...##..##...##..##...##..##
    ######....#####....#####...##
""")


def ink(face: Face) -> str:
    return "magic" if face == FAIRY else COLOURS[colour_of(face)].lower()


def draw_card(
    canvas: Canvas, area: Region, face: Face, side: Side, foot: Text = "", lines: str = ROUND
) -> None:
    """Draw a card, with the trait that counts in capitals. A narrow one is only a frame."""
    canvas.box(area, ink(face), lines)
    if area.width < SMALL.width:
        return
    shape, above, below = len(SHAPES), "any", "Fairy"
    if face != FAIRY:
        shape, above, below = shape_of(face), COLOURS[colour_of(face)], SHAPES[shape_of(face)]
    draw_monster(canvas, area.translate((0, 1)), shape, ink(face), area.size == LARGE)
    for row, trait, word in ((0, Side.COLOUR, f" {above} "), (area.height - 2, Side.SHAPE, below)):
        canvas.centre(area, row, *((word.upper(), "bold") if trait is side else (word, ink(face))))
    canvas.centre(area, area.height - 1, foot, "bold accent")
