"""What rules can ask of a dealer, and what they get back.

A `Card` is an opaque handle: a counter that says nothing about the face. A `Face` indexes the
game's `faces`. Whatever re-masks cards hands back new handles, and the old ones are spent.

The open dealer raises an error if a spent handle is used again. The limit on cards counts all the
hands of one need together; more can be in play.

An operation on no cards takes no step, so rules need not guard against one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NewType

Card = NewType("Card", int)
Cards = tuple[Card, ...]
Face = int
Seat = int
Faces = Mapping[Card, Face]  # the faces of the cards that somebody knows


class Facing(Enum):
    """How a picked card leaves the hand."""

    HIDDEN = auto()
    SEALED = auto()  # face down, under a hash that a later Reveal opens
    UP = auto()  # declared by its owner, and confirmed by the dealer before the rules hear of it


class Manner(Enum):
    """How the seats of one `Choose` answer."""

    TURN = auto()  # one seat, on the turn clock
    RACE = auto()  # several seats in a short window; the first offer is the pass
    SECRET = auto()  # several seats, who all commit before any opens


@dataclass(frozen=True, slots=True)
class Pick:
    """Choose `count` of `cards`, all known to the chooser. Nobody can follow any of them."""

    cards: Cards
    count: int
    facing: Facing
    allowed: frozenset[Face] | None = None  # only face-up picks can be held to this


@dataclass(frozen=True, slots=True)
class Offer:
    """One thing a seat may say, as far as the public can tell."""

    action: str
    target: int = 0
    pick: Pick | None = None  # only in a TURN


@dataclass(frozen=True, slots=True)
class Move:
    """An offer taken up. `cards` are the picked ones, and never leave the chooser's machine."""

    action: str
    target: int = 0
    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class Answer:
    """A move as the whole table learns it. After a pick, `picked` and `rest` are new handles."""

    action: str
    target: int = 0
    picked: Cards = ()
    rest: Cards = ()
    faces: tuple[Face, ...] = ()  # of `picked`, when they went face up


@dataclass(frozen=True, slots=True)
class Choose:
    """Each of `seats` takes one of `offers`. Gives `Answered`."""

    topic: str
    seats: tuple[Seat, ...]
    offers: tuple[Offer, ...]
    manner: Manner = Manner.TURN
    decisive: bool = False  # a race that may end the game, so no client passes in it by itself

    def offer(self, action: str, target: int) -> Offer | None:
        return next((o for o in self.offers if (o.action, o.target) == (action, target)), None)


@dataclass(frozen=True, slots=True)
class Open:
    """Make cards that everybody knows. Gives `Dealt`."""

    faces: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class Shuffle:
    """Every seat shuffles, so that nobody knows the order. Gives `Dealt`."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Remask:
    """One seat shuffles cards that it knows, so that nobody else can follow them. Gives `Dealt`."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class Show:
    """Let each seat see some cards. Gives `Shown`.

    Under protocol 1, one handle is shown to at most one seat.
    """

    hands: tuple[tuple[Seat, Cards], ...]


@dataclass(frozen=True, slots=True)
class Reveal:
    """Turn cards over for everyone. Gives `Revealed`."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Lacks:
    """`seat` proves that `face` is not among `cards`, or gives it up. Gives `Missed` or `Found`."""

    seat: Seat
    cards: Cards
    face: Face


@dataclass(frozen=True, slots=True)
class Coin:
    """Throw the joint coin for one number below each of `sizes`. Gives `Tossed`."""

    sizes: tuple[int, ...]


Need = Choose | Open | Shuffle | Remask | Show | Reveal | Lacks | Coin


@dataclass(frozen=True, slots=True)
class Answered:
    """The result of `Choose`: each seat's answer."""

    answers: Mapping[Seat, Answer]


@dataclass(frozen=True, slots=True)
class Dealt:
    """The result of `Open`, `Shuffle` or `Remask`: the new handles."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class Shown:
    """The result of `Show`: each seat now knows its cards."""


@dataclass(frozen=True, slots=True)
class Revealed:
    """The result of `Reveal`: the faces, in the order of the cards."""

    faces: tuple[Face, ...]


@dataclass(frozen=True, slots=True)
class Missed:
    """The result of `Lacks` when the seat has proved that it does not hold the face."""


@dataclass(frozen=True, slots=True)
class Found:
    """The result of `Lacks` when the seat held the face: new handles for it and for the rest."""

    card: Card  # now known to everyone
    rest: Cards


@dataclass(frozen=True, slots=True)
class Tossed:
    """The result of `Coin`: one number for each size."""

    values: tuple[int, ...]


DealerResult = Answered | Dealt | Shown | Revealed | Missed | Found | Tossed
