"""What one member knows of the others, and how it passes that on.

A link loses nothing while it is up. So each side notes what the other has, sends only the rest, and
starts afresh with each new link.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from functools import partial
from itertools import islice
from typing import Protocol

from netcore.codec import MAX_ITEMS, Value, at_most, blob
from netcore.crypto.signing import Signer
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.rate import Bucket
from netcore.room.agenda import Agenda
from netcore.room.game_dates import GameDates
from netcore.room.ledger import FACT_ID_SIZE, Ledger, fact_id
from netcore.room.limits import MAX_MEMBERS, MAX_PRESENT, MAX_TABLES, STATEMENTS
from netcore.room.log_index import LogIndex
from netcore.room.neighbour import RoomNeighbour
from netcore.room.series import Entrant
from netcore.room.series_book import SeriesBook
from netcore.room.statements import EPOCH_SIZE, MAX_EPOCHS, Key, Statement, StatementKind
from netcore.room.status import Activity, MemberStatus
from netcore.table.charter import SignedCharter

MAX_CREDENTIALS = 128  # facts that lead from the founder to a member
MAX_IDS = 5_000  # ids of facts that we list as known; any others are sent to us again
MAX_STARTS = 4 * MAX_TABLES


class MemberSender(Protocol):
    """Sends frames to the members who are linked to us."""

    def send(self, peer: Key, frame: Value) -> None: ...

    def drop(self, peer: Key) -> None:
        """Close the link, once what was sent has arrived."""


class RoomGossip:
    """Holds every member's latest statements, signs our own, and spreads them all."""

    def __init__(
        self,
        signer: Signer,
        fingerprint: str,
        ledger: Ledger,
        links: MemberSender,
        on_fact: Callable[[Statement], None],
        wall_clock: Callable[[], float],
    ) -> None:
        self.me, self.ledger = signer.public, ledger
        self.starts: dict[bytes, SignedCharter] = {}  # by game id, oldest first
        dates = GameDates(wall_clock, self.starts)
        self.log_index = LogIndex(ledger, fingerprint, partial(self.sign, StatementKind.LOG), dates)
        self.series = SeriesBook(ledger.room, self.log_index)
        self.blocked: set[str] = set()  # fingerprints
        self.statuses: dict[Key, MemberStatus] = {}
        self.agendas: dict[Key, Agenda] = {}
        self.latest: dict[tuple[StatementKind, Key], Statement] = {}  # the signed form of both
        self.number = EPOCH_SIZE  # of our last statement
        self.wake_at = float("inf")  # when something that had to wait can be sent
        self._signer, self._links, self._on_fact = signer, links, on_fact
        self._neighbours: dict[Key, RoomNeighbour] = {}
        self._rate_limits: defaultdict[Key, Bucket] = defaultdict(lambda: Bucket(STATEMENTS))
        self._released: dict[tuple[StatementKind, Key], Statement] = {}  # those ready to pass on

    # Who is here

    @property
    def linked(self) -> frozenset[Key]:
        return frozenset(key for key, each in self._neighbours.items() if each.heard)

    def present(self) -> list[Key]:
        """Return the members whom we can reach, ourselves included, in order of admission."""
        reached = self.reach(self.me, self.statuses.keys())
        return [key for key in self.ledger.admitted if key in reached]

    def statuses_of(self, keys: Iterable[Key]) -> dict[Key, MemberStatus]:
        return {key: self.statuses[key] for key in keys if key in self.statuses}

    def present_statuses(self) -> dict[Key, MemberStatus]:
        return self.statuses_of(self.present())

    def absent(self, present: Collection[Key]) -> list[Key]:
        """Return the members who may come back. One who was never heard from is left out."""
        regulars = (key for key, entry in self.ledger.members.items() if not entry.door_guest)
        away = (k for k in regulars if k in self.statuses and k not in present and k != self.me)
        return list(islice(away, MAX_MEMBERS))

    def stranded_without(self, gone: Key) -> list[Key]:
        """Return who would be cut off from the rest of those present if this member went."""
        others = [key for key in self.present() if key != gone]
        groups: list[set[Key]] = []
        for key in others:
            if not any(key in group for group in groups):
                groups.append(self.reach(key, others))
        return [key for key in others if key not in max(groups, key=len)]

    def is_blocked(self, key: Key) -> bool:
        return self.ledger.admitted[key].member.fingerprint in self.blocked

    def entrant(self, key: Key, name: str) -> Entrant:
        entry = self.ledger.admitted[key]
        return Entrant(name, key, entry.member.fingerprint, entry.by if entry.door_guest else key)

    def reach(self, start: Key, among: Iterable[Key]) -> set[Key]:
        """Return the members whom `start` can reach by going only through those in `among`."""
        members = self.ledger.members.keys() & among
        allowed = {key for key in members if self.statuses[key].activity is not Activity.GONE}
        reached, edge = {start}, [start]
        while edge:
            near = self._links_of(edge.pop()) & allowed - reached
            reached |= near
            edge += near
        return reached

    def _links_of(self, key: Key) -> Set[Key]:
        """Return whom this member is linked to. Another's link counts only if both ends say so."""
        direct = self.linked
        if key == self.me:
            return direct
        claimed = self.statuses[key].links & self.statuses.keys() - {self.me}
        ties = {other for other in claimed if key in self.statuses[other].links}
        return ties | {self.me} if key in direct else ties

    # Speaking

    @property
    def epoch(self) -> int:
        return self.number // EPOCH_SIZE

    def sign(self, kind: StatementKind, value: Value) -> Statement:
        self.number += 1
        return Statement.sign(self._signer, self.ledger.room, kind, self.number, value)

    def record(self, kind: StatementKind, value: Value) -> bool:
        """Sign a fact and add it to the ledger. Return False if the ledger will not take it."""
        fact = self.sign(kind, value)
        return self.ledger.has_room_for(kind, self.me) and self._add_fact(fact, trusted=True)

    def _add_fact(self, fact: Statement, *, trusted: bool = False) -> bool:
        if added := self.ledger.add(fact, trusted=trusted):
            self._on_fact(fact)
        return added

    def publish(self, said: MemberStatus | Agenda, *, even_if_said: bool = False) -> None:
        """Sign our status or agenda if it has changed, so that `flush` sends it."""
        if isinstance(said, MemberStatus):
            kind, unchanged = StatementKind.STATUS, self.statuses.get(self.me) == said
            self.statuses[self.me] = said
        else:
            kind, unchanged = StatementKind.AGENDA, self.agendas.get(self.me) == said
            self.agendas[self.me] = said
        if even_if_said or not unchanged or self.latest[kind, self.me].epoch < self.epoch:
            self.latest[kind, self.me] = self.sign(kind, said.wire())

    def add_start(self, signed: SignedCharter) -> None:
        self.starts[signed.charter.game_id] = signed
        if len(self.starts) > MAX_STARTS:
            wanted = {status.game for status in self.present_statuses().values()}
            del self.starts[min(self.starts, key=wanted.__contains__)]

    def flood(self, statement: Statement, source: Key | None = None) -> None:
        for peer in self.linked - {source, statement.author}:
            if not self._hears_directly(peer, statement.author):
                self._links.send(peer, ["say", statement.wire()])

    # Links

    def link(self, peer: Key) -> None:
        """Greet a new link. If it replaces an old one, the member stays present throughout."""
        old = self._neighbours.get(peer, RoomNeighbour())
        self._neighbours[peer] = RoomNeighbour(heard=old.heard)
        credentials = self.ledger.credentials(self.me)[-MAX_CREDENTIALS:]
        self._links.send(peer, ["hello", [fact.wire() for fact in credentials]])

    def unlink(self, peer: Key) -> None:
        self._neighbours.pop(peer, None)
        self.log_index.offers.unlinked(peer)

    def receive(self, peer: Key, frame: Value) -> Statement | None:
        """Take a frame. If it is a line of chat, return that unchecked. Raises Malformed."""
        if not (neighbour := self._neighbours.get(peer)):
            return None
        match frame:
            case ["hello", listed]:
                self._greet(peer, at_most(MAX_CREDENTIALS, Statement.parse, listed))
            case _ if not neighbour.greeted:
                raise Malformed(phrase("a member did not say hello"))
            case _ if peer not in self.ledger:
                pass
            case ["have", listed]:
                data = blob(listed)
                ids = (data[at : at + FACT_ID_SIZE] for at in range(0, len(data), FACT_ID_SIZE))
                neighbour.facts, neighbour.ledger_size = set(ids), -1
            case ["facts", listed]:
                for fact in at_most(MAX_ITEMS, Statement.parse, listed):
                    if self._add_fact(fact) and neighbour.facts is not None:
                        neighbour.facts.add(fact_id(fact))
            case ["say", said]:
                if (statement := Statement.parse(said)).kind is StatementKind.CHAT:
                    return statement
                self.take(statement)
                slot = (statement.kind, statement.author)
                if slot in self.latest:
                    neighbour.numbers[slot] = max(statement.number, neighbour.numbers.get(slot, 0))
                neighbour.heard |= slot == (StatementKind.STATUS, peer)
            case ["start", signed]:
                self.add_start(SignedCharter.read(signed))
            case ["series", series, statements]:
                self.series.take(series, statements)
                self.series.prune(self._followed(self.present_statuses().values()))
            case ["logs", offers]:
                self.log_index.offers.take(peer, offers)
            case _:
                raise Malformed(phrase("a frame is of no known kind"))
        return None

    def take(self, statement: Statement, *, trusted: bool = False) -> None:
        """Keep a status or an agenda, if it is its author's latest. Raises Malformed."""
        kind, author = slot = statement.kind, statement.author
        if kind not in (StatementKind.STATUS, StatementKind.AGENDA):
            raise Malformed(phrase("a statement is out of place"))
        known = self.latest.get(slot)
        if author not in self.ledger or (known and statement.number <= known.number):
            return
        if not trusted:
            statement.check(self.ledger.room)
        if author == self.me and not trusted:  # from an epoch that a restored file lacks
            self.number = max(self.number, min(statement.epoch + 1, MAX_EPOCHS - 1) * EPOCH_SIZE)
            return
        if kind is StatementKind.STATUS:
            self.statuses[author] = self._read_status(statement)
        elif not self.ledger.admitted[author].door_guest:
            self.agendas[author] = Agenda.read(statement.value)
        else:
            return
        self.latest[slot] = statement

    def _read_status(self, statement: Statement) -> MemberStatus:
        status = MemberStatus.read(statement.value)
        seats = (status.ready.seat, *status.ready.bots) if status.ready else ()
        identity = self.ledger.admitted[statement.author].member.identity
        if any(seat.identity != identity for seat in seats):
            raise Malformed(phrase("a member offers a seat under another's identity"))
        return status

    def _greet(self, peer: Key, credentials: Iterable[Statement]) -> None:
        """Answer a hello. A stranger's facts are taken only if they make that stranger a member."""
        ledger = self.ledger
        if peer not in ledger and peer in (trial := ledger.trying(credentials)):
            for fact in trial.credentials(peer):
                self._add_fact(fact, trusted=True)
        here, greeted = self.present(), sum(each.greeted for each in self._neighbours.values())
        fits = (peer in here or len(here) < MAX_PRESENT) and greeted < MAX_MEMBERS
        if peer in ledger and peer != self.me and fits:
            self._neighbours[peer].greeted = True
            self._links.send(peer, ["have", b"".join(islice(ledger.facts, MAX_IDS))])
        else:
            self._disconnect(peer)

    def _disconnect(self, peer: Key) -> None:
        """Drop a link, and first show a member who was removed the proof of that."""
        if peer in self.ledger.admitted and peer not in self.ledger:
            removals = self.ledger.removals()[-MAX_CREDENTIALS:]
            self._links.send(peer, ["facts", [fact.wire() for fact in removals]])
        self.unlink(peer)
        self._links.drop(peer)

    # Passing on

    def flush(self, now: float) -> None:
        """Send every linked member what they lack, and drop those who have been removed."""
        self.wake_at = float("inf")
        self._release_statements(now)
        here = self.present_statuses().values()
        games, followed = {status.game for status in here}, self._followed(here)
        for peer, neighbour in list(self._neighbours.items()):
            if peer not in self.ledger and neighbour.greeted:
                self._disconnect(peer)
            elif neighbour.facts is not None:
                for frame in self._unsent(peer, neighbour, games, now):
                    self._links.send(peer, frame)
                for frame in neighbour.unsent_series(self.series, followed):
                    self._links.send(peer, frame)

    def _followed(self, here: Iterable[MemberStatus]) -> set[bytes]:
        """Return the series that these members follow, and those they were carried over from."""
        names = {status.series for status in here}
        return names | {series.id for name in names for series in self.series.lineage(name)}

    def _release_statements(self, now: float) -> None:
        """Clear new statements to be passed on, at a limited rate for each author."""
        for slot, statement in self.latest.items():
            if self._released.get(slot) is not statement:
                if self._rate_limits[statement.author].take(now):
                    self._released[slot] = statement
                else:
                    self.wake_at = now + 1 / STATEMENTS.per_second

    def _unsent(
        self, peer: Key, neighbour: RoomNeighbour, games: Set[bytes], now: float
    ) -> Iterator[Value]:
        yield from neighbour.unsent_facts(self.ledger)
        for slot, statement in self._released.items():
            author, is_new = statement.author, statement.number > neighbour.numbers.get(slot, 0)
            if is_new and author in self.ledger and not self._hears_directly(peer, author):
                neighbour.numbers[slot] = statement.number
                yield ["say", statement.wire()]
        neighbour.starts &= self.starts.keys()
        for game in games & self.starts.keys() - neighbour.starts:
            neighbour.starts.add(game)
            yield ["start", self.starts[game].wire()]
        yield from neighbour.unsent_offers(self.log_index, now)
        if neighbour.log_index_version != self.log_index.version:
            self.wake_at = min(self.wake_at, neighbour.next_batch)

    def _hears_directly(self, peer: Key, author: Key) -> bool:
        if author == self.me or not (author in self.statuses and peer in self.statuses):
            return False
        return peer in self.statuses[author].links and author in self.statuses[peer].links
