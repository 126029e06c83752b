"""What a host says: the next game, the tables that are about to start, and any series."""

from dataclasses import dataclass
from typing import Self

from netcore import catalog
from netcore.bots.base import LEVELS
from netcore.cards.hashing import DIGEST_SIZE, digest
from netcore.codec import Value, at_most, blob, exactly, fields, flag, number, optional, string
from netcore.errors import Malformed
from netcore.games.base import Game
from netcore.room.card import Ways
from netcore.room.limits import MAX_BOTS, MAX_PRESENT, MAX_TABLES, MAX_WATCHERS
from netcore.room.series import Format, Series
from netcore.room.statements import Key, read_key
from netcore.table.charter import Charter
from netcore.table.terms import Terms
from netcore.text import NAME, TITLE

MAX_TERM = 1 << 32
MAX_CALLED_OFF = 2 * MAX_TABLES  # the latest, for those who signed them


@dataclass(frozen=True, slots=True)
class Bot:
    name: str
    level: str

    @classmethod
    def read(cls, value: Value) -> Self:
        name, level = fields(value, 2)
        if level not in LEVELS:
            raise Malformed("a bot is of no known level")
        return cls(NAME.read(name), string(level))


@dataclass(frozen=True, slots=True)
class Plan:
    terms: Terms
    format: Format | None = None
    players: int = 0  # if given, the game starts by itself once so many are ready, bots included
    bots: tuple[Bot, ...] = ()

    @property
    def rules(self) -> type[Game] | None:
        """None if this program does not have them."""
        return catalog.GAMES.get(self.terms.game)

    @property
    def most_players(self) -> int:
        if self.format and self.format.in_pairs:
            return self.players or MAX_PRESENT
        return self.players or (self.rules.seat_counts[-1] if self.rules else 0)

    def refuses(self, players: int) -> str | None:
        """Why so many cannot play it, if they cannot."""
        if not (rules := self.rules):
            return "This program does not have that game"
        if not (self.format and self.format.in_pairs):
            return rules.refuses(players)
        if not 2 <= players <= MAX_PRESENT:
            return f"A series takes 2 to {MAX_PRESENT} players, not {players}"
        return rules.refuses(2)

    @property
    def particulars(self) -> Value:
        """What a player consents to. Bots may come and go, since the final table is shown."""
        return [self.terms.wire(), [str(self.format)] * bool(self.format), self.players]

    def wire(self) -> Value:
        return [self.particulars, [[bot.name, bot.level] for bot in self.bots]]

    @classmethod
    def read(cls, value: Value) -> Self:
        particulars, listed = fields(value, 2)
        terms, format_, players = fields(particulars, 3)
        bots = at_most(MAX_BOTS, Bot.read, listed)
        if len({bot.name for bot in bots}) < len(bots):
            raise Malformed("two bots have one name")
        return cls(
            Terms.read(terms),
            optional(Format.read, format_),
            number(players, MAX_PRESENT + 1),
            bots,
        )


@dataclass(frozen=True, slots=True)
class Proposal:
    """A table, for its players to sign."""

    charter: Charter
    sitters: tuple[Key | None, ...]  # by seat: the member there, unless it is a bot
    ways: tuple[Ways, ...]  # by seat
    countdown: bool

    @property
    def game_id(self) -> bytes:
        return self.charter.game_id

    @property
    def members(self) -> list[Key]:
        return [key for key in self.sitters if key]

    def wire(self) -> Value:
        sitters = [[key] if key else [] for key in self.sitters]
        return [self.charter.wire(), sitters, [w.wire() for w in self.ways], int(self.countdown)]

    @classmethod
    def read(cls, value: Value) -> Self:
        written, sitters, ways, countdown = fields(value, 4)
        charter = Charter.read(written)
        return cls(
            charter,
            exactly(len(charter.places), lambda key: optional(read_key, key), sitters),
            exactly(len(charter.places), Ways.read, ways),
            flag(countdown),
        )


@dataclass(frozen=True, slots=True)
class Agenda:
    term: int
    title: str
    plan: Plan
    kept: bool = False  # programs save this room too, as people always do
    once: bool = False  # the host is a program that will go after this game
    watchers: int = 0
    proposals: tuple[Proposal, ...] = ()
    called_off: tuple[bytes, ...] = ()
    series: Series | None = None  # the latest
    heir: Key | None = None  # to whom the job is being handed

    @property
    def running(self) -> Series | None:
        return self.series if self.series and not self.series.is_over else None

    def consent(self, room: bytes, host: Key) -> bytes:
        """What `ready` means just now. A series stands in for its host, whom it may outlast."""
        series = self.running
        under: Value = [series.id, str(series.format)] if series else host
        return digest("room consent", room, under, self.plan.particulars)

    def wire(self) -> Value:
        return [
            [self.term, self.title, self.plan.wire(), int(self.kept), int(self.once)],
            self.watchers,
            [proposal.wire() for proposal in self.proposals],
            self.called_off,
            [self.series.wire()] if self.series else [],
            [self.heir] if self.heir else [],
        ]

    @classmethod
    def read(cls, value: Value) -> Self:
        head, watchers, proposals, called_off, series, heir = fields(value, 6)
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
            optional(read_key, heir),
        )
