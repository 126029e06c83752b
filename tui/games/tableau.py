"""A table as rows of zones with cards in them, for the web page to lay out as it has room."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from netcore.games.needs import Card, Face, Seat


class Look(NamedTuple):
    name: str
    sprite: tuple[str, ...]
    ink: str
    text: str = ""


class Laid(NamedTuple):
    card: Card
    is_true: Callable[[Face], bool] | None = None  # if something is claimed of it


class Zone(NamedTuple):
    title: str
    note: str = ""
    cards: Sequence[Laid] = ()
    seat: Seat | None = None  # whose hand it is
    active: bool = False
    small: bool = False  # its cards are only named


class Tableau(NamedTuple):
    banner: str
    rows: Sequence[Sequence[Zone]]


def laid(cards: Iterable[Card]) -> list[Laid]:
    return [Laid(card) for card in cards]
