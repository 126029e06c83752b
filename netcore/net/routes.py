"""How one player reaches the others. It is saved with the seat, for `resume`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from netcore.address import Address
from netcore.cards.signing import SEED_SIZE
from netcore.codec import Value, at_most, blob, fields, flag, number, string
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.net.handshakes import Door
from netcore.net.interfaces import reachable_at
from netcore.table.charter import SeatKeys

MAX_ADDRESSES = 8  # for one player

Book = Mapping[Seat, tuple[Address, ...]]


@dataclass(frozen=True, slots=True)
class Routes:
    confined: bool  # to loopback: nothing else is dialled on another player's say-so
    listen: Address | None = None
    advertise: Address | None = None
    relay: Address | None = None
    book: Book = field(default_factory=dict)
    door: Door | None = None  # the host's, for spectators

    def own_addresses(self) -> tuple[Address, ...]:
        found = [self.advertise] if self.advertise else []
        return (*found, *(reachable_at(self.listen) if self.listen else ()))[:MAX_ADDRESSES]

    def learn(self, seat: Seat, told: Iterable[Address]) -> Self:
        """Add addresses that a player gave. The oldest stays first: it may be the invite's."""
        # A loopback address means something only between players on one machine.
        usable = [a for a in told if a.is_loopback == self.confined and not a.is_wildcard]
        old = self.book.get(seat, ())
        merged = tuple(dict.fromkeys([*old[:1], *usable, *old[1:]]))[:MAX_ADDRESSES]
        return replace(self, book={**self.book, seat: merged})

    def wire(self) -> Value:
        door: Value = [[self.door.words, self.door.keys.seed]] if self.door else []
        places = [write_optional(a) for a in (self.listen, self.advertise, self.relay)]
        return [int(self.confined), *places, write_book(self.book), door]

    @classmethod
    def read(cls, value: Value) -> Self:
        confined, listen, advertise, relay, book, door = fields(value, 6)
        return cls(
            flag(confined),
            read_optional(listen),
            read_optional(advertise),
            read_optional(relay),
            read_book(book),
            next(iter(at_most(1, _read_door, door)), None),
        )


def write_addresses(addresses: Iterable[Address]) -> Value:
    return [address.wire() for address in addresses]


def read_addresses(value: Value) -> tuple[Address, ...]:
    return at_most(MAX_ADDRESSES, Address.read, value)


def write_optional(address: Address | None) -> Value:
    return write_addresses([address] if address else [])


def read_optional(value: Value) -> Address | None:
    return next(iter(at_most(1, Address.read, value)), None)


def write_book(book: Book) -> Value:
    return [[seat, write_addresses(addresses)] for seat, addresses in book.items()]


def read_book(value: Value) -> Book:
    entries = at_most(MAX_SEATS, lambda entry: fields(entry, 2), value)
    return {number(seat, MAX_SEATS): read_addresses(listed) for seat, listed in entries}


def _read_door(value: Value) -> Door:
    words, seed = fields(value, 2)
    return Door(string(words), SeatKeys(blob(seed, SEED_SIZE)))
