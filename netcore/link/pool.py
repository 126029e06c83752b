"""Keeps one link to each peer, by the best dialer that works, for a room or for a game."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Generic, Protocol, TypeVar

from netcore.codec import Value
from netcore.errors import Problem
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import Attempt, Dialer, DialTarget
from netcore.link.handshakes import HANDSHAKE_TIMEOUT, PeerHandshake
from netcore.link.link import Channel
from netcore.link.quality import Quality
from netcore.link.streams import BROKEN
from netcore.ports.network import Rank, Stream
from netcore.room.limits import MAX_MEMBERS
from netcore.tasks import Tasks, contained, loop_time, on_failure

MAX_LINKS = 2 * MAX_MEMBERS
HEAD_START = 0.3  # of each dialer over the next
FIRST_RETRY = 0.2
SLOWEST_UPGRADE = 20.0  # looking for a better link while a worse one serves
SAME_MOMENT = 3.0  # seconds within which two links are both sides' dialling, not a return
OVERLAP = 1.0  # for the other side to turn to the link that we have turned to

P = TypeVar("P")
P_contra = TypeVar("P_contra", contravariant=True)


class PoolOwner(Protocol[P_contra]):
    """Reads the links of a pool, and is told how they change."""

    def linked(self, peer: P_contra, link: Channel | None) -> None:
        """The peer has a new link, perhaps in place of another, or with None has lost theirs."""

    async def read(self, peer: P_contra, link: Channel) -> None:
        """Read a link until it raises one of BROKEN. It may be replaced in the meantime."""

    def quality_changed(self) -> None: ...


class LinkPool(Generic[P]):
    """The links to a set of peers, and the dialling and answering that keep them up."""

    def __init__(self, acceptor: Acceptor, owner: PoolOwner[P], us: P | None = None) -> None:
        """No link is kept to `us`: a copy of our own home can come in by our invite."""
        self.links: dict[P, Channel] = {}
        self._acceptor, self._owner, self._us = acceptor, owner, us
        self._since: dict[P, float] = {}  # when each link was added
        self._answering: list[bytes] = []  # the names of our handshakes
        self._lost = asyncio.Event()  # any link
        self._dialling, self._reading = Tasks(), Tasks()

    def qualities(self) -> dict[P, Quality]:
        return {peer: link.quality for peer, link in self.links.items()}

    def send(self, peer: P, frame: Value) -> None:
        if link := self.links.get(peer):
            link.send(frame)

    def add(self, peer: P, link: Channel) -> asyncio.Task[None] | None:
        """Make it the peer's link unless theirs is better, and return the task that reads it.

        Of two links that are made together, both sides keep the same, so frames stay in order.
        """
        old = self.links.get(peer)
        racing = old and loop_time() < self._since[peer] + SAME_MOMENT
        beaten = old and racing and (old.rank, old.binding) > (link.rank, link.binding)
        if beaten or peer == self._us or (not old and len(self.links) >= MAX_LINKS):
            self._reading.spawn_contained(_close_soon(link))
            return None
        if not (reading := self._reading.spawn_contained(self._read(peer, link))):
            link.abort()  # the pool has closed
            return None
        if old:
            self._reading.spawn_contained(_close_soon(old))
            self._lost.set()  # the new one may be worse
        self.links[peer], self._since[peer] = link, loop_time()
        link.on_quality = self._owner.quality_changed
        self._owner.linked(peer, link)
        return reading

    def drop(self, peer: P) -> None:
        """Close a peer's link once what was sent has arrived, without telling the owner."""
        if link := self._forget(peer):
            self._reading.spawn_contained(link.finish())

    def answer(self, handshake: PeerHandshake[P]) -> None:
        """From now on, add the link of each caller who completes this handshake."""

        async def answer(stream: Stream, theirs: Value) -> None:
            peer, link = await handshake.answer(stream, theirs)
            if not self._answering:
                raise EOFError("the pool was closed during the handshake")
            self.add(peer, link)

        self._acceptor.peers[handshake.name] = answer
        self._answering.append(handshake.name)

    def dial(
        self,
        peer: P,
        target: DialTarget,
        handshake: PeerHandshake[P],
        dialers: Sequence[Dialer],
        delay: float = 0,
    ) -> list[asyncio.Task[None]]:
        """Start each dialer, to run whenever it could better the peer's link, until cancelled."""

        async def keep_dialling(dialer: Dialer, head_start: float) -> None:
            attempt = partial(self._attempt, peer, target, handshake, dialer.rank)
            await asyncio.sleep(delay + head_start)
            pause = FIRST_RETRY
            while True:
                if self._rank(peer) < dialer.rank:
                    await asyncio.gather(*map(attempt, dialer.attempts(target)))
                while self._rank(peer) >= dialer.rank:
                    pause = FIRST_RETRY + head_start
                    self._lost.clear()
                    await self._lost.wait()
                await asyncio.sleep(pause)  # also after a link, or a peer could keep us dialling
                slowest = dialer.slowest_retry * target.patience
                pause = min(2 * pause, SLOWEST_UPGRADE if peer in self.links else slowest)

        jobs = (keep_dialling(each, at * HEAD_START) for at, each in enumerate(dialers))
        return list(filter(None, map(self._dialling.spawn, jobs)))

    async def call(self, stream: Stream, handshake: PeerHandshake[P]) -> P | None:
        """Shake hands, add the link, and return whose it is. Otherwise close the stream."""
        # If we are refused, they are not ready for us yet.
        with suppress(Problem, *BROKEN), on_failure(stream.abort):
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                peer, link = await handshake.call(stream)
            self.add(peer, link)
            return peer
        return None

    async def close(self) -> None:
        while self._answering:
            del self._acceptor.peers[self._answering.pop()]
        await self._dialling.close()
        await asyncio.gather(*(link.finish() for link in self.links.values()))
        await self._reading.close()

    def _rank(self, peer: P) -> int:
        return self.links[peer].rank if peer in self.links else 0

    def _forget(self, peer: P) -> Channel | None:
        self._since.pop(peer, None)
        self._lost.set()
        return self.links.pop(peer, None)

    async def _attempt(
        self, peer: P, target: DialTarget, handshake: PeerHandshake[P], rank: Rank, dial: Attempt
    ) -> None:
        with contained(), suppress(*BROKEN):
            stream = await dial()
            if self._rank(peer) >= rank:  # another attempt was quicker
                stream.abort()
            elif rank is not Rank.RELAYED or target.calls_first:
                await self.call(stream, handshake)
            else:
                await self._acceptor.take(stream)

    async def _read(self, peer: P, link: Channel) -> None:
        try:
            with suppress(*BROKEN):
                await self._owner.read(peer, link)
        finally:
            link.abort()
            if self.links.get(peer) is link:
                self._forget(peer)
                self._owner.linked(peer, None)


async def _close_soon(link: Channel) -> None:
    try:
        await asyncio.sleep(OVERLAP)
    finally:
        link.abort()
