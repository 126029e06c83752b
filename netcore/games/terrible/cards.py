"""The 16 cards of Terrible Monster.

A `Face` is what is printed on a card, and is all that a dealer knows. A `Kind` is what the card
is now. The two differ only while Transform has Terrible Monster and Cute Beast swapped.
"""

from enum import IntEnum

from netcore.games.needs import Face


class Kind(IntEnum):
    """What a card is now. Without Transform's swap, its value is the card's printed face."""

    TERRIBLE_MONSTER = 0
    CUTE_BEAST = 1
    MIRROR_WALL = 2
    FIREBALL = 3
    SUMMONS = 4
    REVIVE = 5
    TRANSFORM = 6
    BANISH = 7
    QUICK_STUDY = 8
    DEEP_STUDY = 9
    SALVAGE = 10
    SEEK = 11
    SABOTAGE = 12
    DIVINATION = 13
    HASTE = 14
    WARD = 15

    @property
    def printed(self) -> str:
        """The card's name."""
        return NAMES[self]

    @property
    def text(self) -> str:
        return _TEXTS[self]

    @property
    def is_monster(self) -> bool:
        return self in MONSTERS


NAMES = tuple(kind.name.replace("_", " ").title() for kind in Kind)
MONSTERS = frozenset({Kind.TERRIBLE_MONSTER, Kind.CUTE_BEAST, Kind.MIRROR_WALL})
DAMAGE = {Kind.TERRIBLE_MONSTER: 4, Kind.CUTE_BEAST: 1, Kind.FIREBALL: 2}

_TEXTS = {
    Kind.TERRIBLE_MONSTER: "Needs a spell to enter play. Deals 4 as your turn starts.",
    Kind.CUTE_BEAST: "Deals 1 as your turn starts.",
    Kind.MIRROR_WALL: "Sends their damage back, except Terrible Monster's.",
    Kind.FIREBALL: "Deal 2 damage.",
    Kind.SUMMONS: "Put a monster from your hand into play.",
    Kind.REVIVE: "Put a discarded monster into play for you.",
    Kind.TRANSFORM: "Terrible Monster and Cute Beast swap places.",
    Kind.BANISH: "Discard a monster in play.",
    Kind.QUICK_STUDY: "Draw 2, discard 2. Gain 1 play.",
    Kind.DEEP_STUDY: "Draw 3, discard 2.",
    Kind.SALVAGE: "Take a card from the discard pile.",
    Kind.SEEK: "Take any card from the deck, in secret.",
    Kind.SABOTAGE: "See their hand and discard one card of it.",
    Kind.DIVINATION: "Name a card. If they hold it, take it.",
    Kind.HASTE: "Gain 2 plays.",
    Kind.WARD: "Take a chip from the stock.",
}

_AS_PRINTED = tuple(Kind)
_SWAPPED = (Kind.CUTE_BEAST, Kind.TERRIBLE_MONSTER, *_AS_PRINTED[2:])


def kind_of(face: Face, swapped: bool) -> Kind:
    """Return what a printed face is now. A swap is its own inverse, so this also maps back."""
    return (_SWAPPED if swapped else _AS_PRINTED)[face]
