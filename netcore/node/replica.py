"""One node's copy of the table, and the rule that what it signs is on disk before it is sent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from netcore.codec import Value, encode
from netcore.errors import Malformed
from netcore.formats import log
from netcore.formats.framing import Appender
from netcore.formats.journal import Journal, said_record
from netcore.games.needs import Seat
from netcore.pieces import Pieces
from netcore.table.evidence import Evidence
from netcore.table.messages import MAX_VOTES, Message, MessageKind
from netcore.table.steps import Ballot, Step
from netcore.table.table import AdmitResult

MAX_EARLY = 32  # messages of one seat for steps that we have not reached


class IncompleteJournal(Exception):
    """A message of ours has turned up that the journal lacks, so it may lack others too."""


class ReadableLog(Appender, Protocol):
    """A log that can be read back as well as appended to."""

    def read(self) -> Iterator[Value]:
        """Yield the records so far. Appending goes on after the last that the reader got past."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A message that is yet to be signed. Its `note` is private, and goes only to the journal."""

    kind: MessageKind
    step: Step
    seat: Seat
    body: Value
    note: Value = ()


class Replica:
    """The table, together with the journal of what we have signed and the log of the game."""

    def __init__(
        self, journal: Journal, journal_file: Appender, log_file: ReadableLog, find: log.FindRules
    ) -> None:
        """It is of no use until `restore` has finished."""
        self.seating = journal.seating
        self.signed: list[Message] = []  # all that the local seats have ever signed
        self.signed_ids: set[bytes] = set()
        self.journal_is_incomplete = False  # a peer has shown us a message of ours that it lacks
        self.last_signed = -1  # the latest step in which a local seat has signed
        self.voted: dict[int, Step] = {}  # steps with votes in them
        self.unanswered: set[int] = set()  # of those, the ones with news for the voter
        self.fresh: list[Message] = []  # checked, and not yet passed on
        self._journal_file, self._log_file = journal_file, log_file
        self._notes: dict[tuple[int, Seat], Value] = {}
        self._early: dict[Seat, dict[bytes, Message]] = defaultdict(dict)
        self._unlogged: list[Value] = []
        self._logged_early: set[bytes] = set()  # ids of messages logged before any step held them
        self._votes_cast: Counter[Seat] = Counter()
        for message, note in journal.said:
            self._remember(message, note)
        self._ahead = list(self.signed)  # of the journal's messages, those not yet on our chain
        self.table = log.table_for(self.seating.signed.charter, self._notes, find)

    @property
    def is_behind(self) -> bool:
        """Whether the journal holds a message that is not on our chain, as after a lost log.

        Until none is, the chain may be another branch, and to sign on both would be cheating.
        """
        self._ahead = [message for message in self._ahead if not self.table.on_chain(message)]
        return bool(self._ahead)

    def wants(self, message: Message) -> bool:
        """Return whether a message is news. This is cheap enough to ask before checking it."""
        if message.step > self.table.step.number:
            return message.id not in self._early[message.seat]
        step, vote = self.table.steps[message.step], message.vote
        if (held := step.said.get(message.slot)) and held.id == message.id:
            return False
        if vote and not vote.against:  # it matters only as an answer
            return any(other.against and other.round == vote.round for _, other in step.votes())
        return not (vote and step is not self.table.step and self.has_voted_too_often(message.seat))

    def has_voted_too_often(self, seat: Seat) -> bool:
        """Return whether a seat has cast more votes than an honest one would.

        Each of them could cost us a signed answer.
        """
        return self._votes_cast[seat] > MAX_VOTES

    def has_spoken(self, seat: Seat) -> bool:
        """Return whether a local seat has signed its move for the open step, on any chain."""
        return (self.table.step.number, seat) in self._notes

    def has_signed(self, kind: MessageKind, seat: Seat) -> bool:
        """Return whether a seat has signed such a message on any chain.

        A seat signs only one `done` and one notice in a game.
        """
        return any(message.kind is kind and message.seat == seat for message in self.signed)

    def take(self, message: Message) -> None:
        """Give the table a message whose signature has been checked."""
        if self._is_missing_from_journal(message):
            self.journal_is_incomplete = True
            return
        match self.table.admit(message):
            case AdmitResult.TAKEN:
                self.fresh.append(message)
                if message.kind is MessageKind.DONE:
                    self._unlogged.append(log.record_of("done", [message]))
                elif message.kind is MessageKind.LEAVE:
                    self._log_pending_notices()
                elif message.vote:
                    self._votes_cast[message.seat] += bool(message.vote.against)
                    self.voted[message.step] = self.table.steps[message.step]
                    self.unanswered.add(message.step)
            case AdmitResult.EARLY:
                early = self._early[message.seat]
                if len(early) < MAX_EARLY or message.seat in self.seating.keys:
                    early[message.id] = message
            case AdmitResult.EVIDENCE:
                self._log_evidence()

    def take_evidence(self, evidence: Evidence) -> None:
        if self.table.accuse(evidence) is AdmitResult.EVIDENCE:
            self._log_evidence()

    def sign(self, drafts: Sequence[Draft]) -> list[Message]:
        """Sign and write down messages, ready to send and to `take`. On an OSError none exists."""
        messages = [self._signed(draft) for draft in drafts]
        self.flush(sync=True)  # the steps that these build on
        records = [said_record(m, d.note) for m, d in zip(messages, drafts, strict=True)]
        self._journal_file.append(records, sync=True)
        for message, draft in zip(messages, drafts, strict=True):
            self._remember(message, draft.note)
        return messages

    def close(self, ballot: Ballot | None) -> None:
        step = self.table.close(ballot)
        self._unlogged.append(log.record_of("step", step.record))
        self._log_pending_notices()
        if step.number in self.voted:
            self.unanswered.add(step.number)
        for early in self._early.values():
            for message in [m for m in early.values() if m.step <= self.table.step.number]:
                self.take(early.pop(message.id))

    def log_open_step(self) -> None:
        """Log the open step's messages, to show who has spoken in it and who is leaving."""
        if messages := self._not_yet_logged(self.table.open_messages()):
            self._unlogged.append(log.record_of("open", messages))

    def flush(self, *, sync: bool = False) -> None:
        if self._unlogged or sync:
            self._log_file.append(self._unlogged, sync=sync)
            self._unlogged = []

    def _signed(self, draft: Draft) -> Message:
        signer, step = self.seating.keys[draft.seat].signer, draft.step
        game, body = self.table.charter.game_id, encode(draft.body)
        return Message.sign(signer, draft.kind, game, step.number, step.previous, draft.seat, body)

    def _log_evidence(self) -> None:
        self._unlogged.append(log.record_of("evidence", [*self.table.evidence.values()][-1]))

    def _log_pending_notices(self) -> None:
        notices = self._not_yet_logged(self.table.pending.values())
        self._unlogged += (log.record_of("leave", [notice]) for notice in notices)

    def _not_yet_logged(self, messages: Iterable[Message]) -> list[Message]:
        """Return those of the messages that are not logged yet, and count them as logged."""
        new = [message for message in messages if message.id not in self._logged_early]
        self._logged_early.update(message.id for message in new)
        return new

    def _is_missing_from_journal(self, message: Message) -> bool:
        return message.seat in self.seating.keys and message.id not in self.signed_ids

    def _remember(self, message: Message, note: Value) -> None:
        self.signed.append(message)
        self.signed_ids.add(message.id)
        self.last_signed = max(self.last_signed, message.step)
        if message.kind is MessageKind.MOVE:
            self._notes[message.step, message.seat] = note

    def restore(self) -> Pieces[None]:
        """Follow the log as far as it is sound. The journal and the others supply the rest.

        Raises IncompleteJournal.
        """
        first = log.charter_record(self.seating.signed)
        self._unlogged = [first]
        with suppress(Malformed):
            records = self._log_file.read()
            if encode(next(records, ())) == encode(first):
                self._unlogged = []
                for record in records:
                    tag, messages = log.read_record(self.table.charter, record)
                    if any(map(self._is_missing_from_journal, messages)):
                        raise IncompleteJournal
                    log.apply(self.table, tag, messages)
                    yield
        self._not_yet_logged([*self.table.notices.values(), *self.table.step.said.values()])
        for message in self.signed:
            self.take(message)
            yield
        self.fresh.clear()
