"""The 16 cards of Terrible Monster.

A `Face` is what is printed on a card, and is all that a dealer knows. A `Kind` is what the card
is now. The two differ only while Transform has Terrible Monster and Cute Beast swapped.
"""

from enum import IntEnum
from typing import Self

from netcore.games.needs import Face


class Kind(IntEnum):
    """What a card is now. Without Transform's swap, its value is the card's printed face."""

    text: str  # what the card says that it does

    TERRIBLE_MONSTER = 0, "Needs a spell to enter play. Deals 4 as your turn starts."
    CUTE_BEAST = 1, "Deals 1 as your turn starts."
    MIRROR_WALL = 2, "Sends their damage back, except Terrible Monster's."
    FIREBALL = 3, "Deal 2 damage."
    SUMMONS = 4, "Put a monster from your hand into play."
    REVIVE = 5, "Put a discarded monster into play for you."
    TRANSFORM = 6, "Terrible Monster and Cute Beast swap places."
    BANISH = 7, "Discard a monster in play."
    QUICK_STUDY = 8, "Draw 2, discard 2. Gain 1 play."
    DEEP_STUDY = 9, "Draw 3, discard 2."
    SALVAGE = 10, "Take a card from the discard pile."
    SEEK = 11, "Take any card from the deck, in secret."
    SABOTAGE = 12, "See their hand and discard one card of it."
    DIVINATION = 13, "Name a card. If they hold it, take it."
    HASTE = 14, "Gain 2 plays."
    WARD = 15, "Take a chip from the stock."

    def __new__(cls, face: Face, text: str = "") -> Self:
        kind = int.__new__(cls, face)
        kind._value_, kind.text = face, text
        return kind

    @property
    def printed(self) -> str:
        """The card's name."""
        return NAMES[self]

    @property
    def is_monster(self) -> bool:
        return self in MONSTERS


NAMES = tuple(kind.name.replace("_", " ").title() for kind in Kind)
MONSTERS = frozenset({Kind.TERRIBLE_MONSTER, Kind.CUTE_BEAST, Kind.MIRROR_WALL})
DAMAGE = {Kind.TERRIBLE_MONSTER: 4, Kind.CUTE_BEAST: 1, Kind.FIREBALL: 2}

_AS_PRINTED = tuple(Kind)
_SWAPPED = (Kind.CUTE_BEAST, Kind.TERRIBLE_MONSTER, *_AS_PRINTED[2:])


def kind_of(face: Face, swapped: bool) -> Kind:
    """Return what a printed face is now. A swap is its own inverse, so this also maps back."""
    return (_SWAPPED if swapped else _AS_PRINTED)[face]
