"""A table as rows of zones with cards in them, for the web page to lay out as it has room."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from netcore.games.needs import Card, Face, Seat


class CardArt(NamedTuple):
    """How the web page shows a card's face. The fields' names are keys in its JSON."""

    name: str
    sprite: tuple[str, ...]
    ink: str
    text: str = ""


class Zone(NamedTuple):
    """A titled group of cards, such as a hand. All fields but the last are JSON keys."""

    title: str
    note: str = ""
    cards: Sequence[Card] = ()
    seat: Seat | None = None  # whose hand it is
    active: bool = False
    small: bool = False  # its cards are only named
    is_true: Callable[[Face], bool] | None = None  # tests the claim made about its last card


class TableLayout(NamedTuple):
    """A whole table: a banner above rows of zones."""

    banner: str
    rows: Sequence[Sequence[Zone]]
