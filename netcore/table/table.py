"""The table: one state machine, fed signed messages, for live play, watching and verifying.

It decides what is valid. When to close a step is up to its caller, because a player who has
voted must hold a step open that a reader of the log need not.
"""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import Any

from netcore.codec import Value, decode, encode, exactly
from netcore.crypto.group import G, read_scalar, scalar_bytes, times
from netcore.crypto.hashing import digest
from netcore.crypto.proofs import FalseProof
from netcore.errors import Malformed
from netcore.games.base import Game
from netcore.games.needs import Seat
from netcore.phrases import Phrase, phrase
from netcore.table.charter import Charter
from netcore.table.deal import EncryptedDeal
from netcore.table.dealer import Notes
from netcore.table.events import Reason, Removal
from netcore.table.evidence import Charge, Evidence, conflict
from netcore.table.messages import Message, MessageKind
from netcore.table.play import Play
from netcore.table.rounds import Intent, Speaker, Speech, Violation
from netcore.table.steps import Ballot, Step

CLAIM = "claim"  # the body of the move by which the last seat at a table takes the win
_CLAIM_BODY = encode(CLAIM)


class AdmitResult(Enum):
    """What the table did with a message, or with evidence."""

    TAKEN = auto()
    IGNORED = auto()  # it is a duplicate, a stray, or of no more use
    EARLY = auto()  # it is for a step that has not opened yet
    FOREIGN = auto()  # it is on another chain, which is not evidence against its signer
    EVIDENCE = auto()  # it proves that a seat has cheated, which stops the game


class Table:
    """The chain of steps of one game, and all that its signed messages have shown so far."""

    play_class = Play
    logs_open_step = True

    def __init__(self, charter: Charter, rules: type[Game], notes: Notes) -> None:
        if rules.refuses(len(charter.places)) or rules.refuses_options(charter.terms.options):
            raise Malformed(phrase("its seats or options do not suit the game"))
        if charter.protocol not in rules.protocols:
            raise Malformed(phrase("its rules are not for its protocol"))
        self.charter = charter
        self.play = self.play_class(charter, rules, notes)
        self.steps: list[Step] = []  # the last one is open
        self.heard: dict[Seat, Any] = {}  # the valid moves of the open step
        self.notices: dict[Seat, Message] = {}
        self.removals: list[Removal] = []
        self.charges: list[Charge] = []
        self.evidence: dict[Seat, Evidence] = {}  # one piece a seat is enough; any stops the game
        self.abandoned = False
        self._violations: list[Violation] = []
        self._dones: dict[Seat, Message] = {}  # the first that each seat signed, on any chain
        self._open(charter.game_id)

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def remaining(self) -> tuple[Seat, ...]:
        return self.play.dealer.seats

    @property
    def ended(self) -> bool:
        """Whether the rules have reached an outcome."""
        return self.play.round is None

    @property
    def leaving(self) -> set[Seat]:
        """The people whose notice counts. One from another chain, or for later, may never apply."""
        return {p for p, n in self.notices.items() if self._starts_by(n, self.step.number + 1)}

    @property
    def staying(self) -> frozenset[Seat]:
        """The people who remain and are not `leaving`."""
        return self.step.people - self.leaving

    @property
    def claimant(self) -> Seat | None:
        """The only seat that is not leaving, if just one is. It can end the game by a `CLAIM`."""
        leaving = self.leaving
        seats = [seat for seat in self.remaining if self.charter.person(seat) not in leaving]
        return seats[0] if len(seats) == 1 else None

    @property
    def owing(self) -> frozenset[Seat]:
        """The people whose message the open step lacks."""
        return self.charter.people(self.awaited())

    @property
    def playing(self) -> frozenset[Seat]:
        """The people who stay, and any leaver who owes a move that their notice does not cover."""
        return self.staying | self.owing

    @property
    def debtor(self) -> Seat | None:
        """The one of the last two people who alone owes a valid message, if both have moved."""
        owing = self.owing | self.charter.people(each.seat for each in self._violations)
        playing = self.staying | owing
        stopped = self.evidence or self.abandoned or not self.logs_open_step
        if stopped or len(playing) != 2 or len(owing) != 1:
            return None
        return min(owing) if playing <= self.moved else None

    @property
    def moved(self) -> frozenset[Seat]:
        """The seats that have a move in a closed step."""
        return frozenset(
            m.seat for step in self.steps for m in step.record if m.kind is MessageKind.MOVE
        )

    @property
    def pending(self) -> dict[Seat, Message]:
        """The notices that had no step to take effect in, once the game has an outcome.

        Someone who left in mid-vote may have helped to close that step another way. Were they
        excused, a player who was cut off and those who voted them out could both win.
        """
        return {
            person: notice
            for person, notice in (self.notices.items() if self.ended else ())
            if person in self.step.people
            and self._starts_by(notice, self.step.number)
            and not (notice.leave and any(at >= notice.step for at, _ in notice.leave.voted))
        }

    @property
    def unsigned(self) -> list[Seat]:
        """The people whose `done` is due and has not come, once the game has an outcome."""
        due = self.step.people - self.pending.keys() if self.ended else frozenset()
        return sorted(person for person in due if not self.step.done(person))

    @property
    def finished(self) -> bool:
        """Whether at least half of those who are to sign the outcome have done so."""
        signed = sum(1 for person in self.step.people if self.step.done(person))
        return signed >= max(1, len(self.unsigned))

    @property
    def last_uncharged(self) -> Seat | None:
        """The winner of a game that evidence has stopped, if just one person has no charge."""
        clean = self.step.people - self.charter.people(charge.seat for charge in self.charges)
        return min(clean) if self.evidence and not self.ended and len(clean) == 1 else None

    def awaited(self) -> tuple[Seat, ...]:
        """Return the seats that still owe a message in the open step."""
        return tuple(seat for seat in self.step.speakers if self._contribution(seat) is None)

    def on_chain(self, message: Message) -> bool:
        return (
            message.step < len(self.steps) and self.steps[message.step].previous == message.previous
        )

    def speaker(self, seat: Seat) -> Speaker:
        step = self.step
        return Speaker(
            seat, step.number, encode([self.charter.game_id, step.number, step.previous, seat])
        )

    def speech(self, seat: Seat, intent: Intent | None, rng: Random) -> Speech:
        """Make what a local seat has to say in the open step."""
        assert self.play.round is not None
        return self.play.round.say(self.speaker(seat), intent, rng)

    def card_keys(self, seat: Seat) -> Value:
        """Return the body of a local seat's `done`, which publishes its secret card keys."""
        assert self.ended, "card keys are published at no other time"
        return [scalar_bytes(deal.secrets[seat]) for deal in self._deals_of(seat)]

    def admit(self, message: Message) -> AdmitResult:
        """Take in an authenticated message."""
        if message.kind is MessageKind.CHAT:
            return AdmitResult.IGNORED
        if self._why_stray(message):
            return self.accuse((message,))
        if message.kind is MessageKind.LEAVE:
            return self._admit_notice(message)
        if message.kind is MessageKind.DONE:
            first = self._dones.setdefault(message.seat, message)
            if self.accuse((first, message)) is AdmitResult.EVIDENCE:
                return AdmitResult.EVIDENCE
        if message.step > self.step.number:
            return AdmitResult.EARLY
        if not self.on_chain(message):
            return AdmitResult.FOREIGN
        step = self.steps[message.step]
        person = self.charter.person(message.seat)
        if rival := step.said.get(message.slot):
            return self.accuse((rival, message))
        if person not in step.people or (
            person in step.voted_out and message.kind is MessageKind.MOVE
        ):
            return AdmitResult.IGNORED
        if self._fault(message):
            return self.accuse((message,))
        if (notice := self.notices.get(person)) and conflict(self.charter, notice, message):
            return self.accuse((notice, message))
        step.said[message.slot] = message
        if message.kind is MessageKind.MOVE and step is self.step and not self._is_claim(message):
            self._hear(message)
        elif message.kind is MessageKind.DONE:
            self._unlock(message)
        return AdmitResult.TAKEN

    def accuse(self, evidence: Evidence) -> AdmitResult:
        """Weigh authenticated messages as evidence. Whatever proves nothing new is ignored."""
        match evidence:
            case (first, second):
                charge = conflict(self.charter, first, second)
            case (only,) if what := self._fault(only):
                charge = Charge(only.seat, only.step, what)
            case _:
                charge = None
        if charge is None or charge.seat in self.evidence:
            return AdmitResult.IGNORED
        self.evidence[charge.seat] = evidence
        self.charges.append(charge)
        return AdmitResult.EVIDENCE

    def can_close(self, ballot: Ballot | None = None) -> bool:
        if self.ended or self.evidence:
            return False
        return self.owing <= ballot.against if ballot else bool(self._claim() or not self.owing)

    def open_messages(self) -> list[Message]:
        """Return what a log can keep of the open step: its moves, and who is leaving."""
        if not self.logs_open_step or self.ended or self.evidence:
            return []
        moves = filter(None, map(self.step.move, self.step.speakers))
        return [*moves, *(self.notices[p] for p in sorted(self.leaving & self.step.people))]

    def closing_messages(self, ballot: Ballot | None) -> tuple[Message, ...]:
        """Return the record that the open step would close with: any votes, moves and notices."""
        if ballot is None:
            return tuple(dict.fromkeys(self._contributions(frozenset())))
        notices = [self.notices[p] for p in sorted(ballot.against) if p in self.notices]
        return tuple(dict.fromkeys([*ballot.votes, *self._contributions(ballot.against), *notices]))

    def close(self, ballot: Ballot | None = None) -> Step:
        """Close the open step, removing whoever the ballot is against, and open the next."""
        assert self.can_close(ballot)
        step, person = self.step, self.charter.person
        step.record = self.closing_messages(ballot)
        out = step.voted_out = ballot.against if ballot else frozenset()
        contents = [[message.kind.value, message.content] for message in self._contributions(out)]
        self.abandoned |= ballot is not None and not ballot.majority

        reasons = dict.fromkeys(out, Reason.SILENT)
        notices = (message for message in step.record if message.kind is MessageKind.LEAVE)
        reasons |= {notice.seat: Reason.LEFT for notice in notices if self._proves_leaving(notice)}
        movers = {message.seat for message in step.record if message.kind is MessageKind.MOVE}
        self._conclude(reasons, [each for each in self._violations if each.seat in movers])
        for seat in step.speakers:
            if person(seat) in out:  # passed on, a late move would mislead whoever catches up
                step.said.pop((MessageKind.MOVE, seat, -1), None)
        self._open(digest("step", step.previous, contents, sorted(out)))
        return step

    def _contributions(self, without: frozenset[Seat]) -> list[Message]:
        if not without and (claim := self._claim()):
            return [claim, *(self.notices[p] for p in sorted(self.step.people - {claim.seat}))]
        present = [s for s in self.step.speakers if self.charter.person(s) not in without]
        return [message for seat in present if (message := self._contribution(seat))]

    def _conclude(self, reasons: dict[Seat, Reason], violations: list[Violation]) -> None:
        number, person = self.step.number, self.charter.person
        said = dict(sorted(self.heard.items()))
        if not reasons and not violations:
            try:
                return self.play.advance(number, said)
            except Violation as violation:
                violations = [violation]
        violations.sort(key=lambda each: each.seat)
        self.charges += [Charge(each.seat, number, each.what) for each in violations]
        reasons |= {person(each.seat): Reason.CHEATED for each in violations}
        gone = [seat for seat in self.remaining if person(seat) in reasons]
        removals = [Removal(seat, reasons[person(seat)], number) for seat in gone]
        self.removals += removals
        return self.play.remove(removals, said)

    def _open(self, previous: bytes) -> None:
        speakers = self.play.round.speakers if self.play.round else ()
        people = self.charter.people(self.remaining)
        self.steps.append(Step(len(self.steps), previous, people, speakers))
        self.heard, self._violations = {}, []

    def _contribution(self, seat: Seat) -> Message | None:
        """Return the seat's move in the open step, or the notice that stands in for it."""
        notice = self.notices.get(self.charter.person(seat))
        if notice and self._starts_by(notice, self.step.number):
            return notice
        move = self.step.move(seat)
        return None if move and self._is_claim(move) else move

    def _is_claim(self, move: Message) -> bool:
        return move.body == _CLAIM_BODY

    def _claim(self) -> Message | None:
        """Return a claim in the open step that the others' notices bear out, if there is one."""
        claims = (m for seat in self.step.speakers if (m := self.step.move(seat)))
        return next((m for m in claims if self._is_claim(m) and m.seat == self.claimant), None)

    def _starts_by(self, notice: Message, step: int) -> bool:
        return notice.leave is not None and notice.leave.start <= step and self.on_chain(notice)

    def _proves_leaving(self, notice: Message) -> bool:
        """Return whether a notice in the open step's record shows that its signer chose to go."""
        return notice.seat in self.leaving

    def _hear(self, message: Message) -> None:
        round_, seat = self.play.round, message.seat
        assert round_ is not None
        try:
            self.heard[seat] = round_.hear(self.speaker(seat), decode(message.body))
        except Violation as violation:
            self._violations.append(violation)
        except FalseProof:
            self._violations.append(
                Violation(seat, phrase("sent {subject} with a false proof", subject=round_.subject))
            )
        except Malformed as error:
            self._violations.append(
                Violation(
                    seat,
                    phrase(
                        "sent nonsense in place of {subject}: {why}",
                        subject=round_.subject,
                        why=error.reason,
                    ),
                )
            )

    def _admit_notice(self, notice: Message) -> AdmitResult:
        if rival := self.notices.get(notice.seat):
            return self.accuse((rival, notice))
        for step in self.steps:
            for message in step.said.values():
                if conflict(self.charter, notice, message):
                    return self.accuse((notice, message))
        self.notices[notice.seat] = notice
        return AdmitResult.TAKEN

    def _why_stray(self, message: Message) -> Phrase | None:
        """Return why a message has no place in the game, or None if it has one."""
        seat = message.seat
        by_bot = self.charter.places[seat].bot
        if message.kind is MessageKind.LEAVE:
            return (
                phrase("sent an impossible notice of leaving")
                if by_bot or not message.leave
                else None
            )
        if not (step := self._step_of(message)):
            return None
        match message.kind:
            case MessageKind.MOVE if seat not in step.speakers:
                return phrase("moved out of turn")
            case MessageKind.VOTE:
                vote = message.vote
                if by_bot or not vote or not vote.against <= step.people - {seat}:
                    return phrase("cast an impossible vote")
            case MessageKind.DONE if step.speakers:
                return phrase("signed off a game that was not over")
        return None

    def _fault(self, message: Message) -> Phrase | None:
        """Return why this message by itself is evidence against its signer, if it is."""
        step = self._step_of(message) if message.kind is MessageKind.DONE else None
        false_keys = step and not step.speakers and self._published_keys(message) is None
        return phrase("published false card keys") if false_keys else None

    def _step_of(self, message: Message) -> Step | None:
        """Return a message's step, if it is on the chain and its person was still at the table."""
        step = self.steps[message.step] if self.on_chain(message) else None
        return step if step and self.charter.person(message.seat) in step.people else None

    def _deals_of(self, seat: Seat) -> list[EncryptedDeal]:
        return [deal for deal in self.play.dealer.deals if seat in deal.keys]

    def _published_keys(self, done: Message) -> Sequence[int] | None:
        keys = [deal.keys[done.seat] for deal in self._deals_of(done.seat)]
        try:
            secrets = exactly(len(keys), read_scalar, decode(done.body))
        except Malformed:
            return None
        return secrets if [times(secret, G) for secret in secrets] == keys else None

    def _unlock(self, done: Message) -> None:
        """Take a seat's card keys, and audit each seal that can now be opened."""
        published = {seat for seat in self.remaining if self.step.done(seat)}
        secrets = self._published_keys(done) or ()
        for deal, secret in zip(self._deals_of(done.seat), secrets, strict=True):
            deal.secrets[done.seat] = secret
            for seal in deal.audit(published):
                self.charges.append(
                    Charge(seal.seat, seal.step, phrase("put a false seal on a card"))
                )
