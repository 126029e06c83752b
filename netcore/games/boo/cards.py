"""The 54 cards of Monster Boo, and what makes a claim true."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from netcore.games.needs import Face

SHAPES = ("Ghost", "Bat", "Blob", "Spike", "Worm", "Troll", "Squid")
COLOURS = ("Red", "Gold", "Lime", "Teal", "Blue", "Pink", "Grey")

MONSTERS = range(len(SHAPES) * len(COLOURS))
FAIRY: Face = len(MONSTERS)
FAIRY_COUNT = 5
DECK = (*MONSTERS, *[FAIRY] * FAIRY_COUNT)
NAMES = (*(f"{colour} {shape}" for shape in SHAPES for colour in COLOURS), "Fairy")

PILE_NAMES = ("left", "middle", "right")


class Side(StrEnum):
    """What the Shape/Colour card shows."""

    SHAPE = "shape"
    COLOUR = "colour"

    @property
    def other(self) -> "Side":
        return Side.COLOUR if self is Side.SHAPE else Side.SHAPE


def deck_without(monsters: Collection[Face]) -> tuple[Face, ...]:
    return tuple(face for face in DECK if face not in monsters)


def shape_of(monster: Face) -> int:
    """Return a Monster's index into SHAPES. A Fairy has none."""
    return monster // len(COLOURS)


def colour_of(monster: Face) -> int:
    """Return a Monster's index into COLOURS. A Fairy has none."""
    return monster % len(COLOURS)


def matches(face: Face, head: Face, side: Side) -> bool:
    """Return whether laying `face` on the pile of the Monster `head` is telling the truth."""
    of = shape_of if side is Side.SHAPE else colour_of
    return face == FAIRY or of(face) == of(head)


def count_true(faces: Iterable[Face], heads: Collection[Face], side: Side) -> int:
    """Count the faces that would be true on the pile of at least one of `heads`."""
    return sum(any(matches(face, head, side) for head in heads) for face in faces)


def trait(monster: Face, side: Side) -> str:
    """Return the name of the Monster's shape or colour, whichever `side` asks for."""
    return SHAPES[shape_of(monster)] if side is Side.SHAPE else COLOURS[colour_of(monster)]


def claim(head: Face, side: Side) -> str:
    """Return what a card on this Monster's pile is said to be: "a Bat", or "Red"."""
    return f"a {trait(head, side)}" if side is Side.SHAPE else trait(head, side)
