"""All that a score needs of one verified log, including enough to compare it with another."""

import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from netcore.codec import Value, at_most, blob, exactly, fields, number, one_of, optional, string
from netcore.crypto.hashing import DIGEST_SIZE, digest
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.table.charter import ROOM_ID_SIZE, SeriesGame
from netcore.table.events import Reason
from netcore.table.messages import Message, MessageKind
from netcore.table.table import Table
from netcore.table.terms import Terms
from netcore.text import NAME

# Bytes kept of each hash. A collision could only hide part of a fork, and never show a false one.
_SHORT = 8
_SIGNED = struct.Struct(f">IB{_SHORT}s")  # a move's step, seat and id

People = frozenset[Seat]


class LogStage(StrEnum):
    """How far a log gets."""

    OPEN = "open"
    STOPPED = "stopped"  # by evidence
    UNSIGNED = "unsigned"  # it has an outcome, which too few have signed
    FINISHED = "finished"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class SeatSummary:
    """What a log says about one seat."""

    name: str
    fingerprint: str  # empty for a bot
    person: Seat  # who answers for the seat
    last_signed: int  # one more than the last step in which it signed anything on this chain
    notice_from: int | None  # the step from which its notice of leaving stands in for it

    def wire(self) -> Value:
        notice = [] if self.notice_from is None else [self.notice_from]
        return [self.name, self.fingerprint, self.person, self.last_signed, notice]

    @classmethod
    def read(cls, value: Value, seats: int) -> Self:
        name, fingerprint, person, last, notice = fields(value, 5)
        who = (NAME.read(name), string(fingerprint), number(person, seats))
        return cls(*who, number(last), optional(number, notice))


@dataclass(frozen=True)
class LogSummary:
    """One verified log, cut down to what scoring and comparing logs need."""

    game: bytes
    room: bytes | None
    series: SeriesGame | None
    terms: Terms
    seats: tuple[SeatSummary, ...]
    stage: LogStage
    winner: Seat | None  # by the outcome, or as the last whom evidence leaves clean
    head: bytes  # the final hash
    chain: bytes  # the start of each step's `previous`
    moves: bytes  # each move, packed as `_SIGNED`
    moved: frozenset[Seat]  # seats with a move in a closed step
    staying: People  # neither removed nor leaving
    voted_out: People
    cheats: People
    signers: People  # those who signed the outcome
    owing: People  # those who owe a valid move in the open step

    @classmethod
    def of(cls, table: Table) -> Self:
        """Summarise a table.

        Only what a log holds is used, so log a live table's open step first.
        """
        charter, step, person = table.charter, table.step, table.charter.person
        latest = [*table.open_messages(), *table.pending.values(), *step.dones()]
        logged = [*(message for each in table.steps for message in each.record), *latest]
        moves = (message for message in logged if message.kind is MessageKind.MOVE)
        staying = step.people - {message.seat for message in latest if message.leave}
        outcome, stage = table.play.game.outcome, _stage(table)
        silent = (each.seat for each in table.removals if each.reason is Reason.SILENT)
        unheard = charter.people(seat for seat in step.speakers if seat not in table.heard)
        return cls(
            charter.game_id,
            charter.room,
            charter.series_game,
            charter.terms,
            tuple(_seat_summaries(table, logged)),
            stage,
            outcome.winner if outcome else table.last_uncharged,
            step.previous,
            b"".join(each.previous[:_SHORT] for each in table.steps),
            b"".join(_SIGNED.pack(move.step, move.seat, move.id) for move in moves),
            table.moved,
            staying,
            charter.people(silent),
            charter.people(charge.seat for charge in table.charges),
            frozenset(done.seat for done in step.dones() if person(done.seat) == done.seat),
            unheard & staying if stage is LogStage.OPEN and table.logs_open_step else frozenset(),
        )

    @cached_property
    def log_hash(self) -> bytes:
        """The hash that identifies a log. Honest players' logs of a whole game share it."""
        return digest("log summary", self.wire())

    @property
    def steps(self) -> int:
        return len(self.chain) // _SHORT - 1

    @property
    def has_result(self) -> bool:
        by_evidence = self.stage is LogStage.STOPPED and self.winner is not None
        return by_evidence or self.stage is LogStage.FINISHED

    @property
    def is_unanimous(self) -> bool:
        """Whether everyone signed the result or left, so that only a cheat could sign another."""
        all_signed = not self.voted_out and self.staying <= self.signers
        return self.stage is LogStage.FINISHED and all_signed

    def people(self, fingerprint: str | None = None) -> People:
        """Return the seats of all the people, or of those with this identity."""
        people = ((at, seat) for at, seat in enumerate(self.seats) if seat.person == at)
        return frozenset(at for at, seat in people if fingerprint in (None, seat.fingerprint))

    def last_signed(self, person: Seat) -> int:
        """Return one more than the last step in which a person or one of their bots signed."""
        return max(seat.last_signed for seat in self.seats if seat.person == person)

    def parts_from(self, other: "LogSummary") -> int | None:
        """Return the first step that the two logs close differently, or None if there is none."""
        for step in range(min(self.steps, other.steps)):
            at = slice((step + 1) * _SHORT, (step + 2) * _SHORT)
            if self.chain[at] != other.chain[at]:
                return step
        return None

    def signed_after(self, step: int) -> People:
        return frozenset(seat.person for seat in self.seats if seat.last_signed > step + 1)

    def forkers(self, other: "LogSummary") -> People:
        """Return who signed two moves for a step, moved after leaving, or signed on two chains."""
        ours, theirs = _unpack(self.moves), _unpack(other.moves)
        twice = {seat for (step, seat), id_ in ours.items() if theirs.get((step, seat), id_) != id_}
        people = {self.seats[seat].person for seat in twice}
        for moves, log in ((ours, other), (theirs, self)):
            for step, seat in moves:
                person = self.seats[seat].person
                if (start := log.seats[person].notice_from) is not None and step >= start:
                    people.add(person)
        if (parting := self.parts_from(other)) is not None:
            people |= self.signed_after(parting) & other.signed_after(parting)
        return frozenset(people)

    def wire(self) -> Value:
        sets = (self.moved, self.staying, self.voted_out, self.cheats, self.signers, self.owing)
        room, series = [self.room] if self.room else [], [self.series.wire()] if self.series else []
        return [
            [self.game, room, series, self.terms.wire()],
            [seat.wire() for seat in self.seats],
            [self.stage.value, [] if self.winner is None else [self.winner]],
            [self.head, self.chain, self.moves],
            [sorted(each) for each in sets],
        ]

    @classmethod
    def read(cls, value: Value) -> Self:
        charter, listed, ending, hashes, sets = fields(value, 5)
        game, room, series, terms = fields(charter, 4)
        written = at_most(MAX_SEATS, lambda each: each, listed)
        stage, winner = fields(ending, 2)
        head, chain, moves = exactly(3, blob, hashes)

        def seat(value: Value) -> Seat:
            return number(value, len(written))

        if len(moves) % _SIGNED.size or any(s >= len(written) for s in moves[4 :: _SIGNED.size]):
            raise Malformed(phrase("a list of moves makes no sense"))
        return cls(
            blob(game, DIGEST_SIZE),
            optional(lambda name: blob(name, ROOM_ID_SIZE), room),
            optional(SeriesGame.read, series),
            Terms.read(terms),
            tuple(SeatSummary.read(each, len(written)) for each in written),
            one_of(LogStage, stage),
            optional(seat, winner),
            head,
            chain,
            moves,
            *exactly(6, lambda each: frozenset(at_most(MAX_SEATS, seat, each)), sets),
        )


def _unpack(moves: bytes) -> dict[tuple[int, Seat], bytes]:
    return {(step, seat): id_ for step, seat, id_ in _SIGNED.iter_unpack(moves)}


def _stage(table: Table) -> LogStage:
    if table.abandoned or not table.remaining:
        return LogStage.ABANDONED
    if table.ended:
        return LogStage.FINISHED if table.finished else LogStage.UNSIGNED
    return LogStage.STOPPED if table.evidence else LogStage.OPEN


def _seat_summaries(table: Table, logged: Iterable[Message]) -> Iterator[SeatSummary]:
    last: dict[Seat, int] = {}
    notices: dict[Seat, int] = {}
    for message in logged:
        if table.on_chain(message):
            last[message.seat] = max(last.get(message.seat, 0), message.step + 1)
        if message.leave:
            notices[message.seat] = message.leave.start
    for seat, place in enumerate(table.charter.places):
        name, person = place.member.name, table.charter.person(seat)
        fingerprint = "" if place.bot else place.member.fingerprint
        yield SeatSummary(name, fingerprint, person, last.get(seat, 0), notices.get(seat))
