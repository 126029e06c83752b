"""The 16 cards of Terrible Monster.

A `Face` is what is printed on a card, and is all that a dealer knows. A `Kind` is what the card
is now. The two differ only while Transform has Terrible Monster and Cute Beast swapped.
"""

from enum import IntEnum

from netcore.games.needs import Face
from netcore.phrases import Phrase, phrase_in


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
        """The card's name in English, for programs."""
        return NAMES[self]

    @property
    def title(self) -> Phrase:
        """The card's name, for a player."""
        return _TITLES[self]

    @property
    def is_monster(self) -> bool:
        return self in MONSTERS


_TITLES = (
    # Translators: the names of the duel's cards have at most 22 letters, and no word more than 14.
    phrase_in("card of the duel", "Terrible Monster"),
    phrase_in("card of the duel", "Cute Beast"),
    phrase_in("card of the duel", "Mirror Wall"),
    phrase_in("card of the duel", "Fireball"),
    phrase_in("card of the duel", "Summons"),
    phrase_in("card of the duel", "Revive"),
    phrase_in("card of the duel", "Transform"),
    phrase_in("card of the duel", "Banish"),
    phrase_in("card of the duel", "Quick Study"),
    phrase_in("card of the duel", "Deep Study"),
    phrase_in("card of the duel", "Salvage"),
    phrase_in("card of the duel", "Seek"),
    phrase_in("card of the duel", "Sabotage"),
    phrase_in("card of the duel", "Divination"),
    phrase_in("card of the duel", "Haste"),
    phrase_in("card of the duel", "Ward"),
)
NAMES = tuple(map(str, _TITLES))
MONSTERS = frozenset({Kind.TERRIBLE_MONSTER, Kind.CUTE_BEAST, Kind.MIRROR_WALL})
DAMAGE = {Kind.TERRIBLE_MONSTER: 4, Kind.CUTE_BEAST: 1, Kind.FIREBALL: 2}

_AS_PRINTED = tuple(Kind)
_SWAPPED = (Kind.CUTE_BEAST, Kind.TERRIBLE_MONSTER, *_AS_PRINTED[2:])


def kind_of(face: Face, swapped: bool) -> Kind:
    """Return what a printed face is now. A swap is its own inverse, so this also maps back."""
    return (_SWAPPED if swapped else _AS_PRINTED)[face]
