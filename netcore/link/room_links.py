"""The links of a room: one to each member who can be reached, with pipes inside it."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from netcore.address import Address
from netcore.codec import Value, encode
from netcore.crypto.signing import derive
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import Dialer, DialTarget
from netcore.link.handshakes import HANDSHAKE_TIMEOUT, RoomHandshake
from netcore.link.link import Channel
from netcore.link.pipes import Pipe, Pipes
from netcore.link.pool import HEAD_START, MAX_LINKS, LinkPool
from netcore.link.streams import BROKEN
from netcore.ports.network import Network
from netcore.rate import Bucket, Rate
from netcore.room.statements import Key
from netcore.room.status import Contact
from netcore.table.charter import Member, SeatKeys
from netcore.tasks import contained, loop_time

ROOM_FRAMES = Rate(per_second=60, burst=600)  # a faster member is read more slowly
FRAME_BYTES = 1_000  # so many count as one more frame, for the signatures that they can hold
NEW_LINK_COST = 20  # frames, since each starts the exchange afresh
PATIENCE = 4  # most members of a saved room are not there tonight


class RoomListener(Protocol):
    """Takes what arrives on the links of a room."""

    def linked(self, peer: Key, up: bool) -> None: ...

    def received(self, peer: Key, frame: Value) -> None:
        """Take a frame, or raise Malformed to drop the link."""

    def asked(self, peer: Key, request: Value, pipe: Pipe) -> None: ...

    def wake(self) -> None:
        """The quality of a link has changed."""


class RoomLinks:
    """Dials the members that it is told to seek, and takes calls from any who has the secret."""

    def __init__(
        self, acceptor: Acceptor, keys: SeatKeys, secret: bytes, listener: RoomListener
    ) -> None:
        self.pool: LinkPool[Key] = LinkPool(acceptor, self, keys.signer.public)
        self._keys, self._listener = keys, listener
        self._handshake = RoomHandshake(secret, keys.signer)
        self._pipes: dict[Key, Pipes] = {}
        self._allowances: dict[Key, Bucket] = {}  # they outlast a link, or hanging up would pay
        self._sought: dict[Key, tuple[object, list[asyncio.Task[None]]]] = {}
        self.pool.answer(self._handshake)

    def send(self, peer: Key, frame: Value) -> None:
        self.pool.send(peer, frame)

    def drop(self, peer: Key) -> None:
        self._close_pipes(peer)
        self.pool.drop(peer)

    def open_pipe(self, peer: Key, request: Value) -> Pipe:
        """Ask a member for something, or raise EOFError if there is no link to them."""
        if peer not in self._pipes:
            raise EOFError("there is no link to that member")
        return self._pipes[peer].open(request)

    def seek(self, members: Mapping[Member, Contact], dialers: Sequence[Dialer]) -> None:
        """Dial these members and no others from now on. A new contact is tried at once."""
        wanted = {each.seat_key: (each, contact, dialers) for each, contact in members.items()}
        for key in [key for key, (how, _) in self._sought.items() if wanted.get(key) != how]:
            for task in self._sought.pop(key)[1]:
                task.cancel()
        for key in wanted.keys() - self._sought.keys():
            self._sought[key] = (wanted[key], self._dial(*wanted[key]))

    async def try_at(self, network: Network, address: Address) -> Key | None:
        """Call an address where some member is said to be, and return whoever answered."""
        with contained(), suppress(*BROKEN):
            return await self.pool.call(await network.connect(address), self._handshake)
        return None

    # As the pool's owner

    def linked(self, peer: Key, link: Channel | None) -> None:
        self._close_pipes(peer)
        if link:
            self._pipes[peer] = Pipes(link, partial(self._listener.asked, peer))
        self._listener.linked(peer, link is not None)

    async def read(self, peer: Key, link: Channel) -> None:
        allowance = self._allowances[peer] = self._allowances.pop(peer, Bucket(ROOM_FRAMES))
        if len(self._allowances) > MAX_LINKS:
            del self._allowances[next(iter(self._allowances))]
        cost: float = NEW_LINK_COST
        async with asyncio.timeout(HANDSHAKE_TIMEOUT):
            frame = await link.receive()
        while True:
            if self.pool.links.get(peer) is link and not self._pipes[peer].take(frame):
                cost += 1 + len(encode(frame)) / FRAME_BYTES
                if wait := allowance.delay(loop_time(), cost):
                    await asyncio.sleep(wait)
                if self.pool.links.get(peer) is link:
                    self._listener.received(peer, frame)
                cost = 0
            frame = await link.receive()

    def quality_changed(self) -> None:
        self._listener.wake()

    def _close_pipes(self, peer: Key) -> None:
        if pipes := self._pipes.pop(peer, None):
            pipes.close()

    def _dial(
        self, member: Member, contact: Contact, dialers: Sequence[Dialer]
    ) -> list[asyncio.Task[None]]:
        first = self._keys.signer.public < member.seat_key
        token = derive(self._keys.link.agree(member.link_key), "room relay token")
        target = DialTarget(lambda: contact, token, first, PATIENCE)
        delay = 0 if first else HEAD_START
        return self.pool.dial(member.seat_key, target, self._handshake, dialers, delay)
