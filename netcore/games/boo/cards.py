"""The 54 cards of Monster Boo, and what makes a claim true."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from netcore.games.needs import Face
from netcore.phrases import Phrase, phrase_in

SHAPES = ("Ghost", "Bat", "Blob", "Spike", "Worm", "Troll", "Squid")
COLOURS = ("Red", "Gold", "Lime", "Teal", "Blue", "Pink", "Grey")

MONSTERS = range(len(SHAPES) * len(COLOURS))
FAIRY: Face = len(MONSTERS)
FAIRY_COUNT = 5
DECK = (*MONSTERS, *[FAIRY] * FAIRY_COUNT)
NAMES = (*(f"{colour} {shape}" for shape in SHAPES for colour in COLOURS), "Fairy")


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
    """Return the English name of the Monster's shape or colour, whichever `side` asks for."""
    return SHAPES[shape_of(monster)] if side is Side.SHAPE else COLOURS[colour_of(monster)]


def name_of(face: Face) -> Phrase:
    """Return a card's name for a player. NAMES has the English, which JSON keeps."""
    if face == FAIRY:
        return KIND_NAMES["Fairy"]
    colour, shape = trait_name(face, Side.COLOUR), trait_name(face, Side.SHAPE)
    return phrase_in("name of a Monster", "{colour} {shape}", colour=colour, shape=shape)


def trait_name(monster: Face, side: Side) -> Phrase:
    return KIND_NAMES[trait(monster, side)]


def claim(head: Face, side: Side) -> Phrase:
    """Return what a card on this Monster's pile is said to be: "a Bat", or "Red"."""
    return _A_SHAPE[shape_of(head)] if side is Side.SHAPE else trait_name(head, side)


KIND_NAMES = {
    # Translators: printed on a card, so at most 9 letters, and best at most 7.
    "Ghost": phrase_in("shape of a Monster", "Ghost"),
    "Bat": phrase_in("shape of a Monster", "Bat"),
    "Blob": phrase_in("shape of a Monster", "Blob"),
    "Spike": phrase_in("shape of a Monster", "Spike"),
    "Worm": phrase_in("shape of a Monster", "Worm"),
    "Troll": phrase_in("shape of a Monster", "Troll"),
    "Squid": phrase_in("shape of a Monster", "Squid"),
    # Translators: printed on a card, so at most 9 letters, and best at most 7.
    "Red": phrase_in("colour of a Monster", "Red"),
    "Gold": phrase_in("colour of a Monster", "Gold"),
    "Lime": phrase_in("colour of a Monster", "Lime"),
    "Teal": phrase_in("colour of a Monster", "Teal"),
    "Blue": phrase_in("colour of a Monster", "Blue"),
    "Pink": phrase_in("colour of a Monster", "Pink"),
    "Grey": phrase_in("colour of a Monster", "Grey"),
    "Fairy": phrase_in("card of Monster Boo", "Fairy"),
}
_A_SHAPE = (
    phrase_in("what a card is said to be", "a Ghost"),
    phrase_in("what a card is said to be", "a Bat"),
    phrase_in("what a card is said to be", "a Blob"),
    phrase_in("what a card is said to be", "a Spike"),
    phrase_in("what a card is said to be", "a Worm"),
    phrase_in("what a card is said to be", "a Troll"),
    phrase_in("what a card is said to be", "a Squid"),
)
