"""Charters for tests, and a table played from one place by someone who holds every key."""

import io
from random import Random

from netcore.codec import encode
from netcore.crypto.signing import Signer
from netcore.formats import log
from netcore.formats.framing import LOG_MAGIC, frame, preamble
from netcore.formats.verify import read_stream
from netcore.pieces import finish
from netcore.table.charter import PROTOCOL, Charter, Place, SeatKeys, SignedCharter
from netcore.table.messages import Message, MessageKind
from netcore.table.rounds import Intent
from netcore.table.table import AdmitResult
from netcore.table.terms import Terms
from tests.support import tiny

NAMES = ("Ada", "Ben", "Cy", "Dot", "Eve", "Flo")
STARTED = 1_790_000_000


def make_charter(rng, terms, people, bots=0, protocol=PROTOCOL, names=NAMES, room=None):
    """The signed charter and each seat's keys. Bots come last, and belong to seat 0."""
    identities = [Signer(rng.randbytes(32)) for _ in range(people)]
    keys = [SeatKeys.draw(rng) for _ in range(people + bots)]
    places = []
    for seat, seat_keys in enumerate(keys):
        keeper = seat if seat < people else 0
        places.append(
            Place(seat_keys.member(names[seat], identities[keeper]), seat >= people, keeper)
        )
    rules = tiny.edition(terms.game, protocol)
    charter = Charter(protocol, rules.version, terms, STARTED, tuple(places), room)
    return SignedCharter(charter, [charter.sign(each) for each in keys]), keys


def log_bytes(records):
    records = list(records)
    match records:
        case [["charter", [[1 | 2 as version, *_], _]], *_]:
            pass
        case _:
            version = PROTOCOL
    return preamble(LOG_MAGIC, version) + b"".join(map(frame, records))


def unplayed_log(seed):
    """Of a duel that ends before its first step, and so is quick to verify."""
    signed, _ = make_charter(Random(seed), Terms("terrible"), 2)
    return log_bytes([log.charter_record(signed)])


def read_bytes(data):
    return finish(read_stream(io.BytesIO(data), find=tiny.find))


def report_of(records):
    return read_bytes(log_bytes(records)).report


class Solitaire:
    def __init__(self, terms, people, seed=0, bot=None, protocol=PROTOCOL, names=NAMES):
        self.rng = Random(seed)
        self.signed, self.keys = make_charter(self.rng, terms, people, 0, protocol, names)
        self.notes = {}
        self.table = log.table_for(self.signed.charter, self.notes, tiny.find)
        self.records = [log.charter_record(self.signed)]
        self.bot = bot or tiny.AnyMove(self.rng)
        self.moves = []  # (seat, move), in the order made

    def view(self, seat):
        return self.table.play.view(seat, self.table.step.number)

    def sign(self, seat, body, kind=MessageKind.MOVE, step=None):
        step, game_id = step or self.table.step, self.signed.charter.game_id
        signer = self.keys[seat].signer
        return Message.sign(signer, kind, game_id, step.number, step.previous, seat, encode(body))

    def honest(self, seat):
        intent = None
        if self.table.play.round.prompt:
            intent = Intent(self.bot.choose(self.view(seat)))
            self.moves.append((seat, intent.move))
        speech = self.table.speech(seat, intent, self.rng)
        self.notes[self.table.step.number, seat] = speech.note
        return self.sign(seat, speech.body)

    def step(self, ballot=None):
        for seat in self.table.awaited():
            if not (ballot and seat in ballot.against):
                assert self.table.admit(self.honest(seat)) is AdmitResult.TAKEN
        self.records.append(log.record_of("step", self.table.close(ballot).record))

    def remove(self, *seats):
        """The others vote them out of the open step."""
        for voter in self.table.step.people - set(seats):
            self.table.admit(self.sign(voter, [0, sorted(seats)], MessageKind.VOTE))
        self.step(*self.table.step.ballots())

    def until(self, condition):
        while not condition(self.table):
            self.step()
        return self

    def finish(self, signers=None):
        self.until(lambda table: table.ended)
        for seat in self.table.remaining if signers is None else signers:
            done = self.sign(seat, self.table.card_keys(seat), MessageKind.DONE)
            assert self.table.admit(done) is AdmitResult.TAKEN
            self.records.append(log.record_of("done", [done]))
        return self

    def report(self):
        return report_of(self.records)
