"""Takes connections from anyone, and passes on only those that complete a handshake."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from netcore.address import Address
from netcore.codec import Value
from netcore.errors import Malformed
from netcore.net import relay
from netcore.net.handshakes import (
    GREETING,
    HANDSHAKE_TIMEOUT,
    HANDSHAKE_VERSION,
    Door,
    Pair,
    answer_knock,
)
from netcore.net.interfaces import bind
from netcore.net.invite import public_part
from netcore.net.link import BROKEN, Link, Stream
from netcore.net.refusals import Refusal
from netcore.net.tasks import Tasks
from netcore.rate import Bucket, Rate

MAX_STRANGERS = 64  # connections in mid-handshake; one more drops the busiest source's oldest
MAX_SOURCES = 256  # whose wrong guesses are remembered
GUESSES_A_SOURCE = Rate(per_second=0.2, burst=10)
GUESSES_IN_ALL = Rate(per_second=1, burst=30)  # at this rate, 32 bits last over a century
KNOCKS = Rate(per_second=3, burst=40)  # right or wrong: each costs a key exchange
RELAY_RETRY = 1.0
RELAY_PAUSE = 0.05  # between one guest from the relay and the next

OnPeer = Callable[[Pair, Link, bool], None]  # True: a direct link


class Gate:
    """Seated players come in by their pair keys, so wrong guesses never lock them out."""

    def __init__(self) -> None:
        self.address: Address | None = None
        self.door: Door | None = None
        self.on_guest: Callable[[Link], Coroutine[Any, Any, None]] | None = None
        self.pairs: dict[bytes, tuple[Pair, OnPeer]] = {}  # of this game, and of any just ended
        self._server: asyncio.Server | None = None
        self._strangers: dict[Stream, str] = {}
        self._guesses: dict[str, Bucket] = {}
        self._all_guesses = Bucket(GUESSES_IN_ALL)
        self._knocks = Bucket(KNOCKS)
        self._tasks = Tasks()

    async def listen(self, address: Address) -> None:
        sock = await asyncio.to_thread(bind, address)
        self.address = Address(*sock.getsockname()[:2])
        self._server = await asyncio.start_server(self._connected, sock=sock)

    def wait_at(self, relay_address: Address, door: Door) -> None:
        """Take guests from a relay as well, however often it restarts."""
        token = relay.lobby_token(public_part(door.keys.signer.public))

        async def wait() -> None:
            while True:
                try:
                    stream = await relay.dial(relay_address, token, relay.ANSWERER)
                except BROKEN:
                    await asyncio.sleep(RELAY_RETRY)
                else:
                    self._tasks.spawn(self.take(stream))
                    await asyncio.sleep(RELAY_PAUSE)

        self._tasks.spawn(wait())

    async def take(self, stream: Stream, source: str | None = None) -> None:
        """Answer a connection: a direct one from `source`, or else one through the relay."""
        self._strangers[stream] = source or "relay"
        if len(self._strangers) > MAX_STRANGERS:
            busiest = Counter(self._strangers.values()).most_common(1)[0][0]
            oldest = next(s for s, origin in self._strangers.items() if origin == busiest)
            del self._strangers[oldest]
            oldest.abort()
        admitted = False
        try:
            with suppress(*BROKEN):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    admitted = await self._greet(stream, source)
        finally:
            self._strangers.pop(stream, None)
            if not admitted:
                stream.writer.close()

    async def close(self) -> None:
        if self._server:
            self._server.close()
        await self._tasks.close()

    def _connected(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        source = (writer.get_extra_info("peername") or ["gone"])[0]
        self._tasks.spawn(self.take(Stream(reader, writer), source))

    async def _greet(self, stream: Stream, source: str | None) -> bool:
        match await stream.receive():
            case [greeting, version, *rest] if greeting == GREETING:
                pass
            case _:
                raise Malformed("that is not our protocol")
        match rest:
            case _ if version != HANDSHAKE_VERSION:
                refusal = Refusal.VERSION
            case ["peer", bytes(pair_id), theirs] if pair_id in self.pairs:
                pair, on_peer = self.pairs[pair_id]
                link = await pair.answer(stream, theirs)
                if pair_id in self.pairs:
                    on_peer(pair, link, source is not None)
                    return True
                return False
            case ["door", theirs] if self.door:
                return await self._open_door(stream, self.door, theirs, source or "relay")
            case _:
                refusal = Refusal.NO_TABLE
        stream.send(refusal.wire())
        return False

    async def _open_door(self, stream: Stream, door: Door, theirs: Value, source: str) -> bool:
        if len(self._guesses) >= MAX_SOURCES:
            del self._guesses[next(iter(self._guesses))]
        buckets = (self._guesses.setdefault(source, Bucket(GUESSES_A_SOURCE)), self._all_guesses)
        if not all(bucket.take(time.monotonic()) for bucket in (*buckets, self._knocks)):
            stream.send(Refusal.BUSY.wire())
            return False
        link = await answer_knock(stream, door, theirs)
        for bucket in buckets:
            bucket.refund()
        if self.on_guest:
            self._tasks.spawn(self.on_guest(link))
        else:
            self._tasks.spawn(link.say_goodbye(Refusal.STARTED.wire()))
        return True
