"""A table as rows of zones with cards in them, for the web page to lay out as it has room."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from netcore.games.needs import Card, Face, Seat


class CardArt(NamedTuple):
    """How the web page shows a card's face. The fields' names are keys in its JSON."""

    name: str
    sprite: tuple[str, ...]
    ink: str
    text: str = ""


class PlacedCard(NamedTuple):
    """A card in a zone."""

    card: Card
    is_true: Callable[[Face], bool] | None = None  # tests the claim made about the card


class Zone(NamedTuple):
    """A titled group of cards, such as a hand or a pile. The fields' names are JSON keys."""

    title: str
    note: str = ""
    cards: Sequence[PlacedCard] = ()
    seat: Seat | None = None  # whose hand it is
    active: bool = False
    small: bool = False  # its cards are only named


class TableLayout(NamedTuple):
    """A whole table: a banner above rows of zones."""

    banner: str
    rows: Sequence[Sequence[Zone]]


def placed(cards: Iterable[Card]) -> list[PlacedCard]:
    return [PlacedCard(card) for card in cards]
