"""Keeps one link to each member of a room who can be reached."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from netcore.address import Address
from netcore.codec import Value, encode
from netcore.crypto.signing import derive
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import HEAD_START, Dialer, Target, call, keep_dialling
from netcore.link.handshakes import HANDSHAKE_TIMEOUT, RoomHandshake
from netcore.link.link import Link
from netcore.link.pipes import Pipe, Pipes
from netcore.link.quality import Quality
from netcore.link.streams import BROKEN, Stream
from netcore.platform.interfaces import allow_many_sockets
from netcore.platform.tcp import TcpStream
from netcore.rate import Bucket, Rate
from netcore.room.limits import MAX_MEMBERS
from netcore.room.statements import Key
from netcore.room.status import Contact
from netcore.table.charter import Member, SeatKeys
from netcore.tasks import Tasks, contained

ROOM_FRAMES = Rate(per_second=60, burst=600)  # a faster member is read more slowly
FRAME_BYTES = 1_000  # so many count as one more frame, for the signatures that they can hold
NEW_LINK_COST = 20  # frames, since each starts the exchange afresh
SAME_MOMENT = 3.0  # seconds within which two links are both sides' dialling, not a return
OVERLAP = 1.0  # for the other side to turn to the link that we have turned to
PATIENCE = 4  # most members of a saved room are not there tonight


class Listener(Protocol):
    def linked(self, peer: Key, up: bool) -> None: ...

    def received(self, peer: Key, frame: Value) -> None:
        """Raises Malformed to drop the link."""

    def asked(self, peer: Key, request: Value, pipe: Pipe) -> None: ...

    def requalified(self) -> None: ...


@dataclass(slots=True)
class _Tie:
    link: Link
    pipes: Pipes
    since: float = field(default_factory=time.monotonic)


class RoomLinks:
    def __init__(
        self, acceptor: Acceptor, keys: SeatKeys, secret: bytes, listener: Listener
    ) -> None:
        self._acceptor, self._keys, self._listener = acceptor, keys, listener
        self._fellowship = RoomHandshake(secret, keys.signer)
        self._ties: dict[Key, _Tie] = {}
        self._allowances: dict[Key, Bucket] = {}  # they outlast a link, or hanging up would pay
        self._dialling: dict[Key, tuple[object, asyncio.Task[None]]] = {}
        self._lost = asyncio.Event()
        self._tasks = Tasks()
        acceptor.peers[self._fellowship.id] = self._answer
        allow_many_sockets()

    def qualities(self) -> Mapping[Key, Quality]:
        return {peer: tie.link.quality for peer, tie in self._ties.items()}

    def send(self, peer: Key, frame: Value) -> None:
        if tie := self._ties.get(peer):
            tie.link.send(frame)

    def drop(self, peer: Key) -> None:
        if tie := self._ties.pop(peer, None):
            tie.pipes.close()
            self._tasks.spawn_contained(tie.link.finish())
            self._lost.set()

    def open_pipe(self, peer: Key, request: Value) -> Pipe:
        """Raises EOFError if there is no link."""
        if not (tie := self._ties.get(peer)):
            raise EOFError("there is no link to that member")
        return tie.pipes.open(request)

    def seek(self, members: Mapping[Member, Contact], dialers: Sequence[Dialer]) -> None:
        """These and no others, from now on. New ways to someone are tried at once."""
        wanted = {
            member.seat_key: (member, contact, dialers) for member, contact in members.items()
        }
        for key, (how, task) in list(self._dialling.items()):
            if wanted.get(key) != how:
                task.cancel()
                del self._dialling[key]
        for key in wanted.keys() - self._dialling.keys():
            if started := self._tasks.spawn(self._seek(*wanted[key])):
                self._dialling[key] = (wanted[key], started)

    async def try_at(self, address: Address) -> Key | None:
        """Where some member is said to be. Gives whoever answered."""
        found = None

        async def shake_hands(stream: Stream) -> None:
            nonlocal found
            found = await self._call(stream)

        with contained(), suppress(*BROKEN):
            await call(await TcpStream.connect(address), shake_hands)
        return found

    def add(self, peer: Key, link: Link) -> None:
        """Both sides keep the same one of two links, so that frames stay in order."""
        old = self._ties.get(peer)
        racing = old and time.monotonic() < old.since + SAME_MOMENT
        beaten = old and racing and (old.link.rank, old.link.binding) > (link.rank, link.binding)
        crowded = not old and len(self._ties) >= 2 * MAX_MEMBERS
        if beaten or crowded or peer == self._keys.signer.public:
            self._tasks.spawn_contained(_close_soon(link))
            return
        tie = self._ties[peer] = _Tie(link, Pipes(link, partial(self._listener.asked, peer)))
        if old:
            old.pipes.close()
            self._tasks.spawn_contained(_close_soon(old.link))
        link.on_quality = self._listener.requalified
        self._listener.linked(peer, True)
        if not self._tasks.spawn_contained(self._serve(peer, tie)):  # the room has closed
            link.abort()

    async def close(self) -> None:
        del self._acceptor.peers[self._fellowship.id]
        self.seek({}, ())
        await asyncio.gather(*(tie.link.finish() for tie in list(self._ties.values())))
        await self._tasks.close()

    async def _serve(self, peer: Key, tie: _Tie) -> None:
        allowance = self._allowances[peer] = self._allowances.pop(peer, Bucket(ROOM_FRAMES))
        if len(self._allowances) > 2 * MAX_MEMBERS:
            del self._allowances[next(iter(self._allowances))]
        cost: float = NEW_LINK_COST
        try:
            with suppress(*BROKEN):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    frame = await tie.link.receive()
                while True:
                    if self._ties.get(peer) is tie and not tie.pipes.take(frame):
                        cost += 1 + len(encode(frame)) / FRAME_BYTES
                        if wait := allowance.delay(time.monotonic(), cost):
                            await asyncio.sleep(wait)
                        if self._ties.get(peer) is tie:
                            self._listener.received(peer, frame)
                        cost = 0
                    frame = await tie.link.receive()
        finally:
            tie.link.abort()
            tie.pipes.close()
            if self._ties.get(peer) is tie:
                del self._ties[peer]
                self._listener.linked(peer, False)
            self._lost.set()

    async def _seek(self, member: Member, contact: Contact, dialers: Sequence[Dialer]) -> None:
        us, them = self._keys.signer.public, member.seat_key

        def rank() -> int:
            return self._ties[them].link.rank if them in self._ties else 0

        token = derive(self._keys.link.agree(member.link_key), "room relay token")
        target = Target(
            lambda: contact, token, us < them, rank, self._call, self._acceptor.take, PATIENCE
        )
        await asyncio.sleep(0 if us < them else HEAD_START)
        await keep_dialling(target, dialers, self._lost)

    async def _call(self, stream: Stream) -> Key:
        peer, link = await self._fellowship.call(stream)
        self.add(peer, link)
        return peer

    async def _answer(self, stream: Stream, theirs: Value) -> None:
        peer, link = await self._fellowship.answer(stream, theirs)
        if self._fellowship.id not in self._acceptor.peers:
            raise EOFError("the room was closed during the handshake")
        self.add(peer, link)


async def _close_soon(link: Link) -> None:
    try:
        await asyncio.sleep(OVERLAP)
    finally:
        link.abort()
