"""The next table, as a host shows it to spectators and to clients that know no rooms."""

from dataclasses import dataclass
from typing import Self

from netcore.codec import Value, at_most, fields, flag, number
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.room.limits import MAX_WATCHERS
from netcore.table.charter import Charter, Place, read_places
from netcore.table.terms import Terms


@dataclass(frozen=True, slots=True)
class Roster:
    rules_version: int
    terms: Terms
    places: tuple[Place, ...]  # the host's first
    capacity: int
    starts_when_full: bool
    watchers: int
    protocol: int

    def charter(self, started: int) -> Charter:
        """The only charter that this table may be asked to sign."""
        return Charter(self.protocol, self.rules_version, self.terms, started, self.places)

    def seat_of(self, seat_key: Value) -> Seat | None:
        return next((s for s, p in enumerate(self.places) if p.member.seat_key == seat_key), None)

    def wire(self) -> Value:
        places = [place.wire() for place in self.places]
        counts = [self.capacity, int(self.starts_when_full), self.watchers]
        protocol = [] if self.protocol == 1 else [self.protocol]
        return [self.rules_version, self.terms.wire(), places, *counts, *protocol]

    @classmethod
    def read(cls, value: Value) -> Self:
        parts = list(at_most(7, lambda part: part, value))
        protocol = number(parts.pop()) if len(parts) == 7 else 1
        version, terms, places, capacity, starts, watchers = fields(parts, 6)
        return cls(
            number(version),
            Terms.read(terms),
            read_places(places),
            number(capacity, MAX_SEATS + 1),
            flag(starts),
            number(watchers, MAX_WATCHERS + 1),
            protocol,
        )
