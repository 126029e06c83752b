"""Keeps a link to every other player, directly if it can and through the relay if it must."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from typing import Protocol

from netcore.address import Address
from netcore.codec import Value
from netcore.errors import Problem
from netcore.net import relay
from netcore.net.gate import Gate
from netcore.net.handshakes import HANDSHAKE_TIMEOUT, Pair
from netcore.net.link import BROKEN, Link, Stream
from netcore.net.routes import Routes, read_addresses, write_addresses
from netcore.net.tasks import Tasks
from netcore.rate import Rate

Peer = int  # a person's seat, or a negative number for a spectator

MAX_LINKS_A_PEER = 3  # both sides dial, so two are usual
MAX_WATCHERS = 16
WATCHER_RATE = Rate(per_second=20, burst=40)  # frames; they only ever say how far they are
FIRST_RETRY = 0.1
SLOWEST_RETRY = 2.0
SLOWEST_UPGRADE = 20.0  # looking for a direct link while the relay serves
DIRECT_HEAD_START = 0.3


class Listener(Protocol):
    def linked(self, peer: Peer, up: bool) -> None: ...

    async def received(self, peer: Peer, frame: Value) -> None:
        """Raises Malformed to drop the link. It is not read again until this returns."""

    def rerouted(self, routes: Routes) -> None: ...


class Mesh:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._links: dict[Peer, dict[Link, bool]] = {}  # oldest first; True for a direct one
        self._watcher_ids = count(-1, -1)
        self._dialling, self._serving = Tasks(), Tasks()
        self._gate: Gate | None = None
        self._pair_ids: list[bytes] = []
        self._routes: Routes | None = None

    def connect(self, gate: Gate, routes: Routes, pairs: Mapping[Peer, Pair]) -> None:
        self._gate, self._routes = gate, routes
        self._pair_ids = [pair.id for pair in pairs.values()]
        gate.pairs |= {pair.id: (pair, self._add_player) for pair in pairs.values()}
        for pair in pairs.values():
            self._dialling.spawn(self._dial_directly(pair))
            if routes.relay:
                self._dialling.spawn(self._dial_relay(pair, gate, routes.relay))

    @property
    def routes(self) -> Routes:
        assert self._routes is not None
        return self._routes

    @property
    def has_room(self) -> bool:
        return sum(peer < 0 for peer in self._links) < MAX_WATCHERS

    def add_watcher(self, link: Link) -> None:
        link.slow_down(WATCHER_RATE)
        self._serving.spawn(self.serve(next(self._watcher_ids), link))

    def send(self, peer: Peer, frame: Value) -> None:
        if links := self._links.get(peer):
            link = max(reversed(links), key=links.__getitem__)  # the newest direct one
            match frame:
                case ["clock", *_] if link.protocol == 1:
                    pass  # it would drop the link for a frame that it does not know
                case _:
                    link.send(frame)

    async def serve(self, peer: Peer, link: Link, *, direct: bool = True) -> None:
        """Read a link until it breaks."""
        links = self._links.setdefault(peer, {})
        links[link] = direct
        for other in list(links):
            crowded = len(links) > MAX_LINKS_A_PEER
            if other is not link and (crowded or direct > links[other]):
                del links[other]
                other.abort()
        self._listener.linked(peer, True)
        try:
            with suppress(*BROKEN):
                while True:
                    await self._take(peer, await link.receive())
        finally:
            link.abort()
            if links.pop(link, None) is not None and not links:
                del self._links[peer]
                self._listener.linked(peer, False)

    async def close(self) -> None:
        while self._gate and self._pair_ids:
            del self._gate.pairs[self._pair_ids.pop()]
        await self._dialling.close()
        await asyncio.gather(*(link.finish() for each in self._links.values() for link in each))
        await self._serving.close()

    async def _take(self, peer: Peer, frame: Value) -> None:
        match frame:
            case ["addresses", listed]:
                told = read_addresses(listed)
                if (
                    self._routes
                    and peer >= 0
                    and (new := self._routes.learn(peer, told)) != self._routes
                ):
                    self._routes = new
                    self._listener.rerouted(new)
            case _:
                await self._listener.received(peer, frame)

    def _add_player(self, pair: Pair, link: Link, direct: bool) -> None:
        link.send(["addresses", write_addresses(self.routes.own_addresses())])
        self._serving.spawn(self.serve(pair.them, link, direct=direct))

    async def _dial_directly(self, pair: Pair) -> None:
        pause = FIRST_RETRY
        while True:
            links = self._links.get(pair.them, {})
            if any(links.values()):
                pause = FIRST_RETRY
            else:
                addresses = self.routes.book.get(pair.them, ())
                await asyncio.gather(*(self._try_address(pair, address) for address in addresses))
                pause = min(2 * pause, SLOWEST_UPGRADE if links else SLOWEST_RETRY)
            await asyncio.sleep(pause)

    async def _try_address(self, pair: Pair, address: Address) -> None:
        with suppress(*BROKEN):
            stream = await Stream.connect(address)
            if any(self._links.get(pair.them, {}).values()):
                return stream.abort()  # another address was quicker
            await self._call(pair, stream, direct=True)
        return None

    async def _dial_relay(self, pair: Pair, gate: Gate, address: Address) -> None:
        pause = DIRECT_HEAD_START
        while True:
            await asyncio.sleep(pause)
            pause = DIRECT_HEAD_START
            if pair.them in self._links:
                continue
            try:
                if pair.us < pair.them:
                    stream = await relay.dial(address, pair.relay_token, relay.CALLER)
                    await self._call(pair, stream, direct=False)
                else:
                    await gate.take(await relay.dial(address, pair.relay_token, relay.ANSWERER))
            except BROKEN:
                pause = SLOWEST_RETRY / 2

    async def _call(self, pair: Pair, stream: Stream, *, direct: bool) -> None:
        link = None
        try:
            with suppress(Problem):  # refused: they are not ready for this game yet
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    link = await pair.call(stream)
                self._add_player(pair, link, direct)
        finally:
            if link is None:
                stream.abort()
