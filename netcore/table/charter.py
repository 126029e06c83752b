"""The charter: who sits where and what they play. Every seat signs it; its hash is the game id."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Self

from netcore.codec import Value, at_most, blob, fields, flag, number, optional
from netcore.crypto.hashing import digest
from netcore.crypto.signing import (
    SEED_SIZE,
    SIGNATURE_SIZE,
    LinkKey,
    Signer,
    check_signature,
    derive,
    fingerprint,
    read_link_key,
    read_signing_key,
)
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.table.terms import Terms
from netcore.text import NAME, tell_apart

PROTOCOL = 3  # for every new table. Logs and saved seats may be of any earlier one
ROOM_ID_SIZE = 16
SERIES_ID_SIZE = 16
LATEST_START = 2**35  # in the year 3058


@dataclass(frozen=True, slots=True)
class Member:
    """A name, and the keys for one game that a long-lived identity vouches for."""

    name: str
    identity: bytes
    seat_key: bytes
    link_key: bytes
    certificate: bytes

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.identity)

    def wire(self) -> Value:
        return [self.name, self.identity, self.seat_key, self.link_key, self.certificate]

    @classmethod
    def read(cls, value: Value) -> Self:
        name, identity, seat_key, link_key, certificate = fields(value, 5)
        member = cls(
            NAME.read(name),
            read_signing_key(identity),
            read_signing_key(seat_key),
            read_link_key(link_key),
            blob(certificate, SIGNATURE_SIZE),
        )
        check_signature(member.identity, certificate, "member", name, seat_key, link_key)
        return member


class SeatKeys:
    """The secret keys behind a Member, all derived from one seed."""

    def __init__(self, seed: bytes) -> None:
        self.seed = seed
        self.signer = Signer(derive(seed, "seat key"))
        self.link = LinkKey(derive(seed, "link key"))

    @classmethod
    def draw(cls, rng: Random) -> Self:
        return cls(rng.randbytes(SEED_SIZE))

    def member(self, name: str, identity: Signer) -> Member:
        """Return the public keys under this name, certified by `identity`."""
        keys = (self.signer.public, self.link.public)
        return Member(name, identity.public, *keys, identity.sign("member", name, *keys))


@dataclass(frozen=True, slots=True)
class Place:
    """One seat of a charter: who plays it, and whose machine holds its cards."""

    member: Member
    bot: bool
    keeper: Seat  # whose machine holds the cards: its own, a bot's owner's, or a guest's host's

    def wire(self) -> Value:
        return [self.member.wire(), int(self.bot), self.keeper]

    @classmethod
    def read(cls, value: Value) -> Self:
        member, bot, keeper = fields(value, 3)
        return cls(Member.read(member), flag(bot), number(keeper, MAX_SEATS))


@dataclass(frozen=True, slots=True)
class SeriesGame:
    """Which game of which series a charter is for."""

    series: bytes  # the series' id
    number: int  # the number of this game in the series, from 1

    def wire(self) -> Value:
        return [self.series, self.number]

    @classmethod
    def read(cls, value: Value) -> Self:
        series, game = fields(value, 2)
        return cls(blob(series, SERIES_ID_SIZE), number(game))


def read_places(value: Value) -> tuple[Place, ...]:
    places = at_most(MAX_SEATS, Place.read, value)
    keepers = {seat for seat, place in enumerate(places) if place.keeper == seat and not place.bot}
    if not places or any(place.keeper not in keepers for place in places):
        raise Malformed(phrase("a seat's cards are kept by nobody"))
    if len({place.member.seat_key for place in places}) < len(places):
        raise Malformed(phrase("two seats share a key"))
    return places


@dataclass(frozen=True)
class Charter:
    """All that the seats agree on before a game begins."""

    protocol: int
    rules_version: int
    terms: Terms
    started: int  # the host's claim, in seconds since 1970
    places: tuple[Place, ...]
    room: bytes | None = None  # the id of the room in whose score the game counts
    series_game: SeriesGame | None = None

    @cached_property
    def game_id(self) -> bytes:
        return digest("charter", self.wire())

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tell_apart([place.member.name for place in self.places])

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(range(len(self.places)))

    def person(self, seat: Seat) -> Seat:
        """Return the seat that answers for this one: itself, or the person who runs the bot."""
        place = self.places[seat]
        return place.keeper if place.bot else seat

    def people(self, seats: Iterable[Seat]) -> frozenset[Seat]:
        return frozenset(map(self.person, seats))

    def sign(self, keys: SeatKeys) -> bytes:
        return keys.signer.sign("charter", self.game_id)

    def check(self, seat: Seat, signature: Value) -> bytes:
        """Return a seat's signature on the charter. Raises Malformed if it does not hold."""
        check_signature(self.places[seat].member.seat_key, signature, "charter", self.game_id)
        return blob(signature)

    def wire(self) -> Value:
        places = [place.wire() for place in self.places]
        table: list[Value] = [self.rules_version, self.terms.wire(), self.started, places]
        if self.protocol < 3:
            return [self.protocol, *table]
        room = [self.room] if self.room else []
        series = [self.series_game.wire()] if self.series_game else []
        return [self.protocol, *table, room, series]

    @classmethod
    def read(cls, value: Value) -> Self:
        match value:
            case [1 | 2 as protocol, rules_version, terms, started, places]:
                room, series_game = None, None
            case [3 as protocol, rules_version, terms, started, places, in_room, in_series]:
                room = optional(lambda name: blob(name, ROOM_ID_SIZE), in_room)
                series_game = optional(SeriesGame.read, in_series)
            case _:
                raise Malformed(phrase("it is for another version of the protocol"))
        charter = cls(
            number(protocol),
            number(rules_version),
            Terms.read(terms),
            number(started, LATEST_START),
            read_places(places),
            room,
            series_game,
        )
        if charter.game_id != digest("charter", value):
            raise Malformed(phrase("its options are repeated or out of order"))
        return charter


@dataclass(frozen=True, slots=True)
class SignedCharter:
    """A charter with the signature of every seat."""

    charter: Charter
    signatures: Sequence[bytes]  # by seat

    def wire(self) -> Value:
        return [self.charter.wire(), self.signatures]

    @classmethod
    def read(cls, value: Value) -> Self:
        encoded, signatures = fields(value, 2)
        return cls.check(Charter.read(encoded), signatures)

    @classmethod
    def check(cls, charter: Charter, signatures: Value) -> Self:
        listed = fields(signatures, len(charter.places))
        return cls(charter, [charter.check(seat, each) for seat, each in enumerate(listed)])
