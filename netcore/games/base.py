"""What every game provides, and the View that screens and bots get of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations
from random import Random
from types import MappingProxyType
from typing import ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from netcore.games import needs
from netcore.games.awards import Award, share_out
from netcore.games.needs import Answer, Card, Choose, Face, Faces, Move, Offer, Seat
from netcore.phrases import Phrase, phrase


@dataclass(frozen=True, slots=True)
class Voice:
    """Who an event is told to: the seats' names, the listener's seat, and the faces it knows."""

    names: Sequence[str]
    you: Seat | None
    faces: Faces


class Event(ABC):
    """Something that happened in public. A `Voice` adds the faces that its listener knows."""

    __slots__ = ()

    highlight: ClassVar[bool] = False  # a big moment, which the replay viewer can jump to

    @abstractmethod
    def tell(self, voice: Voice) -> Phrase | None:
        """Return a plain sentence or two, or None if this listener need not hear of it."""

    @abstractmethod
    def facts(self, voice: Voice) -> dict[str, object]:
        """Return the event as JSON, with its kind under "event". An unknown face is null."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended: who won, and why."""

    winner: Seat | None  # None in a draw, or when no seat remains
    reason: Phrase


class AtLeast(int):
    """A count that may be too low, because some cards were never turned over."""

    def __str__(self) -> str:
        return f"{int(self)}+" if self else "?"


@dataclass(frozen=True, slots=True)
class Tally:
    """Figures for the result screen: one row a seat."""

    columns: tuple[str, ...]  # ids, which the game's presenter puts into words
    rows: tuple[tuple[int, ...], ...]


class Frequency(NamedTuple):
    """How many times something happened, out of the chances that it had to."""

    times: int
    chances: int

    @classmethod
    def of(cls, happened: Sequence[bool]) -> "Frequency":
        return cls(sum(happened), len(happened))


@dataclass(frozen=True, slots=True)
class Option:
    """A setting of a game, which a table chooses before it plays."""

    values: tuple[str, ...]  # the first is the default
    makes_variant: bool = False  # whether a value other than the default is named beside the title


def _one_of(first: str, *rest: str) -> str | Phrase:
    return phrase("{this} or {that}", this=first, that=_one_of(*rest)) if rest else first


class Unseen(Protocol):
    """What one seat can tell about the cards that it cannot see."""

    def deal(self, rng: Random) -> dict[Card, Face]:
        """Give every card on the table a face, at random among the deals that fit."""


class Game(ABC):
    """The public state of a game: facts and card handles, never a hidden face.

    A game sets `key`, `title`, `version`, `seat_counts`, `usual_seats` and `faces`, and implements
    the abstract methods. The rest is optional. Its presenter has the words for a player.

    Each of `options` becomes a row in the forms and a value of --option; read them through
    `with_defaults`. An option with `makes_variant` is named beside the title, once `__init__` sets
    `self.variant = self.variant_of(options)`. `races` adds the time to answer to the forms, and
    `awards` finds something true of each seat for the result.
    """

    key: ClassVar[str]
    title: ClassVar[str]  # as `InEnglish.of(phrase(...))`, it can be translated
    version: ClassVar[int]
    protocols: ClassVar[tuple[int, ...]] = (2, 3)  # those that these rules can be played under
    seat_counts: ClassVar[range]
    usual_seats: ClassVar[int]
    options: ClassVar[Mapping[str, Option]] = MappingProxyType({})
    races: ClassVar[bool] = False  # whether it has a RACE, and so a time to answer one in
    faces: ClassVar[tuple[str, ...]]  # the cards' names in English, indexed by Face
    averaged: ClassVar[tuple[str, ...]] = ()  # the tally's columns that the arena reports

    need: needs.Need | None  # None once there is an outcome
    outcome: Outcome | None
    variant: str | None = None  # set this to `variant_of(options)`

    @abstractmethod
    def __init__(self, seats: int, options: Mapping[str, str]) -> None:
        """Make a game that has yet to be set up. An option that is left out takes its default."""

    @classmethod
    def refuses(cls, seats: int) -> Phrase | None:
        """Return why the game cannot be played with so many seats, or None if it can."""
        fewest, most = cls.seat_counts[0], cls.seat_counts[-1]
        if seats in cls.seat_counts:
            return None
        if fewest == most:
            return phrase(
                "{game} has {most} seats, not {seats}", game=cls.title, most=most, seats=seats
            )
        return phrase(
            "{game} has {fewest} to {most} seats, not {seats}",
            game=cls.title,
            fewest=fewest,
            most=most,
            seats=seats,
        )

    @classmethod
    def refuses_options(cls, chosen: Mapping[str, str]) -> Phrase | None:
        """Return why the game cannot be played with these options, or None if it can."""
        for name, value in chosen.items():
            places = {"game": cls.title, "name": name, "value": value}
            if not cls.options:
                return phrase(
                    "{game} cannot be played with {name}={value}: its options are none", **places
                )
            if name not in cls.options:
                return phrase(
                    "{game} cannot be played with {name}={value}: its options are {options}",
                    options=", ".join(cls.options),
                    **places,
                )
            if value not in (values := cls.options[name].values):
                return phrase(
                    "{game} cannot be played with {name}={value}: {name} is {values}",
                    values=_one_of(*values),
                    **places,
                )
        return None

    @classmethod
    def with_defaults(cls, chosen: Mapping[str, str]) -> dict[str, str]:
        """Return every option's value, as a table's terms hold them.

        An option that makes a variant is left out at its default, so that the usual game has the
        same terms in a program that lacks the variant.
        """
        full = {name: option.values[0] for name, option in cls.options.items()} | dict(chosen)
        unsaid = {(name, o.values[0]) for name, o in cls.options.items() if o.makes_variant}
        return {name: value for name, value in full.items() if (name, value) not in unsaid}

    @classmethod
    def variants(cls) -> list[dict[str, str]]:
        """Return, for each variant, the options that choose it."""
        options = ((name, option) for name, option in cls.options.items() if option.makes_variant)
        return [{name: value} for name, option in options for value in option.values[1:]]

    @classmethod
    def variant_of(cls, chosen: Mapping[str, str]) -> str | None:
        """Return the name of the variant that these options choose, or None for the usual game."""
        met = (variant for variant in cls.variants() if variant.items() <= chosen.items())
        return ", ".join(value for variant in met for value in variant.values()) or None

    @abstractmethod
    def advance(self, result: needs.DealerResult) -> list[Event]:
        """Take the dealer's result for `need`, and move on to the next need."""

    @abstractmethod
    def remove(self, seats: Collection[Seat], lost: Set[Card]) -> list[Event]:
        """Go on without `seats`. `need` is dropped, with whatever was said in answer to it.

        The `lost` handles, which are the hidden ones that no remaining seat was shown, can never be
        opened again. Every other handle stays good.
        """

    def remove_with_all_cards(
        self, seats: Collection[Seat], answers: Mapping[Seat, Answer]
    ) -> list[Event]:
        """Go on without `seats` under protocol 1, where a removal spends every handle so far.

        If `need` was a RACE, `answers` holds what the remaining seats said in it. The default
        suits a game that needs no card after a removal; `protocols` keeps others from protocol 1.
        """
        return self.remove(seats, frozenset())

    @abstractmethod
    def copy(self) -> Self:
        """Return an independent state. It must be cheap: searches and screens take many."""

    @abstractmethod
    def standing(self) -> tuple[int, ...]:
        """Return one number for each seat, for the chart of the game."""

    @staticmethod
    def tally(seats: int, history: Sequence[Event], faces: Faces) -> Tally:
        """Count who did what, over a whole game."""
        return Tally((), ((),) * seats)

    @staticmethod
    def awards(seats: int, history: Sequence[Event], faces: Faces) -> tuple[Award, ...]:
        """Return one award for each seat."""
        return share_out(seats, ())

    @staticmethod
    def habits(
        seat: Seat, you: Seat, history: Sequence[Event], faces: Faces
    ) -> dict[str, Frequency]:
        """Return how often `seat` did certain things, for the record of the player `you`.

        `seat` is either `you`, or another seat whose play against you is wanted.
        """
        return {}

    def unseen(self, seat: Seat | None, faces: Faces, history: Sequence[Event]) -> Unseen:
        """Work out where the hidden cards can be, from the parts of a View. Searches use this."""
        raise NotImplementedError(f"{self.title} cannot deal its hidden cards afresh")


G_co = TypeVar("G_co", bound=Game, covariant=True)


@dataclass(frozen=True, slots=True)
class View(Generic[G_co]):
    """The public state, plus the faces that one seat was shown. Read it; never advance it."""

    game: G_co
    seat: Seat | None  # None for a spectator
    faces: Faces
    history: Sequence[Event]

    @property
    def player(self) -> Seat:
        """The seat, for a bot or an analyst that is never given a spectator's View."""
        assert self.seat is not None
        return self.seat

    @property
    def prompt(self) -> Choose | None:
        """The choice that this seat is asked for, if any."""
        need = self.game.need
        return need if isinstance(need, Choose) and self.seat in need.seats else None

    def moves(self) -> list[Move]:
        return legal_moves(self.prompt, self.faces) if self.prompt else []

    def voice(self, names: Sequence[str]) -> Voice:
        return Voice(names, self.seat, self.faces)

    def unseen(self) -> Unseen:
        """Work out where the hidden cards can be. Do so once, and deal from it many times."""
        return self.game.unseen(self.seat, self.faces, self.history)


class IllegalMove(Exception):
    """A local player or bot chose something that was not on offer. No peer is to blame."""


def legal_moves(prompt: Choose, faces: Faces) -> list[Move]:
    """Return every way to take up an offer. Picked cards are listed in the order of the hand."""
    return [
        Move(offer.action, offer.target, cards)
        for offer in prompt.offers
        for cards in combinations(_pickable(offer, faces), offer.pick.count if offer.pick else 0)
    ]


def offer_taken(prompt: Choose, move: Move, faces: Faces) -> Offer:
    """Return the offer that `move` takes up. Raises IllegalMove if there is none."""
    offer = prompt.offer(move.action, move.target)
    if offer is not None:
        count = offer.pick.count if offer.pick else 0
        if len(move.cards) == len(set(move.cards).intersection(_pickable(offer, faces))) == count:
            return offer
    raise IllegalMove(f"{move.action} is not a legal answer to {prompt.topic}")


def _pickable(offer: Offer, faces: Faces) -> Sequence[Card]:
    pick = offer.pick
    if pick is None:
        return ()
    if pick.allowed is None:
        return pick.cards
    return [card for card in pick.cards if faces[card] in pick.allowed]
