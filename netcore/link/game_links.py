"""The links of one game: one to every other player, and one to each spectator."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Protocol

from netcore.codec import Value
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import Dialer, DialTarget
from netcore.link.handshakes import SeatHandshake
from netcore.link.link import Channel, Link
from netcore.link.pool import LinkPool
from netcore.link.routes import Routes, read_addresses, write_addresses
from netcore.node.gossip import Peer
from netcore.ports.network import Network
from netcore.rate import Rate
from netcore.room.limits import MAX_WATCHERS
from netcore.room.status import Contact

WATCHER_RATE = Rate(per_second=20, burst=40)  # frames; they only ever say how far they are


class GameListener(Protocol):
    """Takes what arrives on the links of a game."""

    def linked(self, peer: Peer, up: bool) -> None: ...

    async def received(self, peer: Peer, frame: Value) -> None:
        """Take a frame, or raise Malformed to drop the link, which waits until this returns."""

    def rerouted(self, routes: Routes) -> None: ...

    def quality_changed(self) -> None: ...


class GameLinks:
    """One game's links. A player is known by their seat, and a spectator by a negative number.

    `routes` is None where nobody is dialled: against bots, and for a spectator.
    """

    def __init__(
        self, network: Network, acceptor: Acceptor, routes: Routes | None, listener: GameListener
    ) -> None:
        self.pool: LinkPool[Peer] = LinkPool(acceptor, self)
        self._network, self._routes, self._listener = network, routes, listener
        self._watcher_ids = count(-1, -1)

    def dial(self, handshakes: Iterable[SeatHandshake], dialers: Sequence[Dialer]) -> None:
        """Dial the other players and take their calls, until the pool is closed."""
        for handshake in handshakes:
            self.pool.answer(handshake)
            self.pool.dial(handshake.them, self._target(handshake), handshake, dialers)

    @property
    def has_room(self) -> bool:
        return sum(peer < 0 for peer in self.pool.links) < MAX_WATCHERS

    @property
    def strangers(self) -> int:
        """How many spectators came by an invite. A room's members watch through a pipe."""
        return sum(peer < 0 and isinstance(link, Link) for peer, link in self.pool.links.items())

    def add_watcher(self, link: Channel) -> None:
        if self.has_room:
            link.slow_down(WATCHER_RATE)
            self.pool.add(next(self._watcher_ids), link)
        else:
            link.abort()

    async def watch_through(self, player: Peer, link: Channel) -> None:
        """Be a spectator by this link to a player, until it breaks."""
        try:
            if reading := self.pool.add(player, link):
                await asyncio.wait([reading])
        finally:
            link.abort()

    # As the pool's owner

    def linked(self, peer: Peer, link: Channel | None) -> None:
        if link and self._routes and peer >= 0:
            link.send(["addresses", write_addresses(self._routes.own_addresses(self._network))])
        self._listener.linked(peer, link is not None)
        self.quality_changed()

    async def read(self, peer: Peer, link: Channel) -> None:
        while True:
            match await link.receive():
                case ["addresses", listed]:
                    told, old = read_addresses(listed), self._routes
                    if old and peer >= 0 and (new := old.learn(peer, told)) != old:
                        self._routes = new
                        self._listener.rerouted(new)
                case frame if self.pool.links.get(peer) is link:
                    await self._listener.received(peer, frame)

    def quality_changed(self) -> None:
        self._listener.quality_changed()

    def _target(self, handshake: SeatHandshake) -> DialTarget:
        def contact() -> Contact:
            assert self._routes
            return self._routes.contact_for(handshake.them)

        return DialTarget(contact, handshake.relay_token, handshake.us < handshake.them)
