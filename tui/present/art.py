"""Pixel art as plain data, for the terminal and the web page alike."""

from typing import NamedTuple

Sprite = tuple[str, ...]  # rows of pixels: "#" is ink and "." is not


class CardArt(NamedTuple):
    """The picture of a card's face. The fields' names are keys in the web page's JSON."""

    name: str
    sprite: Sprite
    ink: str
    text: str = ""


def sheet(drawing: str) -> list[Sprite]:
    """Return the sprites of a drawing that has them side by side, with spaces between."""
    return list(zip(*(row.split() for row in drawing.strip().splitlines()), strict=True))


AVATAR_INKS = ("gold", "teal", "pink", "lime", "blue", "red", "magic")  # by colour

# Seven monsters and a Fairy. No two share an outline, so they need no colour.
MONSTERS = sheet("""
    ..#####..  #.......#  .........  #...#...#  ....#####  ..#.#.#..  ....#....  ##.....##
    .#######.  #..#.#..#  .........  .#.###.#.  ....#.#.#  .#######.  ...###...  #.#.#.#.#
    ##.###.##  ##.###.##  ...###...  ..#####..  ....#####  .##...##.  ..#####..  #..###..#
    ##.###.##  #########  ..#####..  ###.#.###  .....###.  ###.#.###  .##.#.##.  .##.#.##.
    #########  ###.#.###  .##.#.##.  ..#####..  .##...##.  .##...##.  ..#####..  ...###...
    ####.####  .#######.  .#######.  .#.###.#.  ####..##.  .#######.  ..#.#.#..  .##.#.##.
    #########  .#.###.#.  ###...###  #...#...#  #.######.  .#.#.#.#.  .#..#..#.  #..#.#..#
    #.##.##.#  ....#....  #########  .........  #..####..  .#######.  #..#.#..#  .##...##.
""")
