"""A series as its entrants agree on it, and what they can sign in its course."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Self

from netcore.codec import Value, at_most, blob, fields, number, optional
from netcore.crypto.hashing import DIGEST_SIZE, digest
from netcore.errors import Malformed
from netcore.room.limits import MAX_PRESENT, MAX_SERIES_GAMES
from netcore.room.plan import Format, Plan
from netcore.room.statements import Key, read_key
from netcore.table.charter import SERIES_ID_SIZE
from netcore.text import NAME, TextRule

Fixture = tuple[int, ...]  # entrants, by their place in the series

_FINGERPRINT = TextRule(cells=39)


@dataclass(frozen=True, slots=True)
class Entrant:
    """A person or a bot who plays in a series."""

    name: str
    key: Key = b""  # these three are empty for a bot
    fingerprint: str = ""
    machine: Key = b""  # their own key, or that of the member whose SSH guest they are

    def wire(self) -> Value:
        return [self.name, self.key, self.fingerprint, self.machine]

    @classmethod
    def read(cls, value: Value) -> Self:
        name, key, fingerprint, machine = fields(value, 4)
        if key == b"":
            return cls(NAME.read(name))
        return cls(
            NAME.read(name), read_key(key), _FINGERPRINT.read(fingerprint), read_key(machine)
        )


@dataclass(frozen=True, slots=True)
class FixtureOutcome:
    """The outcome of a game that counts, whether it was played or forfeited."""

    fixture: Fixture
    winner: int | None

    def wire(self) -> Value:
        return [self.fixture, [] if self.winner is None else [self.winner]]

    @classmethod
    def read(cls, value: Value, entrants: int) -> Self:
        listed, winner = fields(value, 2)
        outcome = cls(read_fixture(listed, entrants), optional(number, winner))
        if outcome.winner not in (None, *outcome.fixture):
            raise Malformed("a game of a series was won by someone who was not in it")
        return outcome


@dataclass(frozen=True)
class Series:
    """The fixed facts of a series: its plan, its entrants, and anything carried over."""

    plan: Plan
    entrants: tuple[Entrant, ...]
    nonce: bytes  # random, or the id of the series from which it was carried over
    earlier: tuple[FixtureOutcome, ...] = ()  # the outcomes that were carried over
    withdrawn: Fixture = ()  # those who had withdrawn before that

    @cached_property
    def id(self) -> bytes:
        return digest("series", self.wire())[:SERIES_ID_SIZE]

    @property
    def format(self) -> Format:
        assert self.plan.format
        return self.plan.format

    @cached_property
    def people(self) -> Fixture:
        entrants = enumerate(self.entrants)
        return tuple(at for at, each in entrants if each.key and at not in self.withdrawn)

    @cached_property
    def machines(self) -> frozenset[Key]:
        return frozenset(self.entrants[at].machine for at in self.people)

    def place_of(self, key: Key) -> int | None:
        return next((at for at in self.people if self.entrants[at].key == key), None)

    def machine_of(self, key: Key) -> Key | None:
        """Return the machine for which this key's signature counts, if any."""
        if (place := self.place_of(key)) is not None:
            return self.entrants[place].machine
        return key if key in self.machines else None

    def seated(self, fixture: Fixture) -> Fixture:
        """Put entrants in the order of their seats: the people first, and then the bots."""
        return tuple(sorted(fixture, key=lambda each: not self.entrants[each].key))

    def has_a_person(self, fixture: Fixture) -> bool:
        """Return whether a person is among these.

        A bot needs one's machine, so two bots never meet.
        """
        return any(self.entrants[each].key for each in fixture)

    def wire(self) -> Value:
        entrants, earlier = ([each.wire() for each in x] for x in (self.entrants, self.earlier))
        return [self.plan.wire(), entrants, self.nonce, earlier, self.withdrawn]

    @classmethod
    def read(cls, value: Value) -> Self:
        plan, listed, nonce, earlier, withdrawn = fields(value, 5)
        entrants = at_most(MAX_PRESENT, Entrant.read, listed)
        count = len(entrants)
        series = cls(
            Plan.read(plan),
            entrants,
            blob(nonce, SERIES_ID_SIZE),
            at_most(MAX_SERIES_GAMES, partial(FixtureOutcome.read, entrants=count), earlier),
            read_fixture(withdrawn, count),
        )
        bots = sorted(each.name for each in entrants if not each.key)
        keys = {entrants[at].key for at in series.people}
        if not series.plan.format or bots != sorted(bot.name for bot in series.plan.bots):
            raise Malformed("a series does not fit its plan")
        if count < 2 or not keys or len(keys) < len(series.people):
            raise Malformed("a series has nobody to play it")
        return series


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A game given up for lost. It stands once more than half of the machines have signed it."""

    number: int  # of the game
    pair: Fixture  # who were to play it; empty if it is for everyone
    losers: Fixture  # one who was waited for, or a pair whose game would not start

    def wire(self) -> Value:
        return [self.number, self.pair, self.losers]

    @classmethod
    def read(cls, value: Value, entrants: int) -> Self:
        game, pair, losers = fields(value, 3)
        return cls(number(game), read_fixture(pair, entrants), read_fixture(losers, entrants))


@dataclass(frozen=True, slots=True)
class Change:
    """A proposal to end a series early, or to carry it over with a late friend in it.

    It stands once all who remain have signed it, and only for the standings that it names.
    """

    standings: bytes  # their hash
    friend: Entrant | None  # None to end it

    def wire(self) -> Value:
        return [self.standings, [self.friend.wire()] if self.friend else []]

    @classmethod
    def read(cls, value: Value) -> Self:
        standings, friend = fields(value, 2)
        return cls(blob(standings, DIGEST_SIZE), optional(Entrant.read, friend))


def read_fixture(value: Value, entrants: int) -> Fixture:
    fixture = at_most(entrants, lambda each: number(each, entrants), value)
    if len(set(fixture)) < len(fixture):
        raise Malformed("a series lists an entrant twice")
    return fixture
