"""Keeps a link to every other player, by the best of its dialers that can reach them."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Protocol

from netcore.codec import Value
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import Dialer, Target, keep_dialling
from netcore.link.handshakes import SeatHandshake
from netcore.link.link import Channel, Link
from netcore.link.quality import Quality
from netcore.link.routes import Routes, read_addresses, write_addresses
from netcore.link.streams import BROKEN, Stream
from netcore.node.gossip import Peer
from netcore.rate import Rate
from netcore.room.limits import MAX_WATCHERS
from netcore.tasks import Tasks

MAX_LINKS_A_PEER = 3  # both sides dial, so two are usual
WATCHER_RATE = Rate(per_second=20, burst=40)  # frames; they only ever say how far they are


class Listener(Protocol):
    def linked(self, peer: Peer, up: bool) -> None: ...

    async def received(self, peer: Peer, frame: Value) -> None:
        """Raises Malformed to drop the link. It is not read again until this returns."""

    def rerouted(self, routes: Routes) -> None: ...

    def requalified(self) -> None:
        """`GameLinks.qualities` may have changed."""


class GameLinks:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._links: dict[Peer, list[Channel]] = {}  # oldest first
        self._lost = asyncio.Event()  # any link
        self._watcher_ids = count(-1, -1)
        self._dialling, self._serving = Tasks(), Tasks()
        self._acceptor: Acceptor | None = None
        self._pair_ids: list[bytes] = []
        self._routes: Routes | None = None

    def connect(
        self,
        acceptor: Acceptor,
        routes: Routes,
        pairs: Iterable[SeatHandshake],
        dialers: Sequence[Dialer],
    ) -> None:
        """The best dialer comes first."""
        self._acceptor, self._routes = acceptor, routes
        for pair in pairs:
            self._pair_ids.append(pair.id)
            acceptor.peers[pair.id] = partial(self._answer, pair)
            self._dialling.spawn(keep_dialling(self._target(pair, acceptor), dialers, self._lost))

    @property
    def routes(self) -> Routes:
        assert self._routes is not None
        return self._routes

    @property
    def has_room(self) -> bool:
        return sum(peer < 0 for peer in self._links) < MAX_WATCHERS

    @property
    def strangers(self) -> int:
        """Spectators who came by the door. A room's members watch through a pipe."""
        return sum(peer < 0 and isinstance(links[0], Link) for peer, links in self._links.items())

    def qualities(self) -> Mapping[Peer, Quality]:
        return {peer: _best(links).quality for peer, links in self._links.items() if peer >= 0}

    def add_watcher(self, link: Channel) -> None:
        link.slow_down(WATCHER_RATE)
        self._serving.spawn_contained(self.serve(next(self._watcher_ids), link))

    def send(self, peer: Peer, frame: Value) -> None:
        if links := self._links.get(peer):
            _best(links).send(frame)

    async def serve(self, peer: Peer, link: Channel) -> None:
        """Read a link until it breaks."""
        links = self._links.setdefault(peer, [])
        links.append(link)
        for other in links[:-1]:
            if len(links) > MAX_LINKS_A_PEER or other.rank < link.rank:
                links.remove(other)
                other.abort()
        self._listener.linked(peer, True)
        link.on_quality = self._listener.requalified
        link.on_quality()
        try:
            with suppress(*BROKEN):
                while True:
                    await self._take(peer, await link.receive())
        finally:
            link.abort()
            if link in links:
                links.remove(link)
                if not links:
                    del self._links[peer]
                    self._listener.linked(peer, False)
            self._lost.set()
            link.on_quality()

    async def close(self) -> None:
        while self._acceptor and self._pair_ids:
            del self._acceptor.peers[self._pair_ids.pop()]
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

    def _target(self, pair: SeatHandshake, acceptor: Acceptor) -> Target:
        async def call(stream: Stream) -> None:
            self._add_player(pair, await pair.call(stream))

        def rank() -> int:
            return max((link.rank for link in self._links.get(pair.them, ())), default=0)

        first = pair.us < pair.them
        return Target(
            lambda: self.routes.to(pair.them), pair.relay_token, first, rank, call, acceptor.take
        )

    async def _answer(self, pair: SeatHandshake, stream: Stream, theirs: Value) -> None:
        link = await pair.answer(stream, theirs)
        if pair.id not in self._pair_ids:
            raise EOFError("the game was closed during the handshake")
        self._add_player(pair, link)

    def _add_player(self, pair: SeatHandshake, link: Link) -> None:
        link.send(["addresses", write_addresses(self.routes.own_addresses())])
        self._serving.spawn_contained(self.serve(pair.them, link))


def _best(links: Sequence[Channel]) -> Channel:
    """The newest of the highest rank."""
    return max(reversed(links), key=lambda link: link.rank)
