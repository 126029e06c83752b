"""The monster and the colour that each player goes by. They are for show, and are in no log."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import starmap
from typing import NamedTuple
from zlib import crc32

KINDS = 7  # of shape, and of colour


class Avatar(NamedTuple):
    """A monster and a colour, each by its number."""

    shape: int = 0
    colour: int = 0


class Avatars:
    """Who has which avatar. Each gets their name's favourite if it is free, and then keeps it."""

    def __init__(self) -> None:
        self._taken: dict[Hashable, Avatar] = {}

    def give(self, who: Hashable, avatar: Avatar) -> None:
        self._taken[who] = avatar

    def avatar(self, who: Hashable, name: str) -> Avatar:
        if who not in self._taken:
            self._taken[who] = nearest_free(favourite(name), self._taken.values())
        return self._taken[who]


def favourite(name: str) -> Avatar:
    return Avatar(*divmod(crc32(name.encode(errors="replace")) % KINDS**2, KINDS))


def nearest_free(wanted: Avatar, taken: Collection[Avatar]) -> Avatar:
    return Avatar(
        _least_taken(wanted.shape, (each.shape for each in taken)),
        _least_taken(wanted.colour, (each.colour for each in taken)),
    )


def _least_taken(wanted: int, taken: Iterable[int]) -> int:
    return min(((wanted + n) % KINDS for n in range(KINDS)), key=Counter(taken).__getitem__)


def by_name(names: Sequence[str]) -> tuple[Avatar, ...]:
    """Return avatars for a table of which only the names are known."""
    return tuple(starmap(Avatars().avatar, enumerate(names)))
