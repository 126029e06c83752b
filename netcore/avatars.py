"""The monster and the colour that each player goes by. They are for show, and are in no log."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import starmap
from typing import NamedTuple
from zlib import crc32

from netcore.platform.home import Home
from netcore.storage import lines

FILE = "avatars.jsonl"  # safe to delete
KINDS = 7  # of shape, and of colour


class Avatar(NamedTuple):
    shape: int = 0
    colour: int = 0


class Avatars:
    """A name has its favourites, and gets them unless others came first. It keeps what it got."""

    def __init__(self) -> None:
        self._worn: dict[Hashable, Avatar] = {}

    def give(self, who: Hashable, avatar: Avatar) -> None:
        self._worn[who] = avatar

    def avatar(self, who: Hashable, name: str) -> Avatar:
        if who not in self._worn:
            self._worn[who] = nearest_free(favourite(name), self._worn.values())
        return self._worn[who]


def favourite(name: str) -> Avatar:
    return Avatar(*divmod(crc32(name.encode(errors="replace")) % KINDS**2, KINDS))


def nearest_free(wanted: Avatar, worn: Collection[Avatar]) -> Avatar:
    return Avatar(
        _least_worn(wanted.shape, (each.shape for each in worn)),
        _least_worn(wanted.colour, (each.colour for each in worn)),
    )


def _least_worn(wanted: int, worn: Iterable[int]) -> int:
    return min(((wanted + n) % KINDS for n in range(KINDS)), key=Counter(worn).__getitem__)


def by_name(names: Sequence[str]) -> tuple[Avatar, ...]:
    """For a table that nothing else is known of."""
    return tuple(starmap(Avatars().avatar, enumerate(names)))


def note(home: Home, game_id: str, avatars: Sequence[Avatar]) -> None:
    lines.add(home, FILE, game_id, avatars)


def recall(home: Home, game_id: str | None, names: Sequence[str]) -> tuple[Avatar, ...]:
    """Those that the game was played with, if it was played here."""
    return noted(home, game_id, len(names)) or by_name(names)


def noted(home: Home, game_id: str | None, seats: int) -> tuple[Avatar, ...]:
    found = lines.read(home, FILE, _avatars, lambda _: True).get(str(game_id), ())
    return found if len(found) == seats else ()


def _avatars(stored: list[list[int]]) -> tuple[Avatar, ...]:
    return tuple(Avatar(int(shape) % KINDS, int(colour) % KINDS) for shape, colour in stored)
