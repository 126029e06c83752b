"""The logs that are handed round after a simulated game: verified, and forged.

A log is a tuple of encoded records here, as on a simulated disk.
"""

import io
from dataclasses import dataclass

from netcore.codec import decode, encode
from netcore.formats import log
from netcore.formats.report import Report, Status
from netcore.formats.verify import read_stream, report_on
from netcore.pieces import finish
from netcore.room.log_summary import LogSummary
from netcore.table.messages import MessageKind
from netcore.table.table import CLAIM
from tests.support import tiny
from tests.support.forgery import Forgery
from tests.support.tables import log_bytes

FORGERIES = 2  # for one game; each gives a log after each of its tricks
MOST_STEPS = 12  # that one trick plays on for


@dataclass(frozen=True, eq=False)
class Verified:
    """A log's summary, for the score, and what its table shows, for checking the score."""

    summary: LogSummary
    report: Report
    chain: tuple[bytes, ...]  # each step's `previous`
    moves: dict[tuple[bytes, int], bytes]  # their ids, by step and seat
    spoken: dict[bytes, frozenset[int]]  # by step: the people who made all their moves, validly
    ballots: dict[bytes, tuple[frozenset[int], frozenset[int]]]  # by step: who voted out whom
    staying: frozenset[int]
    abandoned: bool
    ended: bool
    finished: bool

    @classmethod
    def of(cls, table):
        abandoned = table.abandoned or not table.remaining
        logged = [*(m for step in table.steps for m in step.record), *table.open_messages()]
        return cls(
            LogSummary.of(table),
            report_on(table),
            tuple(step.previous for step in table.steps),
            {(m.previous, m.seat): m.id for m in logged if m.kind is MessageKind.MOVE},
            {step.previous: _spoken(table, step) for step in table.steps},
            {s.previous: (s.people - s.voted_out, s.voted_out) for s in table.steps if s.voted_out},
            table.staying,
            abandoned,
            table.ended,
            table.finished and not abandoned,
        )

    @property
    def has_result(self):
        return self.finished or self.report.winner is not None

    def goes_on_from(self, other):
        return self.chain[: len(other.chain)] == other.chain

    def parts_from(self, other):
        return not (self.goes_on_from(other) or other.goes_on_from(self))

    def moved_in_both(self, other):
        """The seats that made two moves in one step, or moved on both branches after they part."""
        twice = {at[1] for at, move in self.moves.items() if other.moves.get(at, move) != move}
        ours = {seat for step, seat in self.moves if step not in other.chain}
        return twice | ours & {seat for step, seat in other.moves if step not in self.chain}


def _spoken(table, step):
    if step is table.step:
        valid = set(table.heard)
    else:
        valid = {message.seat for message in step.record if message.kind is MessageKind.MOVE}
        valid -= {charge.seat for charge in table.charges if charge.step == step.number}
    people = table.charter.people
    return people(step.speakers) - people(set(step.speakers) - valid)


class Verifier(dict):
    """Each log that it has read, as `Verified`. One reading serves a log and its beginnings."""

    def __init__(self):
        self.tables = []  # at the end of each reading

    def read(self, logs):
        logs = list(dict.fromkeys(logs))
        for records in sorted(logs, key=len, reverse=True):
            if records not in self:
                self._read(records, {len(each) for each in logs if each == records[: len(each)]})

    def _read(self, records, lengths):
        length = 0

        def watch(table, _fraction):
            nonlocal length
            length += 1
            if length in lengths:
                self[records[:length]] = Verified.of(table)

        reading = finish(read_stream(io.BytesIO(log_bytes(map(decode, records))), watch, tiny.find))
        assert reading.report.status is not Status.CORRUPT, reading.report.problem
        self.tables.append(reading.table)


def forge(world, rng, people):
    """What these people publish: nothing at all, or a mix of real logs, parts of them and forks."""
    sources = [person for person in world.people if world.logs[person].records]
    if not people or not sources or rng.random() < 0.15:
        return []
    real = tuple(world.logs[rng.choice(sources)].records)
    logs = [real[: rng.randint(1, len(real))], real[: max(1, len(real) - rng.randint(1, 3))]]
    if (own := tuple(world.logs[rng.choice(sorted(people))].records)) and rng.random() < 0.5:
        logs.append(own)
    for _ in range(FORGERIES):
        logs += Fork(world, rng, people, rng.choice(sources)).logs()
    return list(dict.fromkeys(logs))


class Fork:
    """A real log up to some step, carried on with the forgers' keys and what others really sent."""

    def __init__(self, world, rng, people, source):
        self.rng = rng
        self.overheard = [
            message
            for message in world.sent.values()
            if world.signed.charter.person(message.seat) not in people
        ]
        last = sum(record[0] == "step" for record in world.logs[source].read())
        voted = [m.step for m in self.overheard if m.vote and m.vote.against and m.step <= last]
        starts = [last, last, last, max(0, last - rng.randint(1, 2)), rng.randint(0, last)]
        self.forgery = Forgery(world, people, rng.choice(starts + voted[-1:]), source)
        self.table = self.forgery.table
        self._logged = set()

    def logs(self):
        tricks = [self.pay, self.pay, self.play_on, self.play_on, self.pay_falsely]
        tricks += [self.vote, self.vote, self.resign, self.confess]
        for trick in self.rng.sample(tricks, 3):
            if self.rng.random() < 0.7:
                self._take_in_the_others()
            if not (self.table.ended or self.table.evidence) or trick == self.confess:
                trick()
            self._sign_any_outcome()
            self._log_open_step()
            yield tuple(map(encode, self.forgery.records))
            if any(map(self.table.step.move, self._awaited())):  # a false claim, which stays
                return

    def pay(self):
        self.forgery.move(self.rng)

    def play_on(self):
        for _ in range(self.rng.choice([1, MOST_STEPS])):
            if not self.forgery.move(self.rng).table.can_close():
                return
            self.forgery.close()
            self._take_in_the_others()

    def pay_falsely(self):
        for seat in self._awaited():
            self.forgery.say(seat, MessageKind.MOVE, self.rng.choice(["nonsense", CLAIM]))
        if self.table.can_close() and self.rng.random() < 0.5:
            self.forgery.close()

    def vote(self):
        """Complete a vote that others really cast here, or else vote all the others out."""
        step, ours = self.table.step, self.forgery.people
        cast = [m for m in self._sent_here() if m.vote and m.vote.against]
        for vote in dict.fromkeys(message.vote for message in cast):
            theirs = [message for message in cast if message.vote == vote]
            voters = step.people - vote.against
            if voters - ours == {m.seat for m in theirs} and not voters & self.table.notices.keys():
                self._take_in_the_others()
                if self.table.owing <= vote.against | ours:
                    for message in theirs:
                        self.table.admit(message)
                    for voter in sorted(voters & ours):
                        self.forgery.say(voter, MessageKind.VOTE, vote.body())
                    self.forgery.move(self.rng).close()
                    return
        if step.people & ours and step.people - ours and not ours & self.table.notices.keys():
            self.forgery.vote_the_others_out()

    def resign(self):
        step, person = self.table.step, self.rng.choice(sorted(self.forgery.people))
        if person in step.people and person not in self.table.notices:
            spoke = person in self.table.charter.people(m.seat for m in step.said.values())
            start = step.number + (spoke or self.rng.random() < 0.5)
            votes = ((m, vote) for each in self.table.steps for m, vote in each.votes())
            voted = [[m.step, vote.round] for m, vote in votes if m.seat == person]
            self.forgery.say(person, MessageKind.LEAVE, [start, voted])

    def confess(self):
        self._log_open_step()
        self.forgery.confess(self.rng.choice(sorted(self.forgery.keys)))

    def _awaited(self):
        return [seat for seat in self.table.awaited() if seat in self.forgery.keys]

    def _sent_here(self):
        return [m for m in self.overheard if m.previous == self.table.step.previous]

    def _take_in_the_others(self):
        for message in self._sent_here():
            if message.kind in (MessageKind.MOVE, MessageKind.LEAVE):
                self.table.admit(message)
            elif message.kind is MessageKind.DONE and not self.table.step.done(message.seat):
                self.table.admit(message)
                self.forgery.records.append(log.record_of("done", [message]))

    def _sign_any_outcome(self):
        step = self.table.step
        signed = any(map(step.done, self.forgery.keys))
        if self.table.ended and not signed and self.rng.random() < 0.8:
            self.forgery.play_on()

    def _log_open_step(self):
        if new := [each for each in self.table.open_messages() if each.id not in self._logged]:
            self._logged.update(message.id for message in new)
            self.forgery.records.append(log.record_of("open", new))
