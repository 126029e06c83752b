"""The host's side of a lobby: seats guests, then gathers their signatures on a charter."""

import asyncio
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from netcore import catalog
from netcore.address import Address
from netcore.cards.signing import Signer, check_signature, read_signing_key
from netcore.codec import Value, blob, string
from netcore.errors import Malformed
from netcore.games.base import Game
from netcore.games.needs import Seat
from netcore.net.link import Link
from netcore.net.lobby import Lobby, Start
from netcore.net.mesh import Mesh
from netcore.net.online.keys import seat_key_online
from netcore.net.quality import Quality
from netcore.net.refusals import Refusal
from netcore.net.routes import Routes, read_addresses
from netcore.net.streams import BROKEN
from netcore.net.tasks import Tasks
from netcore.record.journal import Seating
from netcore.room.chat import ChatLog
from netcore.room.roster import MAX_WATCHERS, Roster
from netcore.table.charter import PROTOCOL, Charter, Member, Place, SeatKeys, SignedCharter
from netcore.table.terms import Terms

HELLO_TIMEOUT = 5.0
SIGNING_TIMEOUT = 10.0
BOT_NAMES = ("Moth", "Newt", "Wisp", "Grub", "Sprig", "Tuft", "Midge", "Burr")


@dataclass(eq=False, slots=True)
class _Sitter:
    member: Member
    keys: SeatKeys | None = None  # the host's and its bots'
    level: str | None = None  # a bot's
    link: Link | None = None  # a guest's
    by_ssh: bool = False
    addresses: tuple[Address, ...] = ()
    online_key: bytes | None = None
    signature: bytes | None = None


class HostLobby(Lobby):
    """With no door to it, this also seats a game against bots."""

    def __init__(
        self,
        rules: type[Game],
        terms: Terms,
        name: str,
        identity: Signer,
        keys: SeatKeys,
        chat: ChatLog,
        changed: Callable[[], None],
        start_at: int | None,
    ) -> None:
        super().__init__(keys, chat, changed)
        self._rules, self._terms, self._identity = rules, terms, identity
        self._start_at = start_at
        self._sitters = [_Sitter(keys.member(name, identity), keys)]
        self._watchers: set[Link] = set()
        self._wanted = False  # the host has asked to start
        self._charter: Charter | None = None  # while it is out for signing, and after
        self._stirred = asyncio.Event()
        self._goodbyes = Tasks()
        self.roster = self._roster()

    def add_bot(self, level: str) -> None:
        if self._has_room():
            taken = {sitter.member.name.casefold() for sitter in self._sitters}
            name = next(name for name in BOT_NAMES if name.casefold() not in taken)
            keys = SeatKeys.draw(secrets.SystemRandom())
            self._sitters.append(_Sitter(keys.member(name, self._identity), keys, level))
            self._announce()

    def remove(self, index: int) -> None:
        if 0 < index < len(self._sitters) and not self._charter:
            self._unseat(self._sitters[index], Refusal.REMOVED)

    def start(self) -> None:
        self._wanted = len(self._sitters) in self._rules.seat_counts
        self._stirred.set()

    def send(self, frame: Value) -> None:
        for link in self._links():
            link.send(frame)

    def qualities(self) -> Mapping[Seat, Quality]:
        return {seat: s.link.quality for seat, s in enumerate(self._sitters) if s.link}

    async def welcome(self, link: Link, ssh_pass: str) -> None:
        """Serve one guest who knew the words, for as long as they stay."""
        try:
            with suppress(*BROKEN):
                match await asyncio.wait_for(link.receive(), HELLO_TIMEOUT):
                    case _ if not catalog.edition(self._terms.game, link.protocol):
                        await link.say_goodbye(Refusal.VERSION.wire())
                    case ["watch"] | ["return", _, _]:  # the roster tells if they still have a seat
                        await self._serve_watcher(link)
                    case ["join", member, proof, shown, addresses, *more]:
                        by_ssh = secrets.compare_digest(string(shown).encode(), ssh_pass.encode())
                        guest = _Sitter(Member.read(member), link=link, by_ssh=by_ssh)
                        guest.addresses = read_addresses(addresses)
                        guest.online_key = read_signing_key(more[0]) if more else None
                        check_signature(guest.member.seat_key, proof, "guest", link.binding)
                        await self._serve_guest(guest, link)
        finally:
            link.abort()

    async def seating(self) -> Seating:
        """Wait until the game starts and everyone has signed."""
        while True:
            await self._until(lambda: self._wanted or len(self._sitters) == self._start_at)
            self._wanted = False
            if signed := await self._gather_signatures():
                own = [(seat, s.keys, s.level) for seat, s in enumerate(self._sitters) if s.keys]
                levels = {seat: level for seat, _, level in own if level}
                return Seating(signed, {seat: keys for seat, keys, _ in own}, levels)

    def introduce(self, seating: Seating, routes: Routes) -> tuple[Start, Routes]:
        """What the guests need in order to link up, and the host's own routes to them."""
        book = {seat: s.addresses for seat, s in enumerate(self._sitters) if s.link}
        keys = {seat: s.online_key for seat, s in enumerate(self._sitters) if s.online_key}
        if routes.online is not None:
            keys[0] = seat_key_online(seating.keys[0])
        start = Start(seating.signed, {0: routes.own_addresses(), **book}, routes.relay, keys)
        for seat, addresses in book.items():
            routes = routes.learn(seat, addresses)
        return start, replace(routes, online_keys=keys)

    async def close(self, start: Start | None = None) -> None:
        links = self._links()
        seats = {sitter.link: seat for seat, sitter in enumerate(self._sitters)}
        for link in links:
            link.send(_last_word(link, start, seats.get(link)) if start else Refusal.CLOSED.wire())
        self._sitters, self._watchers = self._sitters[:1], set()
        await asyncio.gather(*(link.finish() for link in links))
        await self._goodbyes.close()

    async def _gather_signatures(self) -> SignedCharter | None:
        sitters = list(self._sitters)
        charter = self._charter = self.roster.charter(int(time.time()))
        for sitter in sitters:
            sitter.signature = charter.sign(sitter.keys) if sitter.keys else None
            if sitter.link:
                sitter.link.send(["sign", charter.wire()])
        with suppress(TimeoutError):
            async with asyncio.timeout(SIGNING_TIMEOUT):
                await self._until(lambda: all(s.signature for s in self._sitters))
        signatures = [sitter.signature for sitter in self._sitters if sitter.signature]
        if len(signatures) == len(sitters):
            return SignedCharter(charter, signatures)
        self._charter = None
        for sitter in sitters:
            if not sitter.signature:
                self._unseat(sitter, Refusal.REMOVED)
        return None

    async def _serve_guest(self, guest: _Sitter, link: Link) -> None:
        if self.roster.seat_of(guest.member.seat_key) is not None:
            raise Malformed("that key has a seat already")
        if not self._has_room():
            refusal = Refusal.STARTED if self._charter else Refusal.FULL
            return await link.say_goodbye(refusal.wire())
        self._sitters.append(guest)
        link.on_quality = self.changed
        self._announce()
        try:
            while True:
                frame = await link.receive()
                if guest in self._sitters:
                    self._take(guest, frame)
        finally:
            self._unseat(guest)

    def _take(self, guest: _Sitter, frame: Value) -> None:
        match frame:
            case ["chat", said]:
                self.hear(said, pass_on=True)
            case ["signature", game_id, signature]:
                if self._charter and game_id == self._charter.game_id:
                    seat = [place.member for place in self._charter.places].index(guest.member)
                    guest.signature = self._charter.check(seat, signature)
                    self._stirred.set()
            case _:
                raise Malformed("a frame is of no known kind")

    async def _serve_watcher(self, link: Link) -> None:
        if len(self._watchers) >= MAX_WATCHERS:
            await link.say_goodbye(Refusal.CROWDED.wire())
            return
        self._watchers.add(link)
        self._announce()
        try:
            await link.receive()  # a spectator has nothing to say, so this ends with the link
        finally:
            if link in self._watchers:
                self._watchers.remove(link)
                self._announce()

    def _unseat(self, sitter: _Sitter, refusal: Refusal | None = None) -> None:
        if sitter in self._sitters:
            self._sitters.remove(sitter)
            if sitter.link and refusal:
                sitter.link.send(refusal.wire())
                self._goodbyes.spawn(sitter.link.finish())
            self._announce()

    def _has_room(self) -> bool:
        return not self._charter and len(self._sitters) < self.roster.capacity

    def _links(self) -> list[Link]:
        return [*(sitter.link for sitter in self._sitters if sitter.link), *self._watchers]

    def _roster(self, newest: int = PROTOCOL) -> Roster:
        """The table runs the newest protocol that all its players speak."""
        protocol = min([newest, *(s.link.protocol for s in self._sitters if s.link)])
        rules = catalog.edition(self._terms.game, protocol) or self._rules
        places = tuple(
            Place(s.member, bot=bool(s.level), keeper=0 if s.level or s.by_ssh else seat)
            for seat, s in enumerate(self._sitters)
        )
        capacity = self._start_at or self._rules.seat_counts[-1]
        full = self._start_at is not None
        watchers = len(self._watchers)
        return Roster(rules.version, self._terms, places, capacity, full, watchers, protocol)

    def _announce(self) -> None:
        self.roster = self._roster()
        for link in self._links():  # an old spectator can wait, in case an old player comes
            link.send(["roster", self._roster(link.protocol).wire()])
        self._stirred.set()
        self.changed()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._stirred.clear()
            await self._stirred.wait()


async def welcome_late(link: Link, signed: SignedCharter, mesh: Mesh) -> None:
    """Once the game has begun, only spectators come in, and they learn nobody's address. A guest
    who signed the charter and then missed `start` is sent it again."""
    try:
        match await asyncio.wait_for(link.receive(), HELLO_TIMEOUT):
            case ["watch"] if not mesh.has_room:
                await link.say_goodbye(Refusal.CROWDED.wire())
            case ["watch"] if link.protocol < signed.charter.protocol:
                await link.say_goodbye(Refusal.VERSION.wire())
            case ["watch"]:
                link.send(Start(signed).wire())
                mesh.add_watcher(link)
            case ["return", seat_key, proof]:
                await link.say_goodbye(_start_again(link, signed, mesh.routes, seat_key, proof))
            case _:
                await link.say_goodbye(Refusal.STARTED.wire())
    except BROKEN:
        link.abort()


def _start_again(
    link: Link, signed: SignedCharter, routes: Routes, seat_key: Value, proof: Value
) -> Value:
    seat_keys = [place.member.seat_key for place in signed.charter.places]
    if seat_key not in seat_keys:
        return Start(signed).wire()  # which shows them that this is another game
    check_signature(blob(seat_key), proof, "guest", link.binding)
    book = {0: routes.own_addresses(), **routes.book}
    start = Start(signed, book, routes.relay, routes.online_keys)
    return start.for_seat(seat_keys.index(blob(seat_key))).wire()


def _last_word(link: Link, start: Start, seat: Seat | None) -> Value:
    too_old = link.protocol < start.signed.charter.protocol
    return Refusal.VERSION.wire() if too_old else start.for_seat(seat).wire()
