"""The seven monsters and the Fairy. No two share an outline, so they need no colour."""

from netcore.games.boo.cards import COLOURS, FAIRY, SHAPES, Side, colour_of, shape_of
from netcore.games.needs import Face
from tui.widgets.cards import Design, sheet

*MONSTERS, FAIRY_SPRITE = sheet("""
    ..#####..  ...#.#...  .........  #...#...#  ....#####  #.......#  ....#....  ##.....##
    .#######.  #..###..#  .........  .#.###.#.  ....#.#.#  #########  ...###...  #.#.#.#.#
    ##.###.##  ##.###.##  ...###...  ..#####..  ....#####  .##...##.  ..#####..  #..###..#
    ##.###.##  ###.#.###  ..#####..  ###.#.###  .....###.  .##.#.##.  .##.#.##.  .##.#.##.
    #########  #########  .##.#.##.  ..#####..  .##...##.  .##...##.  ..#####..  ...###...
    ####.####  ##.###.##  .#######.  .#.###.#.  ####..##.  #########  ..#.#.#..  .##.#.##.
    #########  #...#...#  ###...###  #...#...#  #.######.  #.#####.#  .#..#..#.  #..#.#..#
    #.##.##.#  .........  #########  .........  #..####..  ..##.##..  #..#.#..#  .##...##.
""")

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


def design(face: Face, side: Side) -> Design:
    """The trait that counts just now is the one that stands out."""
    if face == FAIRY:
        return Design(FAIRY_SPRITE, ink(face), " any ", [("FAIRY", "bold text")])
    colour, shape = COLOURS[colour_of(face)], SHAPES[shape_of(face)]
    sprite = MONSTERS[shape_of(face)]
    if side is Side.SHAPE:
        return Design(sprite, ink(face), f" {colour} ", [(shape.upper(), "bold text")])
    return Design(sprite, ink(face), [(f" {colour.upper()} ", "bold text")], shape)
