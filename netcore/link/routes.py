"""How one player reaches the others. It is saved with the seat, for `resume`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from netcore.address import MAX_RELAYS, Address, Relays, RelayUrl
from netcore.codec import Value, at_most, fields, flag, number, optional
from netcore.crypto.signing import read_signing_key
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.link.invite_key import InviteKey
from netcore.platform.interfaces import reachable_at
from netcore.room.limits import MAX_ADDRESSES
from netcore.room.status import Contact

T = TypeVar("T")
Book = Mapping[Seat, tuple[Address, ...]]
OnlineKeys = Mapping[Seat, bytes]  # of the players who are online


@dataclass(frozen=True, slots=True)
class Routes:
    confined: bool  # to loopback: nothing else is dialled on another player's say-so
    listen: Address | None = None
    advertise: Address | None = None
    relay: Address | None = None
    book: Book = field(default_factory=dict)
    door: InviteKey | None = None  # the host's, for spectators
    online: Relays | None = None  # if this player chose to go online
    online_keys: OnlineKeys = field(default_factory=dict)
    online_door: InviteKey | None = None

    def own_addresses(self) -> tuple[Address, ...]:
        found = [self.advertise] if self.advertise else []
        return (*found, *(reachable_at(self.listen) if self.listen else ()))[:MAX_ADDRESSES]

    def to(self, seat: Seat) -> Contact:
        return Contact(self.book.get(seat, ()), self.online_keys.get(seat), self.relay)

    def may_dial(self, told: Address) -> bool:
        """A loopback address means something only between players on one machine."""
        return told.is_loopback == self.confined and not told.is_wildcard

    def learn(self, seat: Seat, told: Iterable[Address]) -> Self:
        """Add addresses that a player gave. The oldest stays first: it may be the invite's."""
        usable = filter(self.may_dial, told)
        old = self.book.get(seat, ())
        merged = tuple(dict.fromkeys([*old[:1], *usable, *old[1:]]))[:MAX_ADDRESSES]
        return replace(self, book={**self.book, seat: merged})

    def wire(self) -> Value:
        places = [write_optional(a) for a in (self.listen, self.advertise, self.relay)]
        local = [int(self.confined), *places, write_book(self.book), write_door(self.door)]
        if self.online is None and not self.online_keys:
            return local
        relays: Value = [] if self.online is None else [[str(url) for url in self.online]]
        return [*local, [relays, write_keys(self.online_keys), write_door(self.online_door)]]

    @classmethod
    def read(cls, value: Value) -> Self:
        parts = list(at_most(7, lambda part: part, value))
        confined, listen, advertise, relay, book, door = fields(parts[:6], 6)
        relays, keys, online_door = fields(parts[6], 3) if parts[6:] else ([], [], [])
        return cls(
            flag(confined),
            read_optional(listen),
            read_optional(advertise),
            read_optional(relay),
            read_book(book),
            optional(InviteKey.read, door),
            optional(lambda urls: at_most(MAX_RELAYS, RelayUrl.read, urls), relays),
            read_keys(keys),
            optional(InviteKey.read, online_door),
        )


def write_addresses(addresses: Iterable[Address]) -> Value:
    return [address.wire() for address in addresses]


def read_addresses(value: Value) -> tuple[Address, ...]:
    return at_most(MAX_ADDRESSES, Address.read, value)


def write_optional(address: Address | None) -> Value:
    return write_addresses([address] if address else [])


def read_optional(value: Value) -> Address | None:
    return optional(Address.read, value)


def write_book(book: Book) -> Value:
    return [[seat, write_addresses(addresses)] for seat, addresses in book.items()]


def read_book(value: Value) -> Book:
    return _by_seat(read_addresses, value)


def write_keys(keys: OnlineKeys) -> Value:
    return [[seat, key] for seat, key in keys.items()]


def read_keys(value: Value) -> OnlineKeys:
    return _by_seat(read_signing_key, value)


def _by_seat(read: Callable[[Value], T], value: Value) -> dict[Seat, T]:
    entries = at_most(MAX_SEATS, lambda entry: fields(entry, 2), value)
    return {number(seat, MAX_SEATS): read(item) for seat, item in entries}


def write_door(door: InviteKey | None) -> Value:
    return [door.wire()] if door else []
