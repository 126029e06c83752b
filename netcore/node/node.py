"""One player's node, with no I/O of its own: it is handed a clock, links, storage and randomness.

Call its methods. After each, and at its `deadline`, call `work` until it has nothing left to do.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from random import Random
from typing import Any

from netcore.bots.base import Bot
from netcore.codec import Value, decode, encode
from netcore.errors import Malformed
from netcore.formats.framing import Appender
from netcore.formats.journal import Journal, routes_record
from netcore.formats.log import FindRules
from netcore.games.needs import Move, Seat
from netcore.node.attendance import Attendance
from netcore.node.chat import ChatFilter, ChatLine, Taunt, chat_wire, read_chat
from netcore.node.ending import SIGNATURE_WAIT, EndReason, EndTracker, Timers
from netcore.node.gossip import Peer, PeerSender, TableGossip
from netcore.node.local_seats import LocalSeats, PlayStyle
from netcore.node.pauses import Pauses
from netcore.node.questions import Decision, Dilemma
from netcore.node.replica import Draft, IncompleteJournal, ReadableLog, Replica
from netcore.node.voting import Voter
from netcore.pieces import Pieces
from netcore.table.messages import Leave, Message, MessageKind
from netcore.table.steps import Step
from netcore.table.table import CLAIM, Table

DISK_RETRY = 1.0
LONGEST_SLEEP = 1.0  # so that a longer gap can be told from sleep
FROZEN_AFTER = 2.0  # seconds between one piece of work and the next: the machine slept or stalled
MAX_REROUTES = 200  # saved in one game, however often a peer claims to have moved


@dataclass(frozen=True, slots=True)
class NodePorts:
    """The clock, randomness, links, files, rules and bots that a `Node` is handed."""

    clock: Callable[[], float]
    rng: Random
    links: PeerSender
    journal_file: Appender
    log_file: ReadableLog
    find_rules: FindRules
    make_bot: Callable[[str], Bot[Any]]  # by level
    hear: Callable[[ChatLine], None]  # given each line of chat, ours too
    # For chat and pause reports; higher than any that this seat has used before.
    first_number: int = 1


def restored(journal: Journal, ports: NodePorts) -> Pieces[Replica]:
    """Take up a game from its journal and its log, a record a piece. Raises IncompleteJournal."""
    replica = Replica(journal, ports.journal_file, ports.log_file, ports.find_rules)
    yield from replica.restore()
    return replica


class Node:
    """Plays one game for one person and their bots: it speaks, votes and closes steps."""

    def __init__(self, replica: Replica, ports: NodePorts, style: PlayStyle) -> None:
        self.ports = ports
        self.person = replica.seating.person
        self._chat = ChatFilter()
        self._reroutes = 0
        self._numbers = count(ports.first_number)
        self._catching_up: Iterator[bool] = iter(())
        self._load(replica, style)

    def _load(self, replica: Replica, style: PlayStyle) -> None:
        ports, person = self.ports, self.person
        self.replica = replica
        self.gossip = TableGossip(self.replica, ports.links)
        self.attendance = Attendance(self.table, self.person, self.gossip.heard, ports.clock())
        self.local_seats = LocalSeats(self.replica, style, ports.make_bot, ports.rng)
        self.pauses = Pauses(self.table, replica.seating, self._numbers.__next__)
        self.voter = None if person is None else Voter(self.replica, self.attendance, person)
        self.paused: frozenset[Seat] = frozenset()  # whose pause holds the table up
        self.dilemma: Dilemma | None = None
        self.disk_error: OSError | None = None
        self.overruled: Step | None = None  # a step that we closed, and the majority did otherwise
        self.over: EndReason | None = None
        self.stopped_in_dilemma = False  # the game stopped while there was a dilemma
        self.given_up = False  # the player has left a game that was already over for them
        self._timers = Timers(ports.clock)
        self._ending = EndTracker(self.gossip, self.attendance, self._timers)
        self._retry_at = 0.0
        self._awake_at = ports.clock()

    @property
    def table(self) -> Table:
        return self.replica.table

    @property
    def settled(self) -> bool:
        """Whether the game is over, and nobody is still waiting for anything that we hold."""
        return self.over is not None and self._ending.is_settled(self.over, self.ports.clock())

    @property
    def lacking(self) -> frozenset[Seat]:
        """Those to whom we still have to serve the end of the game, for the grace time."""
        return self._ending.lacking(self.over)

    @property
    def only_door_guests_remain(self) -> bool:
        """Whether everyone else plays on our machine, so that only our log will last."""
        return self._ending.only_door_guests_remain

    def silent_opponent(self, now: float) -> Seat | None:
        """Return the other of the last two people, if they are away or keep us waiting."""
        playing = self.table.playing
        if len(playing) != 2 or self.person not in playing or self.table.ended:
            return None
        (other,) = playing - {self.person}
        return other if self.attendance.is_silent(other, now) else None

    def turn_ends(self, now: float) -> float | None:
        """Return when the chooser's time runs out.

        Only they know for sure, as they may have resumed.
        """
        if self.local_seats.paused or (self.paused and not self.local_seats.owing()):
            return None
        own = self.local_seats.clock_ends(now)
        if own is None or self.table.play.is_racing or self.local_seats.owing():
            return own
        return self.gossip.turn_ends(own, self.table.owing)

    @property
    def is_final(self) -> bool:
        """Whether resuming could no longer change anything."""
        if self.over is EndReason.RESULT:
            return self.table.finished or not self.table.remaining or self.given_up
        return self.over not in (None, EndReason.STOPPED)

    def deadline(self) -> float:
        """Return when to call `work` again, if no command comes first."""
        now = self._awake_at
        moments = (
            now + LONGEST_SLEEP,
            self._retry_at,
            *self.gossip.moments(),
            *self.attendance.moments(),
            *self.local_seats.moments(now),
            *self.pauses.moments(),
            *(self.voter.moments() if self.voter else ()),
            *self._timers.moments(SIGNATURE_WAIT, self.table.charter.terms.grace),
        )
        return min(moment for moment in moments if moment > now)

    def linked(self, peer: Peer, up: bool) -> None:
        self.gossip.linked(peer, up)
        for reminder in self.pauses.reminders(peer) if up else ():
            self.ports.links.send(peer, reminder)

    def receive(self, peer: Peer, frame: Value) -> None:
        """Take a peer's frame. Raises Malformed, which should close the link and blames nobody."""
        match frame:
            case ["aside", *_]:
                if self.pauses.hear(frame, self.ports.clock()):
                    self.gossip.spread(frame, peer)
            case _ if chat := self.gossip.receive(peer, frame, self.ports.clock()):
                self._hear(chat, peer)

    def hold(self, held: bool) -> None:
        """Hold or release a game against bots, so that its player can read."""
        self.local_seats.hold(held, self.ports.clock())

    def call_pause(self, wanted: bool) -> None:
        self.pauses.call(wanted, self.ports.clock())

    def stand_in(self, wanted: bool) -> None:
        """Let a bot play the player's seat, or take the seat back."""
        self.local_seats.stand_in(wanted, self.ports.clock())
        self.pauses.stand_in(wanted, self.ports.clock())

    def set_window(self, seconds: float) -> None:
        """Change how long this player has to shout."""
        self.local_seats.style = replace(self.local_seats.style, window=seconds)

    def move(self, step: int, move: Move) -> None:
        """Keep the player's move for `work` to send, if the question of that step is still open."""
        self.local_seats.submit(step, move, self.ports.clock())

    def decide(self, decision: Decision) -> None:
        if decision is Decision.WAIT:
            self.attendance.keep_waiting(self.ports.clock())
        elif self.dilemma and decision in self.dilemma.choices:
            if decision is Decision.STOP:
                self.stop()
            elif self.voter:
                self.voter.go_on()

    def stop(self) -> None:
        """Stop playing and keep the seat, unless the game is over already."""
        if not self.table.ended:
            self._end(EndReason.STOPPED)
            with suppress(OSError):  # `work` tries again, and reports it
                self.replica.flush()

    def leave(self) -> None:
        """Send what we owe, then give notice. Raises OSError if the disk will not take it."""
        table = self.table
        if self.person is None or not self.voter:
            return
        while table.claimant == self.person and (self._close() or self._take_part(self._wake())):
            pass  # the others left first
        if self.over or table.ended or self.replica.has_signed(MessageKind.LEAVE, self.person):
            self.given_up = True
            return
        if self.replica.is_behind:
            self.stop()
            return
        self._wake()
        # Once one local seat has spoken in a step, the notice cannot stand in for the others.
        committed = self.replica.last_signed >= table.step.number
        if committed or not table.play.prompt:
            self._speak(self.ports.clock(), hurry=True)
        notice = Leave(max(table.step.number, self.replica.last_signed + 1), self.voter.cast())
        self._send([Draft(MessageKind.LEAVE, table.step, self.person, notice.body())])
        while self._close():
            pass
        self._end(EndReason.LEFT)
        self.replica.flush()

    def work(self) -> bool:
        """Do one thing that is due, and say if there was one. Raises IncompleteJournal."""
        now = self._wake()
        worked = False
        if now >= self._retry_at:
            try:
                worked = self._answer_votes() | (
                    self._close() or next(self._catching_up, False) or self._take_part(now)
                )
                if self._may_end_here(now):
                    self.replica.log_open_step()
                self.replica.flush()
                self.disk_error = None
            except OSError as error:
                self.disk_error, self._retry_at = error, now + DISK_RETRY
        if not worked:
            self._check_for_end(now)
        if not self.over and (report := self.pauses.due(now)):
            self.gossip.spread(report)
        self.gossip.send_heads(now, None if self.person is None else self.turn_ends(now))
        return worked

    def _wake(self) -> float:
        if self.replica.journal_is_incomplete:
            raise IncompleteJournal
        since, now = self._awake_at, self.ports.clock()
        self._awake_at = now
        if now - since > FROZEN_AFTER:
            self.attendance.skip_time(since, now)
            self.local_seats.skip_time(since, now)
            self._timers.skip_time(since, now)
        else:
            for person in self.paused:
                self.attendance.allow_pause(person, now - since)
            if self.local_seats.paused:
                self.local_seats.skip_time(since, now)
        self.paused = self.pauses.running(now)
        self.local_seats.paused = self.person in self.paused
        self.attendance.update(self.gossip.present(now), now)
        return now

    def _may_end_here(self, now: float) -> bool:
        """Return whether our log may get no further than the open step."""
        stuck = self.dilemma or self.silent_opponent(now) is not None
        has_gone = self.over in (EndReason.STOPPED, EndReason.LEFT)
        return self.person is not None and bool(stuck or has_gone)

    def _playing(self) -> bool:
        table = self.table
        gone = self.person not in table.step.people or self.person in table.notices
        return not (gone or self.overruled or self.over is EndReason.STOPPED)

    def _take_part(self, now: float) -> bool:
        if not self.voter or not self._playing() or self.replica.is_behind:
            return False
        if self.table.ended:
            return self._sign_result()
        return not self.table.evidence and (self._speak(now) or self._send(self.voter.vote(now)))

    def _speak(self, now: float, *, hurry: bool = False) -> bool:
        if (claimant := self.table.claimant) in self.local_seats.owing():
            self.replica.log_open_step()  # after a crash, the claim still needs the notices
            return self._send([Draft(MessageKind.MOVE, self.table.step, claimant, CLAIM)])
        drafts = []
        for seat, intent in self.local_seats.due(now, hurry=hurry).items():
            speech = self.table.speech(seat, intent, self.ports.rng)
            drafts.append(Draft(MessageKind.MOVE, self.table.step, seat, speech.body, speech.note))
        return self._send(drafts)

    def _sign_result(self) -> bool:
        table, replica = self.table, self.replica
        unsigned = [s for s in replica.seating.keys if not replica.has_signed(MessageKind.DONE, s)]
        drafts = [Draft(MessageKind.DONE, table.step, s, table.card_keys(s)) for s in unsigned]
        return self._send(drafts)

    def _answer_votes(self) -> bool:
        if not self.replica.unanswered or self.replica.is_behind:
            return False
        closed = [n for n in self.replica.unanswered if n < self.table.step.number]
        for number in closed:
            step = self.table.steps[number]
            if step.is_overruled():
                self.overruled = step
            elif self.voter and self.person not in self.table.notices:
                self._send(self.voter.answers(step))
            self.replica.unanswered.discard(number)
        return bool(closed)

    def catch_up(self, messages: Sequence[Message]) -> None:
        """Keep another's log for `work`, which takes a message at a time before it speaks again."""
        self._catching_up = chain(self._catching_up, self._take_each(messages))

    def _take_each(self, messages: Sequence[Message]) -> Iterator[bool]:
        """As in any frame, the messages of removed seats count for nothing."""
        with suppress(Malformed):
            for message in messages:
                if message.seat in self.table.remaining and self.replica.wants(message):
                    self.replica.take(message.authenticate(self.table.charter))
                    self._close()
                    yield True

    def _close(self) -> bool:
        table = self.table
        if self.overruled or self.over is EndReason.STOPPED:
            return False
        # A minority's vote binds only those who cast it, or one player could end everyone's game.
        # A spectator goes with whoever it is watching through.
        us = self.gossip.neighbours.keys() if self.person is None else {self.person}
        ballots = table.step.ballots()
        binding = (v for v in ballots if v.majority or any(m.seat in us for m in v.votes))
        ballot = next(binding, None)
        if not table.can_close(ballot) or (self.voter and not self.voter.may_close(ballot)):
            return False
        self.replica.close(ballot)
        self._wake()
        self.gossip.pass_on()
        return True

    def _send(self, drafts: Sequence[Draft]) -> bool:
        if not drafts:
            return False
        messages = self.replica.sign(drafts)
        self.gossip.flood(messages)  # first, so that the others check them while we do
        for message in messages:
            self.replica.take(message)
        self.replica.fresh.clear()
        return True

    def save_routes(self, routes: Value) -> None:
        self._reroutes += 1
        if self._reroutes <= MAX_REROUTES:
            with suppress(OSError):  # the old routes will most likely do
                self.ports.journal_file.append([routes_record(routes)], sync=True)

    def say(self, said: str | Taunt) -> None:
        if (seat := self.person) is not None:
            signer, game = self.replica.seating.keys[seat].signer, self.table.charter.game_id
            number, body = next(self._numbers), encode(chat_wire(said))
            self._hear(Message.sign(signer, MessageKind.CHAT, game, number, game, seat, body))

    def _hear(self, chat: Message, source: Peer | None = None) -> None:
        charter = self.table.charter
        line = ChatLine(charter.names[chat.seat], read_chat(decode(chat.body)))
        author = charter.places[charter.person(chat.seat)].member.seat_key
        if self._chat.admits(author, chat.step, self.ports.clock()):
            self.ports.hear(line)
            self.gossip.flood([chat], source)

    def _check_for_end(self, now: float) -> None:
        """See whether the game is over for us, or stuck."""
        table, grace = self.table, self.table.charter.terms.grace
        stuck = self.voter and self._playing() and not (self.over or table.ended or table.evidence)
        cut_off = self.gossip.cut_off(now)
        self.dilemma = self.voter.dilemma(cut_off, now) if self.voter and stuck else None
        self._timers.note("dilemma", bool(self.dilemma), now)
        if self._timers.has_lasted("dilemma", grace) and self.local_seats.style.auto:
            self._end(EndReason.STOPPED)
        overruled, on_disk = bool(self.overruled), not self.disk_error
        if why := self._ending.find(now, overruled=overruled, on_disk=on_disk):
            self._end(why)

    def _end(self, why: EndReason) -> None:
        if self.over is None:
            self.stopped_in_dilemma = self.dilemma is not None
            self.over, self.dilemma = why, None
            if self._may_end_here(self.ports.clock()):
                self.replica.log_open_step()
            self._timers.note("over", True, self.ports.clock())
