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
from netcore.net import relay, tcp
from netcore.net.handshakes import (
    GREETING,
    HANDSHAKE_TIMEOUT,
    HANDSHAKE_VERSION,
    Door,
    Pair,
    answer_knock,
)
from netcore.net.invite import public_part
from netcore.net.link import Link
from netcore.net.refusals import Refusal
from netcore.net.streams import BROKEN, Stream, receive_plain, send_plain
from netcore.net.tasks import Tasks
from netcore.rate import Bucket, Rate

MAX_STRANGERS = 64  # connections in mid-handshake; one more drops the busiest source's oldest
MAX_SOURCES = 256  # whose wrong guesses are remembered
GUESSES_A_SOURCE = Rate(per_second=0.2, burst=10)
GUESSES_IN_ALL = Rate(per_second=1, burst=30)  # at this rate, 32 bits last over a century
KNOCKS = Rate(per_second=3, burst=40)  # right or wrong: each costs a key exchange
RELAY_RETRY = 1.0
RELAY_PAUSE = 0.05  # between one guest from the relay and the next

OnPeer = Callable[[Pair, Link], None]


class Gate:
    """Seated players come in by their pair keys, so wrong guesses never lock them out."""

    def __init__(self) -> None:
        self.address: Address | None = None
        self.door: Door | None = None
        self.on_guest: Callable[[Link], Coroutine[Any, Any, None]] | None = None
        self.pairs: dict[bytes, tuple[Pair, OnPeer]] = {}  # of this game, and of any just ended
        self._server: asyncio.Server | None = None
        self._strangers: list[Stream] = []  # oldest first
        self._guesses: dict[str, Bucket] = {}
        self._all_guesses = Bucket(GUESSES_IN_ALL)
        self._knocks = Bucket(KNOCKS)
        self._tasks = Tasks()

    async def listen(self, address: Address) -> None:
        self._server, self.address = await tcp.listen(address, self.answer)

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
                    self.answer(stream)
                    await asyncio.sleep(RELAY_PAUSE)

        self._tasks.spawn(wait())

    def answer(self, stream: Stream) -> None:
        """Take a stream that a listener has accepted."""
        self._tasks.spawn(self.take(stream))

    async def take(self, stream: Stream) -> None:
        """Returns once the handshake has succeeded or failed."""
        self._strangers.append(stream)
        if len(self._strangers) > MAX_STRANGERS:
            busiest = Counter(each.source for each in self._strangers).most_common(1)[0][0]
            oldest = next(each for each in self._strangers if each.source == busiest)
            self._strangers.remove(oldest)
            oldest.abort()
        admitted = False
        try:
            with suppress(*BROKEN):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    admitted = await self._greet(stream)
        finally:
            if stream in self._strangers:
                self._strangers.remove(stream)
            if not admitted:
                stream.close()

    async def close(self) -> None:
        if self._server:
            self._server.close()
        await self._tasks.close()

    async def _greet(self, stream: Stream) -> bool:
        match await receive_plain(stream):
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
                    on_peer(pair, link)
                    return True
                return False
            case ["door", theirs] if self.door:
                return await self._open_door(stream, self.door, theirs)
            case _:
                refusal = Refusal.NO_TABLE
        send_plain(stream, refusal.wire())
        return False

    async def _open_door(self, stream: Stream, door: Door, theirs: Value) -> bool:
        if len(self._guesses) >= MAX_SOURCES:
            del self._guesses[next(iter(self._guesses))]
        own = self._guesses.setdefault(stream.source, Bucket(GUESSES_A_SOURCE))
        buckets = (own, self._all_guesses)
        if not all(bucket.take(time.monotonic()) for bucket in (*buckets, self._knocks)):
            send_plain(stream, Refusal.BUSY.wire())
            return False
        link = await answer_knock(stream, door, theirs)
        for bucket in buckets:
            bucket.refund()
        if self.on_guest:
            self._tasks.spawn(self.on_guest(link))
        else:
            self._tasks.spawn(link.say_goodbye(Refusal.STARTED.wire()))
        return True
