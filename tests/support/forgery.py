"""Logs that dishonest players write by themselves, with no keys but their own."""

from random import Random

from netcore.codec import encode
from netcore.formats import log
from netcore.table.messages import Message, MessageKind
from netcore.table.rounds import Intent
from netcore.table.table import AdmitResult
from tests.support import tiny
from tests.support.summaries import summary_of


class Forgery:
    """The charter and so many steps of a real log, to be carried on by some of its people."""

    def __init__(self, world, people, steps, source=None):
        charter = world.signed.charter
        self.people = set(people)
        self.keys = {s: world.keys[s] for s in charter.seats if charter.person(s) in self.people}
        source = world.logs[min(people) if source is None else source]
        self.records = [each for each in source.read() if each[0] in ("charter", "step")]
        del self.records[1 + steps :]
        said = (record for p in people for record in world.journals[p].read())
        moves = ((Message.parse(packet), note) for _, packet, note in said)
        self.notes = {
            (move.step, move.seat): note
            for move, note in moves
            if move.kind is MessageKind.MOVE and move.step < steps
        }
        self.table = log.table_for(charter, self.notes, tiny.find)
        for record in self.records[1:]:
            log.apply(self.table, *log.read_record(charter, record))

    def sign(self, seat, kind, body):
        step, game = self.table.step, self.table.charter.game_id
        signer = self.keys[seat].signer
        return Message.sign(signer, kind, game, step.number, step.previous, seat, encode(body))

    def say(self, seat, kind, body):
        assert self.table.admit(self.sign(seat, kind, body)) is AdmitResult.TAKEN
        return self

    def move(self, rng=None, bot=None):
        """With each of our seats that the open step is waiting for."""
        table, rng = self.table, rng or Random(0)
        for seat in (seat for seat in table.awaited() if seat in self.keys):
            view = table.play.view(seat, table.step.number)
            choice = table.play.round.prompt and Intent((bot or tiny.AnyMove(rng)).choose(view))
            speech = table.speech(seat, choice, rng)
            self.notes[table.step.number, seat] = speech.note
            self.say(seat, MessageKind.MOVE, speech.body)
        return self

    def close(self):
        self.records.append(
            log.record_of("step", self.table.close(*self.table.step.ballots()).record)
        )
        return self

    def play_on(self, rng=None, bot=None):
        """For as long as nobody else is needed. Any outcome is signed."""
        table = self.table
        while not table.ended and not table.evidence and self.move(rng, bot).table.can_close():
            self.close()
        for seat in sorted(self.keys.keys() & set(table.remaining)) if table.ended else ():
            self.say(seat, MessageKind.DONE, table.card_keys(seat))
            self.records.append(log.record_of("done", [table.step.done(seat)]))
        return self.log_open_step()

    def log_open_step(self):
        if messages := self.table.open_messages():
            self.records.append(log.record_of("open", messages))
        return self

    def vote_the_others_out(self):
        others = sorted(self.table.step.people - self.people)
        for voter in sorted(self.table.step.people & self.people):
            self.say(voter, MessageKind.VOTE, [0, others])
        return self.move().close()

    def confess(self, *seats):
        """Two moves for one step are evidence against their signer."""
        for seat in seats or self.people:
            pair = tuple(self.sign(seat, MessageKind.MOVE, body) for body in ("this", "that"))
            if self.table.accuse(pair) is AdmitResult.EVIDENCE:
                self.records.append(log.record_of("evidence", pair))
        return self

    def summary(self):
        return summary_of(self.records)
