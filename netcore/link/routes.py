"""How one player reaches the others. It is saved with the seat, for `resume`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from netcore.address import MAX_RELAYS, Address, Relays, RelayUrl
from netcore.codec import Value, at_most, fields, flag, number, optional
from netcore.crypto.signing import read_signing_key
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.link.invite_key import InviteKey, write_optional
from netcore.ports.network import Network
from netcore.room.limits import MAX_ADDRESSES
from netcore.room.status import Contact

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Routes:
    """Where this player can be reached, and for a game, where each other seat can."""

    confined: bool  # to loopback: nothing else is dialled on another player's say-so
    listen: Address | None = None
    advertise: Address | None = None
    relay: Address | None = None
    addresses: Mapping[Seat, tuple[Address, ...]] = field(default_factory=dict)
    invite_key: InviteKey | None = None  # the host's, for spectators
    online: Relays | None = None  # if this player chose to go online
    online_keys: Mapping[Seat, bytes] = field(default_factory=dict)  # of those who are online
    online_invite_key: InviteKey | None = None

    def own_only(self) -> "Routes":
        """Return these routes without anything that belongs to one game."""
        return Routes(self.confined, self.listen, self.advertise, self.relay, online=self.online)

    def own_addresses(self, network: Network) -> tuple[Address, ...]:
        found = [self.advertise] if self.advertise else []
        found += network.reachable_at(self.listen) if self.listen else ()
        return tuple(found[:MAX_ADDRESSES])

    def contact_for(self, seat: Seat) -> Contact:
        return Contact(self.addresses.get(seat, ()), self.online_keys.get(seat), self.relay)

    def may_dial(self, told: Address) -> bool:
        """A loopback address means something only between players on one machine."""
        return told.is_loopback == self.confined and not told.is_wildcard

    def learn(self, seat: Seat, told: Iterable[Address]) -> Self:
        """Add addresses that a player gave. The oldest stays first: it may be the invite's."""
        usable = filter(self.may_dial, told)
        old = self.addresses.get(seat, ())
        merged = tuple(dict.fromkeys([*old[:1], *usable, *old[1:]]))[:MAX_ADDRESSES]
        return replace(self, addresses={**self.addresses, seat: merged})

    def wire(self) -> Value:
        places = map(write_optional, (self.listen, self.advertise, self.relay))
        known = [[seat, write_addresses(each)] for seat, each in self.addresses.items()]
        local = [int(self.confined), *places, known, write_optional(self.invite_key)]
        if self.online is None and not self.online_keys:
            return local
        relays: Value = [] if self.online is None else [[str(url) for url in self.online]]
        keys: Value = [[seat, key] for seat, key in self.online_keys.items()]
        return [*local, [relays, keys, write_optional(self.online_invite_key)]]

    @classmethod
    def read(cls, value: Value) -> Self:
        parts = list(at_most(7, lambda part: part, value))
        confined, listen, advertise, relay, addresses, invite_key = fields(parts[:6], 6)
        relays, keys, online_invite_key = fields(parts[6], 3) if parts[6:] else ([], [], [])
        return cls(
            flag(confined),
            optional(Address.read, listen),
            optional(Address.read, advertise),
            optional(Address.read, relay),
            _by_seat(read_addresses, addresses),
            optional(InviteKey.read, invite_key),
            optional(lambda urls: at_most(MAX_RELAYS, RelayUrl.read, urls), relays),
            _by_seat(read_signing_key, keys),
            optional(InviteKey.read, online_invite_key),
        )


def write_addresses(addresses: Iterable[Address]) -> Value:
    return [address.wire() for address in addresses]


def read_addresses(value: Value) -> tuple[Address, ...]:
    return at_most(MAX_ADDRESSES, Address.read, value)


def _by_seat(read: Callable[[Value], T], value: Value) -> dict[Seat, T]:
    entries = at_most(MAX_SEATS, lambda entry: fields(entry, 2), value)
    return {number(seat, MAX_SEATS): read(item) for seat, item in entries}
