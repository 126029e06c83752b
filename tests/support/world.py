"""Whole tables of real nodes, in memory and in virtual time, on a network that can misbehave."""

import errno
import heapq
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, count
from random import Random

from netcore.codec import decode, encode
from netcore.errors import Malformed
from netcore.formats.journal import Journal, Seating
from netcore.link.link import MAX_CONTENT
from netcore.node.local_seats import PlayStyle
from netcore.node.node import Node, NodePorts, restored
from netcore.node.replica import IncompleteJournal
from netcore.node.spectator import MemoryLog, Spectator
from netcore.pieces import finish
from netcore.table.charter import PROTOCOL
from netcore.table.messages import Message, MessageKind
from tests.support import tiny
from tests.support.tables import make_charter, report_of

TICK = 0.25
MAX_WORK = 1_000  # for one node, at one moment and in one step


class PowerCut(BaseException):
    """Raised to stop a node in the middle of whatever it is doing."""


class Disk:
    """One file. A power cut keeps what was synced, and some of the rest."""

    def __init__(self, rng):
        self.rng = rng
        self.records = []
        self.synced = 0
        self.full = self.cut_next_write = self.ignores_sync = False

    def read(self):
        return map(decode, list(self.records))

    def append(self, records, *, sync):
        if self.full and records:
            raise OSError(errno.ENOSPC, "No space left on device")
        self.records += map(encode, records)
        if self.cut_next_write:
            raise PowerCut
        if sync and not self.ignores_sync:
            self.synced = len(self.records)

    def lose_power(self):
        del self.records[self.rng.randint(self.synced, len(self.records)) :]
        self.synced, self.cut_next_write = len(self.records), False


@dataclass
class NetworkConditions:
    """How the simulated network treats frames."""

    delay: tuple = (0.01, 0.01)  # one way; a wide range reorders frames
    loss: float = 0
    duplication: float = 0


class Wire:
    """One node's links to the others."""

    def __init__(self, world, owner):
        self.world, self.owner = world, owner

    def send(self, peer, frame):
        self.world.carry(self.owner, peer, frame)


class World:
    """One table's nodes, their disks, the network between them, and the clock that they share."""

    def __init__(
        self,
        terms,
        people,
        seed=0,
        *,
        bots=0,
        conditions=None,
        style=None,
        bot=None,
        protocol=PROTOCOL,
        room=None,
    ):
        self.rng = Random(seed)
        self.now = 0.0
        self.conditions = conditions or NetworkConditions()
        self.style = style or PlayStyle(auto="any", pauses=False)
        self.make_bot = bot or (lambda level: tiny.AnyMove(self.rng))
        self.signed, self.keys = make_charter(self.rng, terms, people, bots, protocol, room=room)
        self.people = list(range(people))
        self.journals = {person: Disk(self.rng) for person in self.people}
        self.logs = {person: Disk(self.rng) for person in self.people}
        self.nodes = {}
        self.chat = defaultdict(list)  # what each has heard
        self.asleep = set()  # their links stay up, and what is sent to them is lost
        self.cut = set()  # pairs with no route between them
        self.links = {}  # pair -> a token that changes when the link is remade
        self.sent = {}  # every message that ever left a node, by its place in the game
        self.signed_twice, self._noted = set(), set()
        self._forgers = set()
        self.dropped = []  # (by whom, whose link) for bad frames
        self.after_work = self.on_start = lambda person, node: None
        self.lets_through = lambda sender, receiver: True
        self._queue, self._order = [], count()
        for person in self.people:
            self.start(person)
        self.at(0, self._tick)

    def at(self, when, action, *arguments):
        heapq.heappush(self._queue, (when, next(self._order), action, arguments))

    def run(self, limit=600, until=None):
        """Run until the limit, or until the condition holds (by default, that all have settled)."""
        until = until or (lambda: all(node.settled for node in self.nodes.values()))
        while not until() and self._queue[0][0] <= limit:
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        return self

    def report(self, person):
        """Return what `verify` makes of a person's log."""
        return report_of(self.logs[person].read())

    def start(self, person):
        if person in self.nodes:
            return
        charter = self.signed.charter
        seats = [seat for seat in charter.seats if charter.person(seat) == person]
        levels = {seat: "any" for seat in seats if seat != person}
        journal = Journal(Seating(self.signed, {seat: self.keys[seat] for seat in seats}, levels))
        for record in self.journals[person].read() if seats else ():
            journal.take(record)
        wire, disks = Wire(self, person), (self.journals.get(person), self.logs[person])
        hear = self.chat[person].append
        ports = NodePorts(lambda: self.now, self.rng, wire, *disks, tiny.find, self.make_bot, hear)
        try:
            if seats:
                node = Node(finish(restored(journal, ports)), ports, self.style)
            else:
                node = Spectator(self.signed, ports)
        except IncompleteJournal:
            if person in self._forgers:  # its log holds the evidence against it
                return
            raise
        self.nodes[person] = node
        self.on_start(person, node)
        self._relink()

    def watch(self, watcher=-1):
        self.logs[watcher] = MemoryLog()
        self.start(watcher)

    def crash(self, person):
        if self.nodes.pop(person, None):
            self.journals[person].lose_power()
            self.logs[person].lose_power()
            self._relink()

    def partition(self, group):
        self.cut = {frozenset((a, b)) for a in group for b in self.people if b not in group}
        self._relink()

    def sever(self, *pairs):
        self.cut = set(map(frozenset, pairs))
        self._relink()

    def act(self, person, job):
        """Run a job on a node, then let it do all that is due."""
        if not (node := self.nodes.get(person)) or person in self.asleep:
            return
        try:
            job(node)
            done = Counter()
            while node.work():
                done[node.table.step.number] += 1
                assert done[node.table.step.number] < MAX_WORK, f"{person} never rests"
                self.after_work(person, node)
            self.after_work(person, node)
        except PowerCut:
            self.crash(person)

    def forge(self, seat, kind, step, body, previous=None):
        """Return a message that the seat's own node would not sign."""
        previous = previous or step.previous
        signer, game_id = self.keys[seat].signer, self.signed.charter.game_id
        message = Message.sign(signer, kind, game_id, step.number, previous, seat, encode(body))
        self._forgers.add(person := self.signed.charter.person(seat))
        if node := self.nodes.get(person):
            node.replica.signed_ids.add(message.id)  # or it would stop on meeting it
        return message

    def whisper(self, sender, receiver, message):
        self.carry(sender, receiver, ["say", message.wire()])

    def carry(self, sender, receiver, frame):
        data = encode(frame)
        assert len(data) <= MAX_CONTENT
        if frame[0] == "say" and tuple(frame[1]) not in self._noted:
            self._noted.add(tuple(frame[1]))
            self._note(Message.parse(decode(data)[1]))
        link = self.links.get(frozenset((sender, receiver)))
        if link is None or not self.lets_through(sender, receiver):
            return
        if self.rng.random() < self.conditions.loss:
            return
        for _ in range(1 + (self.rng.random() < self.conditions.duplication)):
            when = self.now + self.rng.uniform(*self.conditions.delay)
            self.at(when, self._deliver, sender, receiver, link, data)

    def _note(self, message):
        if message.kind is not MessageKind.CHAT:
            place = (message.step, message.previous, message.slot)
            if self.sent.setdefault(place, message).id != message.id:
                self.signed_twice.add(message.seat)

    def _deliver(self, sender, receiver, link, data):
        if self.links.get(frozenset((sender, receiver))) == link:
            try:
                self.act(receiver, lambda node: node.receive(sender, decode(data)))
            except Malformed:
                self.dropped.append((receiver, sender))

    def _relink(self):
        pairs = (p for p in combinations(sorted(self.nodes), 2) if p[0] >= 0 or p[1] == 0)
        wanted = [pair for pair in map(frozenset, pairs) if pair not in self.cut]
        for pair in [*self.links, *wanted]:
            up = pair in wanted
            if up == (pair in self.links):
                continue
            if up:
                self.links[pair] = next(self._order)
            else:
                del self.links[pair]
            a, b = sorted(pair)
            for end, other in ((a, b), (b, a)):
                if end in self.nodes:
                    self.nodes[end].linked(other, up)

    def _tick(self):
        for person in list(self.nodes):
            self.act(person, lambda node: None)
        self.at(self.now + TICK, self._tick)
