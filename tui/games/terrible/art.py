"""A picture for each of the 16 cards, in the order of `Kind`, and for the three throws."""

from textual.geometry import Region, Size

from netcore.games.terrible import Kind
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cards import draw_sprite, sheet

SMALL, LARGE = Size(20, 10), Size(24, 14)

SPRITES = [
    *sheet("""
    #.......#  .##...##.  .#######.  ....#....  #...#...#  ...###...  .....#...  ..#####..
    ###.#.###  .##...##.  .#.....#.  ...##..#.  ....#....  ..#####..  .######..  .##...##.
    #########  .#######.  .#...#.#.  .#.###.#.  #########  .###.###.  ##...#...  #.##....#
    #..###..#  ##.###.##  .#..#..#.  .#######.  .#######.  .##...##.  #........  #..##...#
    ##.###.##  #########  .#.#...#.  ####.####  ..#####..  .###.###.  ........#  #...##..#
    #########  ####.####  .#.....#.  ###...###  .###.###.  .###.###.  ...#...##  #....##.#
    #.#.#.#.#  .#######.  .#######.  .##...##.  .#.....#.  .#######.  ..######.  .##...##.
    .#.....#.  .##...##.  ##.....##  ..#####..  .........  #########  ...#.....  ..#####..
    """),
    *sheet("""
    .........  .######..  ....##...  .####....  ......#.#  ..#####..  ....####.  #########
    ###...###  .#....#..  ...#..#..  #....#...  .....#.#.  .#.....#.  ...####..  #...#...#
    #..#.#..#  ########.  ....##...  #....#...  ....#...#  .#.##..#.  ..####...  #...#...#
    #...#...#  #......#.  ....##...  #....#...  ..####...  .#.#...#.  .#######.  #########
    #...#...#  #########  #...##...  .#####...  .######..  .#.....#.  ....###..  #...#...#
    ###.#.###  .#......#  ##..##...  .....##..  .######..  ..#####..  ...###...  .#..#..#.
    ...###...  .########  .#.###...  ......##.  .######..  ...###...  ..##.....  ..#.#.#..
    .........  .........  ..###....  .......##  ..####...  .#######.  .#.......  ...###...
    """),
]

THROWS = sheet("""
    .........  .#####...  #.......#
    ...####..  .#...##..  .##...##.
    ..######.  .#...###.  ..##.##..
    .####.###  .#.....#.  ...###...
    ######.##  .#.###.#.  ...###...
    #########  .#.....#.  ###...###
    .#######.  .#.###.#.  #.#...#.#
    .........  .#######.  ###...###
""")

_INKS = {
    Kind.TERRIBLE_MONSTER: "red",
    Kind.CUTE_BEAST: "pink",
    Kind.MIRROR_WALL: "teal",
    Kind.FIREBALL: "accent",
    **dict.fromkeys((Kind.SUMMONS, Kind.REVIVE, Kind.TRANSFORM), "magic"),
    **dict.fromkeys((Kind.BANISH, Kind.SABOTAGE, Kind.DIVINATION), "gold"),
    **dict.fromkeys((Kind.HASTE, Kind.WARD), "lime"),
}


def ink(kind: Kind) -> str:
    return _INKS.get(kind, "blue")


def draw_card(canvas: Canvas, area: Region, kind: Kind, foot: str = "", lines: str = ROUND) -> None:
    """Draw a card with its whole text, in at least 18x10 cells."""
    large = area.width >= LARGE.width - 2 and area.height >= LARGE.height
    canvas.box(area, ink(kind), lines)
    canvas.centre(area, 0, [(f" {kind.printed} ", f"bold {ink(kind)}")])
    draw_sprite(canvas, area.translate((0, 1)), SPRITES[kind], ink(kind), large)
    canvas.paragraph(area.shrink((9 if large else 5, 1, 1, 1)), kind.text, "text", centred=True)
    if foot:
        canvas.centre(area, area.height - 1, f" {foot} ", "bold accent")
