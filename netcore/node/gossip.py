"""Spreads signed messages over whatever links exist, and fills the gaps that links leave.

Any frame may be lost, repeated or late. Flooding is only for speed. What makes nodes agree is that
each keeps sending its peers a head: a frame that says which step it is at and what it holds.
"""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from typing import Protocol

from netcore.codec import Value, at_most, blob, number
from netcore.crypto.hashing import DIGEST_SIZE
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.node.replica import Replica
from netcore.phrases import phrase
from netcore.rate import Bucket, Rate
from netcore.table.messages import ID_SIZE, Message, MessageKind

Peer = int  # a person's seat, or a negative number for a spectator

HEAD_EVERY = 1.0
QUIET_AFTER = 8.0  # seconds without a head; a link can outlive the node behind it
CLOCK_SLACK = 0.5  # a turn clock that is told again, this close to what it was, has not changed
MAX_BATCH_STEPS = 16  # sent for one head
MAX_BATCH_BYTES = 64_000
BATCH_RATE = Rate(per_second=8, burst=8)  # for one peer, however many heads it sends
RECENT_VOTED_STEPS = 2  # closed steps whose votes are still compared


class PeerSender(Protocol):
    """Sends frames to the players and spectators who are linked to us."""

    def send(self, peer: Peer, frame: Value) -> None: ...


@dataclass(slots=True)
class Neighbour:
    """What a linked peer has told us, and when we last wrote to them."""

    step: int = 0
    reaches: frozenset[Seat] = frozenset()
    told: tuple[float, int] = (float("-inf"), -1)  # when we last sent our head, and its step
    batches: Bucket = field(default_factory=lambda: Bucket(BATCH_RATE))
    probed: float = float("-inf")  # when we last sent them the step where our chains part
    clock: tuple[int, float] = (-1, 0.0)  # a step, and when they say that its time runs out


class TableGossip:
    """Exchanges one game's messages with the peers, and knows who is in touch."""

    def __init__(self, replica: Replica, links: PeerSender) -> None:
        self.replica = replica
        self.neighbours: dict[Peer, Neighbour] = {}
        self.needs_nothing: set[Seat] = set()  # people known to need nothing more
        self.notice_is_out = False  # someone who plays on holds our notice of leaving
        self.heard: dict[Seat, float] = {}  # when each person was last known to be awake
        self._through: dict[Seat, Seat] = {}  # who last passed on word of those we have no link to
        self._heard_directly: dict[Peer, float] = {}
        self._links = links
        self._last_state: object = None

    def present(self, now: float) -> set[Seat]:
        """Return the people whom we hear from, directly or through one go-between."""
        players = self._direct(now)
        return set(players).union(*(self.neighbours[peer].reaches for peer in players))

    def cut_off(self, now: float) -> dict[Seat, Seat]:
        """Map each person whom we reached only through someone who has gone to that go-between."""
        here, notices = self.present(now), self.replica.table.notices
        return {
            person: through
            for person, through in self._through.items()
            if person not in here and person not in notices and through not in here
        }

    def depend_on_us(self, now: float) -> list[Seat]:
        """Return those who would lose touch with another player if we went."""
        table = self.replica.table
        others = [p for p in self._direct(now) if p in table.step.people - table.notices.keys()]

        def hears(person: Seat) -> set[Seat]:
            near = self.neighbours[person].reaches.intersection(others)
            return {person}.union(near, *(self.neighbours[peer].reaches for peer in near))

        return [person for person in others if not hears(person).issuperset(others)]

    def turn_ends(self, own: float, choosers: Set[Seat]) -> float:
        """Return when the turn's time runs out, as told by a chooser or by someone who hears one.

        Failing both, it is the earliest, since whoever has just resumed did not see the clock
        start. It is only ever shown, so a false one moves no deadline.
        """
        linked = bool(choosers & self.neighbours.keys())
        told = [
            (0 if peer in choosers else 1 if choosers & n.reaches and not linked else 2, n.clock[1])
            for peer, n in self.neighbours.items()
            if n.clock[0] == self.replica.table.step.number
        ]
        return min([(2, own), *told])[1]

    def moments(self) -> Iterator[float]:
        """Yield the times at which a head falls due, or a peer has been quiet for too long."""
        for peer, neighbour in self.neighbours.items():
            yield neighbour.told[0] + HEAD_EVERY
            yield self._heard_directly.get(peer, float("-inf")) + QUIET_AFTER

    def linked(self, peer: Peer, up: bool) -> None:
        if up:
            self.neighbours[peer] = Neighbour()
        else:
            self.neighbours.pop(peer, None)

    def flood(self, messages: Iterable[Message], source: Peer | None = None) -> None:
        for message in messages:
            author = self.replica.table.charter.person(message.seat)
            for peer in self.neighbours.keys() - {source, author}:
                self._say(peer, message)

    def spread(self, frame: Value, source: Peer | None = None) -> None:
        for peer in self.neighbours.keys() - {source}:
            self._links.send(peer, frame)

    def pass_on(self, source: Peer | None = None) -> None:
        self.flood(self.replica.fresh, source)
        self.replica.fresh.clear()

    def send_heads(self, now: float, turn_ends: float | None) -> None:
        """Send heads: every so often, and at once on news that no message carries."""
        table = self.replica.table
        state = (self._direct(now), len(self.needs_nothing), len(table.evidence))
        news, self._last_state = state != self._last_state, state
        for peer, neighbour in self.neighbours.items():
            if news or now >= neighbour.told[0] + HEAD_EVERY:
                self._send_head(peer, now)
                if turn_ends is not None:
                    left = round(max(0.0, turn_ends - now) * 1000)
                    self._links.send(peer, ["clock", table.step.number, left])

    def receive(self, peer: Peer, frame: Value, now: float) -> Message | None:
        """Take a frame. If it is a line of chat, return that. Raises Malformed."""
        charter = self.replica.table.charter
        if peer not in self.neighbours:
            return None
        seated = peer in self.replica.table.step.people or self.replica.seating.person is None
        match frame:
            case ["head", step, previous, held, reaches, done]:
                hearsay = (_seats(reaches), _seats(done)) if seated else ((), ())
                self._note_people(peer, *hearsay, now)
                self._compare(peer, number(step), blob(previous, DIGEST_SIZE), blob(held), now)
            case ["probe", low, high, middle]:
                self._narrow(peer, number(low), number(high), blob(middle, DIGEST_SIZE), now)
            case ["clock", step, left]:
                if seated:
                    self._note_clock(self.neighbours[peer], number(step), number(left) / 1000, now)
            case ["say" | "evidence", _] if not seated:
                pass  # or whoever was removed could still stop the game with their own evidence
            case ["say", packet]:
                message = Message.parse(packet)
                if message.kind is MessageKind.CHAT:
                    return message.authenticate(charter)
                if self.replica.wants(message):
                    self.replica.take(message.authenticate(charter))
                    self.pass_on(peer)
            case ["evidence", packets]:
                self.replica.take_evidence(at_most(2, lambda p: Message.read(charter, p), packets))
            case _:
                raise Malformed(phrase("a frame is of no known kind"))
        return None

    def _direct(self, now: float) -> list[Seat]:
        lately = (peer for peer, at in self._heard_directly.items() if now < at + QUIET_AFTER)
        return sorted(peer for peer in lately if peer in self.neighbours)

    def _note_people(
        self, peer: Peer, reaches: Iterable[Seat], done: Iterable[Seat], now: float
    ) -> None:
        table = self.replica.table
        if peer >= 0:
            self.heard[peer] = self._heard_directly[peer] = now
            self._through.pop(peer, None)
            distant = set(reaches) - self.neighbours.keys() - {self.replica.seating.person}
            self._through.update(dict.fromkeys(distant & table.step.people, peer))
        self.neighbours[peer].reaches = frozenset(reaches)
        for person in reaches:
            self.heard[person] = max(self.heard.get(person, now - QUIET_AFTER), now - QUIET_AFTER)
        # On hearsay alone, a loser could stop us serving the result to someone who is away.
        self.needs_nothing |= {p for p in done if p == peer or table.evidence or table.step.done(p)}

    def _note_clock(self, neighbour: Neighbour, step: int, left: float, now: float) -> None:
        ends = now + min(left, self.replica.table.charter.terms.turn_clock)
        if step != neighbour.clock[0] or abs(ends - neighbour.clock[1]) > CLOCK_SLACK:
            neighbour.clock = (step, ends)

    def _say(self, peer: Peer, message: Message) -> None:
        self._links.send(peer, ["say", message.wire()])

    def _send_head(self, peer: Peer, now: float) -> None:
        table = self.replica.table
        step = table.step
        messages = (*step.said.values(), *self._notices_and_votes())
        held = b"".join(dict.fromkeys(message.id for message in messages))
        self.neighbours[peer].told = (now, step.number)
        people = [self._direct(now), sorted(self.needs_nothing)]
        self._links.send(peer, ["head", step.number, step.previous, held, *people])
        for evidence in table.evidence.values():  # the game has stopped, so nothing else is sent
            self._links.send(peer, ["evidence", [message.wire() for message in evidence]])

    def _notices_and_votes(self) -> Iterator[Message]:
        """Yield what matters to peers whichever step they are at: notices, and the latest votes."""
        yield from self.replica.table.notices.values()
        for number_ in sorted(self.replica.voted)[-RECENT_VOTED_STEPS:]:
            yield from (message for message, _ in self.replica.voted[number_].votes())

    def _compare(self, peer: Peer, step: int, previous: bytes, held: bytes, now: float) -> None:
        """Compare a peer's head with our chain, and send them what they lack."""
        table, neighbour = self.replica.table, self.neighbours[peer]
        neighbour.step = step
        ids = {held[i : i + ID_SIZE] for i in range(0, len(held), ID_SIZE)}
        if peer in table.step.people - table.notices.keys():
            self.notice_is_out |= self._holds_our_notice(step, ids)
        if step > table.step.number and neighbour.told[1] != table.step.number:
            self._send_head(peer, now)  # ask for the next batch at once
        if not neighbour.batches.take(now):
            return None

        extra = self._notices_and_votes()
        missing = [m for m in extra if m.kind is MessageKind.LEAVE or m.step <= step]
        if step <= table.step.number:
            if table.steps[step].previous != previous:
                return self._probe(peer, 0, step)
            missing += self._batch(step)
        for message in dict.fromkeys(missing):
            if message.id not in ids:
                self._say(peer, message)
        if step < table.step.number - 1:
            self._send_head(peer, now)
        return None

    def _holds_our_notice(self, step: int, ids: Set[bytes]) -> bool:
        """Return whether a peer at this step holds our notice, and the moves we made before it."""
        if self.replica.seating.person not in self.replica.table.notices:
            return False
        due = (
            message
            for message in self.replica.signed
            if message.kind is MessageKind.LEAVE
            or (message.kind is MessageKind.MOVE and message.step >= step)
        )
        return all(message.id in ids for message in due)

    def _batch(self, start: int) -> list[Message]:
        batch: list[Message] = []
        for step in self.replica.table.steps[start : start + MAX_BATCH_STEPS]:
            batch += _in_full(self.replica, step.number)
            if sum(len(message.body) for message in batch) > MAX_BATCH_BYTES:
                break
        return batch

    # Two chains agree before step `low` and differ before step `high`. Each side in turn halves
    # the range. Then they swap the step where they part, which shows who forked it, or a removal.

    def _probe(self, peer: Peer, low: int, high: int) -> None:
        middle = self.replica.table.steps[(low + high) // 2].previous
        self._links.send(peer, ["probe", low, high, middle])

    def _narrow(self, peer: Peer, low: int, high: int, theirs: bytes, now: float) -> None:
        steps, neighbour = self.replica.table.steps, self.neighbours[peer]
        if not low < high < len(steps):
            return
        if high - low > 1:
            middle = (low + high) // 2
            agreed = steps[middle].previous == theirs
            self._probe(peer, *((middle, high) if agreed else (low, middle)))
        elif now >= neighbour.probed + HEAD_EVERY:
            neighbour.probed = now
            for message in [*_in_full(self.replica, low), *steps[-1].dones()]:
                self._say(peer, message)
            self._probe(peer, low, high)


def _in_full(replica: Replica, number_: int) -> list[Message]:
    """Return a step's messages, votes first, so that a late reader sees a removal first."""
    step = replica.table.steps[number_]
    messages = dict.fromkeys([*step.record, *step.said.values()])
    return sorted(messages, key=lambda message: message.kind is not MessageKind.VOTE)


def _seats(value: Value) -> tuple[Seat, ...]:
    return at_most(MAX_SEATS, lambda seat: number(seat, MAX_SEATS), value)
