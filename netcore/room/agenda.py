"""What a host says: the next game, the tables that are about to start, and any new series."""

from dataclasses import dataclass
from typing import Self

from netcore.avatars import Avatar
from netcore.codec import Value, at_most, blob, exactly, fields, flag, number, optional
from netcore.crypto.hashing import DIGEST_SIZE, digest
from netcore.room.limits import MAX_BOTS, MAX_TABLES, MAX_WATCHERS
from netcore.room.plan import Plan
from netcore.room.series import Series
from netcore.room.statements import Key, read_key
from netcore.room.status import Contact, read_avatar
from netcore.table.charter import Charter
from netcore.text import NAME, TITLE

MAX_TERM = 1 << 32
MAX_CALLED_OFF = 2 * MAX_TABLES  # called-off games that are still listed, for their signers


@dataclass(frozen=True, slots=True)
class Proposal:
    """A table that is about to start, for its players to sign."""

    charter: Charter
    seat_members: tuple[Key | None, ...]  # the member in each seat, or None for a bot
    contact: tuple[Contact, ...]  # by seat
    countdown: bool = False  # whether the players get a few seconds to back out

    @property
    def game_id(self) -> bytes:
        return self.charter.game_id

    @property
    def members(self) -> list[Key]:
        return [key for key in self.seat_members if key]

    def wire(self) -> Value:
        seat_members = [[key] if key else [] for key in self.seat_members]
        contact = [each.wire() for each in self.contact]
        return [self.charter.wire(), seat_members, contact, int(self.countdown)]

    @classmethod
    def read(cls, value: Value) -> Self:
        written, seat_members, contact, countdown = fields(value, 4)
        charter = Charter.read(written)
        return cls(
            charter,
            exactly(len(charter.places), lambda key: optional(read_key, key), seat_members),
            exactly(len(charter.places), Contact.read, contact),
            flag(countdown),
        )


@dataclass(frozen=True, slots=True)
class Agenda:
    """Everything that the host publishes. Each new agenda replaces the last."""

    term: int
    title: str
    plan: Plan
    kept: bool = False  # people always save a room; if this is set, programs do too
    once: bool = False  # the host is a program that will go after this game
    watchers: int = 0
    proposals: tuple[Proposal, ...] = ()
    called_off: tuple[bytes, ...] = ()
    series: Series | None = None  # the latest that a host has drawn up, for its entrants to enter
    next_host: Key | None = None  # the member who is being asked to become the host
    avatars: tuple[tuple[str, Avatar], ...] = ()  # of the plan's bots, by name

    def consent(self, room: bytes, host: Key) -> bytes:
        """Return the hash of what a member agrees to by being ready under this agenda."""
        return digest("room consent", room, host, self.plan.particulars)

    def wire(self) -> Value:
        return [
            [self.term, self.title, self.plan.wire(), int(self.kept), int(self.once)],
            self.watchers,
            [proposal.wire() for proposal in self.proposals],
            self.called_off,
            [self.series.wire()] if self.series else [],
            [self.next_host] if self.next_host else [],
            self.avatars,
        ]

    @classmethod
    def read(cls, value: Value) -> Self:
        head, watchers, proposals, called_off, series, next_host, avatars = fields(value, 7)
        term, title, plan, kept, once = fields(head, 5)
        return cls(
            number(term, MAX_TERM + 1),
            TITLE.read(title),
            Plan.read(plan),
            flag(kept),
            flag(once),
            number(watchers, MAX_WATCHERS + 1),
            at_most(MAX_TABLES, Proposal.read, proposals),
            at_most(MAX_CALLED_OFF, lambda game: blob(game, DIGEST_SIZE), called_off),
            optional(Series.read, series),
            optional(read_key, next_host),
            at_most(MAX_BOTS, _named_avatar, avatars),
        )


def _named_avatar(value: Value) -> tuple[str, Avatar]:
    name, avatar = fields(value, 2)
    return NAME.read(name), read_avatar(avatar)
