"""Real rooms in memory and in virtual time. Their games are only pretended."""

import heapq
from collections import Counter
from itertools import combinations, count
from random import Random

from netcore.codec import decode, encode
from netcore.crypto.signing import Signer
from netcore.errors import Malformed
from netcore.link.link import MAX_CONTENT
from netcore.room.agenda import Agenda
from netcore.room.chat import ChatLog
from netcore.room.consent import PlayerKind
from netcore.room.ledger import pledge, room_id
from netcore.room.memory import recall, remember
from netcore.room.plan import Plan
from netcore.room.ports import RoomPorts
from netcore.room.room import Room
from netcore.room.statements import Statement, StatementKind
from netcore.room.status import Activity
from netcore.table.charter import PROTOCOL, Charter, Place, SeatKeys
from netcore.table.terms import Terms
from tests.support.summaries import pretended
from tui.present.chat import line_of

DUEL = Terms("terrible", grace=20)
BOO = Terms("boo", {"flip": "boo"}, grace=20)
NAMES = [*["Ada", "Ben", "Cy", "Dot", "Eve", "Fay", "Gus", "Hal"], *(f"Kid{n}" for n in range(12))]
DELAY = 0.02
TICK = 1.0
REDIAL = 4


class Person:
    """One member's machine: its room while it runs, and its disk."""

    def __init__(self, sim, name, player_kind, keys=None, identity=None):
        self.sim, self.name, self.player_kind = sim, name, player_kind
        self.identity = identity or Signer(sim.rng.randbytes(32))
        self.keys = keys or SeatKeys.draw(sim.rng)
        self.key = self.keys.signer.public
        self.room, self.disk, self.due = None, None, None
        self.seat = None  # the charter that it has signed
        self.disk_is_full = False
        self.clock_is_off_by = 0.0  # seconds
        self.saved_games = set()  # that it has played to their end

    def open(self):
        sim = self.sim
        self.chat = ChatLog()
        ports = RoomPorts(lambda: sim.now, self.wall_clock, sim.rng, self, self, self.chat)
        self.room = Room(sim.id, self.keys, self.identity, self.name, self.player_kind, ports)
        if self.disk:
            recall(self.room, map(decode, self.disk))
            if self.room.latest_host == self.key:
                self.room.take_over(again=True)
            self.save()
        self.wake()
        return self

    def wall_clock(self):
        return 1e9 + self.sim.now + self.clock_is_off_by

    def save(self):
        if self.key in self.room.ledger.admitted:
            self.disk = list(map(encode, remember(self.room)))

    def crash(self):
        self.room = self.seat = None
        self.sim.relink()

    def leave(self, **how):
        self.room.leave(**how)
        self.room.work()
        self.save()
        self.sim.at(3 * DELAY, lambda room=self.room: self.room is room and self.crash())

    def wake(self, after=0.0):
        if self.due is None or self.sim.now + after < self.due:
            self.due = due = self.sim.now + after
            self.sim.at(after, self._work, due)

    def _work(self, due):
        if self.due == due:
            self.due = None
            if self.room:
                self.room.work()
                self.wake(max(self.room.deadline() - self.sim.now, 0.001))

    def act(self, action):
        action(self.room)
        self.wake()

    @property
    def notes(self):
        return [line_of(line).text for line in self.chat.lines if not line.name]

    @property
    def scoreboard(self):
        return self.room.scoreboard()

    @property
    def rows(self):
        """The games won, lost and lost by silence, for each name."""
        return {row.name: (row.won, row.lost, row.silent) for row in self.scoreboard.rows}

    @property
    def progress(self):
        """The progress of the series that they follow, or else of the one that they are shown."""
        own = self.room.series
        return self.room.gossip.series.progress(own.followed) or own.shown

    @property
    def standings(self):
        return [(row.name, row.played, row.won) for row in self.progress.standings]

    @property
    def log_index(self):
        return self.room.gossip.log_index

    def hand_in(self, log):
        """Hand in the summary of this player's own log, as a client does."""
        self.sim.logs[log.log_hash] = log
        self.log_index.expect(log.game, name := f"own {log.game.hex()}")
        self.log_index.put_own(log, name)
        self.wake()

    def offer(self, log, to, *, game=None, calling_off=0):
        """Offer any log at all as their own, whatever their client would do."""
        self.sim.logs[log.log_hash] = log
        self.log_index.files[log.log_hash] = "any"
        said = [game or log.game, log.log_hash, int(log.has_result), calling_off]
        statement = self.room.gossip.sign(StatementKind.LOG, said).wire()
        for each in to:
            self.send(each.key, ["logs", [[statement, [0]]]])

    def sign_in_series(self, kind, said):
        """Sign any statement at all in their series, whatever their client would do."""
        self.room.series._sign(self.progress.series, kind, said)
        self.wake()

    # As the room's links and seats

    def send(self, peer, frame):
        self.sim.carry(self, self.sim.people[peer], frame)

    def drop(self, peer):
        self.sim.at(2 * DELAY, self.sim.hang_up, self, self.sim.people[peer])

    def signing(self, seating, proposal):
        self.sim.on_signing(self, proposal)
        self.sim.signatures.update(keys.signer.public for keys in seating.keys.values())
        self.sim.seat_keys.setdefault(proposal.game_id, {}).update(seating.keys)
        self.seat = proposal.charter
        self.save()
        return True

    def saved(self):
        self.disk_is_full or self.save()
        return not self.disk_is_full

    def started(self, signed):
        self.sim.sit(self, signed.charter)

    def failed(self, *, for_good):
        self.seat = None


class RoomSim:
    """One room's members, the network between them, and the clock that they share."""

    def __init__(self, seed=0, plan=None, player_kind=PlayerKind.PERSON):
        self.rng, self.now = Random(seed), 0.0
        self.people, self.links = {}, {}  # by key; a token by pair
        self.cut = set()  # pairs with no route between them
        self.signatures = Counter()  # of charters, by seat key
        self.games, self.results = {}, {}  # who has sat down at each; how it truly ended
        self.logs = {}  # by log hash, in place of files
        self.seat_keys = {}  # by game, and then by seat
        self.dropped = []  # (by whom, whose link) for bad frames
        self.on_signing = lambda person, proposal: None
        self.choose_winner = lambda charter: self.rng.choice([*charter.seats, *charter.seats, None])
        self.spoil = lambda log: log
        self.game_time = lambda: self.rng.uniform(3, 15)
        self._queue, self._order, self._redial = [], count(), {}
        keys = SeatKeys.draw(self.rng)
        self.id = room_id(keys.signer.public)
        self.founder = self._add(player_kind, keys)
        self.founder.room.found(Agenda(1, "Friday", plan or Plan(DUEL)))
        self.at(TICK, self._tick)
        self.run(0.1)

    def at(self, after, action, *arguments):
        heapq.heappush(self._queue, (self.now + after, next(self._order), action, arguments))

    def run(self, seconds, until=lambda: False):
        limit = self.now + seconds
        while not until() and self._queue[0][0] <= limit:
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
        if not until():
            self.now = limit
        return until()

    @property
    def running(self):
        return [person for person in self.people.values() if person.room]

    @property
    def hosts(self):
        return [person for person in self.running if person.room.as_host]

    def join(self, player_kind=PlayerKind.PERSON, host=None, door_guest=False, identity=None):
        """Add a member. Return None if the room is full."""
        host, person = host or self.hosts[0], self._add(player_kind, identity=identity)
        if not host.room.admit(
            person.room.member, person.room.pledge(host.key), door_guest=door_guest
        ):
            del self.people[person.key]
            return None
        self.cut |= {frozenset((person, p)) for p in self.people.values() if self._apart(host, p)}
        self._link(host, person)
        return person

    def gather(self, count, player_kind=PlayerKind.PERSON):
        """Add members until there are `count`, all linked with each other."""
        for _ in range(count - len(self.people)):
            self.join(player_kind)
            self.run(0.2)
        self.run(2 * TICK)
        return list(self.people.values())

    def split(self, *apart):
        rest = [person for person in self.people.values() if person not in apart]
        self.cut |= {frozenset((one, other)) for one in apart for other in rest}
        self.relink()

    def made_up_admission(self, by):
        """Return new keys, and their admission signed by the keys `by`."""
        keys = SeatKeys.draw(self.rng)
        member = keys.member("Sock", Signer(self.rng.randbytes(32)))
        said = [member.wire(), 0, pledge(keys.signer, self.id, by.signer.public, member)]
        return keys, Statement.sign(by.signer, self.id, StatementKind.ADMISSION, 1, said)

    def play_privately(self, people, series_game, winner=0):
        """Have these people sign for and finish a game, whatever their clients would do."""
        members = (SeatKeys.draw(self.rng).member(each.name, each.identity) for each in people)
        places = tuple(Place(member, False, at) for at, member in enumerate(members))
        charter = Charter(PROTOCOL, 1, DUEL, int(1e9 + self.now), places, self.id, series_game)
        log = self.results[charter.game_id] = pretended(charter, winner)
        for person in people:
            person.hand_in(log)

    def _add(self, player_kind, keys=None, identity=None):
        person = Person(self, NAMES[len(self.people)], player_kind, keys, identity)
        self.people[person.key] = person
        return person.open()

    # The network

    def _apart(self, one, other):
        return frozenset((one, other)) in self.cut

    def relink(self):
        for one, other in combinations(self.people.values(), 2):
            pair = frozenset((one, other))
            if not (one.room and other.room) or pair in self.cut:
                self.hang_up(one, other)
            elif pair not in self.links and self.now >= self._redial.get(pair, 0):
                admitted = all(each.key in each.room.ledger.admitted for each in pair)
                admitted and self._link(one, other)

    def _link(self, one, other):
        self.links[frozenset((one, other))] = object()
        for us, them in ((one, other), (other, one)):
            us.act(lambda room, them=them: room.gossip.link(them.key))

    def hang_up(self, one, other):
        if self.links.pop(pair := frozenset((one, other)), None):
            self._redial[pair] = self.now + self.rng.uniform(0, REDIAL)
            for us, them in ((one, other), (other, one)):
                if us.room:
                    us.act(lambda room, them=them: room.gossip.unlink(them.key))

    def carry(self, sender, receiver, frame):
        data, pair = encode(frame), frozenset((sender, receiver))
        assert len(data) <= MAX_CONTENT

        def arrive(token):
            if token and self.links.get(pair) is token:
                try:
                    receiver.act(lambda room: room.receive(sender.key, decode(data)))
                except Malformed:
                    self.dropped.append((receiver, sender))
                    self.hang_up(receiver, sender)

        self.at(DELAY, arrive, self.links.get(pair))

    def _tick(self):
        self.relink()
        for person in self.running:
            self._fetch(person)
        self.at(TICK, self._tick)

    def _fetch(self, person):
        log_index = person.log_index
        while want := log_index.offers.next_want():
            holder, log_hash = self.people[want.holder], want.offer.log_hash
            is_served = holder.room and log_hash in holder.log_index.files
            log = log_index.held(want.offer) or (is_served and self.logs[log_hash])
            if log and log_index.put(want.offer, log):
                log_index.add_file(log_hash, f"fetched {log_hash.hex()}")
            person.wake()

    # Games

    def sit(self, person, charter):
        person.room.consent.sat_down()
        if charter.game_id not in self.games:
            self.at(self.game_time(), self._finish, charter)
        self.games.setdefault(charter.game_id, []).append((person, person.room))
        if charter.game_id in self.results:  # too late
            self.at(1, self._get_up, person, person.room)

    def _finish(self, charter):
        seated = [(p, room) for p, room in self.games[charter.game_id] if p.room is room]
        here = {person.identity.public for person, _ in seated}
        whole = all(place.member.identity in here for place in charter.places)
        log = pretended(charter, self.choose_winner(charter) if whole else None, finished=whole)
        log = self.results[charter.game_id] = self.spoil(log)
        for person, room in seated:
            person.hand_in(log)
            if room.activity is Activity.PLAYING:
                person.act(lambda room: room.go(Activity.RESULT, charter.game_id))
            person.save()
            person.saved_games.add(log.game)
            self.at(self.rng.uniform(0.1, 2), self._get_up, person, room)

    def _get_up(self, person, room):
        if person.room is room and room.activity is not Activity.GONE:
            person.seat = None
            person.act(lambda room: room.go(Activity.IDLE))
