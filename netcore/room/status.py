"""What a member says of themselves: where they are, what they are doing, what they consent to."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

from netcore.address import Address
from netcore.avatars import KINDS, Avatar, nearest_free
from netcore.codec import Value, at_most, blob, exactly, fields, flag, number, one_of, optional
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.crypto.signing import SIGNATURE_SIZE, read_signing_key
from netcore.games.limits import MAX_SEATS
from netcore.room.limits import MAX_ADDRESSES, MAX_BOTS, MAX_MEMBERS
from netcore.room.statements import Key, read_key
from netcore.table.charter import LATEST_START, SERIES_ID_SIZE, Member
from netcore.text import NAME

MAX_ARRIVAL = 1 << 32


class Activity(StrEnum):
    """What a member is doing just now."""

    IDLE = "idle"
    SIGNING = "signing"  # has signed a charter, and waits for the others to
    PLAYING = "playing"
    RESULT = "result"  # looking at the result of a game
    WATCHING = "watching"
    GONE = "gone"  # has chosen to leave for tonight


class SeriesPart(StrEnum):
    """The part that a member has in the series which they follow."""

    NONE = "none"  # it is over for them, or they have put it aside
    PLAYING = "playing"
    ASKING = "asking"  # to be let in, since they came late


@dataclass(frozen=True, slots=True)
class Contact:
    """The ways to reach someone."""

    addresses: tuple[Address, ...] = ()
    online_key: bytes | None = None
    relay: Address | None = None  # a transit relay

    def wire(self) -> Value:
        key = [self.online_key] if self.online_key else []
        return [[a.wire() for a in self.addresses], key, [self.relay.wire()] if self.relay else []]

    @classmethod
    def read(cls, value: Value) -> Self:
        addresses, key, relay = fields(value, 3)
        return cls(
            at_most(MAX_ADDRESSES, Address.read, addresses),
            optional(read_signing_key, key),
            optional(Address.read, relay),
        )


@dataclass(frozen=True, slots=True)
class Ready:
    """Consent to be seated, with keys that have signed nothing."""

    consent: bytes  # see `Agenda.consent`; or a series' id
    seat: Member
    online_key: bytes | None
    bots: tuple[Member, ...]  # the plan's bots, in case this player has to run them
    avoids: frozenset[Key] = frozenset()  # those here with whom they will not sit
    number: int = 0  # of the series' game that they would sign for now, if any
    since: int = 0  # in seconds since 1970, which dates that game

    def wire(self) -> Value:
        key, bots = [self.online_key] if self.online_key else [], [b.wire() for b in self.bots]
        seats: list[Value] = [self.seat.wire(), key, bots]
        return [self.consent, *seats, sorted(self.avoids), self.number, self.since]

    @classmethod
    def read(cls, value: Value) -> Self:
        consent, seat, key, bots, avoids, game, since = fields(value, 7)
        return cls(
            blob(consent),
            Member.read(seat),
            optional(read_signing_key, key),
            at_most(MAX_BOTS, Member.read, bots),
            frozenset(at_most(MAX_MEMBERS, read_key, avoids)),
            number(game),
            number(since, LATEST_START),
        )


def read_avatar(value: Value) -> Avatar:
    return Avatar(*exactly(2, lambda kind: number(kind, KINDS), value))


Signatures = tuple[tuple[int, bytes], ...]  # of a charter, with each seat that one member runs


def _signature(value: Value) -> tuple[int, bytes]:
    seat, signature = fields(value, 2)
    return number(seat, MAX_SEATS), blob(signature, SIGNATURE_SIZE)


@dataclass(frozen=True, slots=True)
class MemberStatus:
    """What a member publishes about themselves. Each new status replaces the last."""

    name: str
    contact: Contact = Contact()
    program: bool = False  # nobody is at the keyboard
    links: frozenset[Key] = frozenset()
    hosting_from: int = 0  # a host's agendas count from this number on; 0 for anyone else
    activity: Activity = Activity.IDLE
    game: bytes = b""  # the game that the activity is about
    ready: Ready | None = None
    signatures: Signatures = ()
    series: bytes = b""  # the id of the series that they follow
    part: SeriesPart = SeriesPart.NONE
    avatar: Avatar = field(default_factory=Avatar)
    # Higher than that of everyone who was here when they came, whose avatars take precedence; 0
    # while they are alone.
    arrival: int = 0

    def wire(self) -> Value:
        where = [self.name, self.contact.wire(), int(self.program), sorted(self.links)]
        ready = [self.ready.wire()] if self.ready else []
        activity: list[Value] = [self.activity.value, self.game, ready, self.signatures]
        looks: list[Value] = [self.avatar, self.arrival]
        return [*where, self.hosting_from, *activity, self.series, self.part.value, *looks]

    @classmethod
    def read(cls, value: Value) -> Self:
        name, contact, program, links, hosting, *rest = fields(value, 13)
        activity, game, ready, signatures, series, part, avatar, arrival = rest
        return cls(
            NAME.read(name),
            Contact.read(contact),
            flag(program),
            frozenset(at_most(MAX_MEMBERS, read_key, links)),
            number(hosting),
            one_of(Activity, activity),
            blob(game, DIGEST_SIZE if game else 0),
            optional(Ready.read, ready),
            at_most(MAX_SEATS, _signature, signatures),
            blob(series, SERIES_ID_SIZE if series else 0),
            one_of(SeriesPart, part),
            read_avatar(avatar),
            number(arrival, MAX_ARRIVAL + 1),
        )


class OwnAvatar:
    """This member's avatar, which gives way to those of bots and earlier arrivals."""

    def __init__(self, wanted: Avatar) -> None:
        self.avatar = wanted
        self.arrival = 0  # stays 0 until we have met someone

    def update(
        self, me: Key, statuses: Mapping[Key, MemberStatus], bots: Collection[Avatar]
    ) -> None:
        """Pick another avatar if ours clashes with an earlier one.

        `statuses` are of those present, in order of admission, which breaks a tie.
        """
        others = [status for key, status in statuses.items() if key != me]
        if self.arrival and len(others) + len(bots) >= KINDS:  # some have to share
            return
        in_order = sorted(statuses, key=lambda key: statuses[key].arrival or MAX_ARRIVAL + 1)
        earlier = [*bots, *(statuses[key].avatar for key in in_order[: in_order.index(me)])]
        if any(self.avatar.shape == shape or self.avatar.colour == hue for shape, hue in earlier):
            self.avatar = nearest_free(self.avatar, [*bots, *(status.avatar for status in others)])
        if others and not self.arrival:
            self.arrival = min(1 + max(status.arrival for status in others), MAX_ARRIVAL)
