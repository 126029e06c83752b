"""Takes connections from anyone, and passes on only those that complete a handshake."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from netcore.address import Address
from netcore.errors import Malformed
from netcore.net import relay, tcp
from netcore.net.doorman import Doorman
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
from netcore.net.porch import Porch
from netcore.net.refusals import Refusal, Refused
from netcore.net.streams import BROKEN, Stream, receive_plain, send_plain
from netcore.net.tasks import Tasks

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
        self._porch = Porch()
        self._doormen: defaultdict[Door, Doorman] = defaultdict(Doorman)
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

    def answer(self, stream: Stream, door: Door | None = None) -> None:
        """Take a stream that a listener has accepted. One may have a door of its own."""
        self._tasks.spawn(self.take(stream, door))

    async def take(self, stream: Stream, door: Door | None = None) -> None:
        """Returns once the handshake has succeeded or failed."""
        admitted = False
        try:
            with self._porch.holding(stream.source, stream.abort), suppress(*BROKEN):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    admitted = await self._greet(stream, door or self.door)
        except Refused as refused:
            send_plain(stream, refused.refusal.wire())
        finally:
            if not admitted:
                stream.close()

    async def close(self) -> None:
        if self._server:
            self._server.close()
        await self._tasks.close()

    async def _greet(self, stream: Stream, door: Door | None) -> bool:
        match await receive_plain(stream):
            case [greeting, version, *rest] if greeting == GREETING:
                pass
            case _:
                raise Malformed("that is not our protocol")
        match rest:
            case _ if version != HANDSHAKE_VERSION:
                raise Refused(Refusal.VERSION)
            case ["peer", bytes(pair_id), theirs] if pair_id in self.pairs:
                pair, on_peer = self.pairs[pair_id]
                link = await pair.answer(stream, theirs)
                if pair_id in self.pairs:
                    on_peer(pair, link)
                    return True
                return False
            case ["door", theirs] if door:
                self._let_in(await answer_knock(stream, door, self._doormen[door], theirs))
                return True
            case _:
                raise Refused(Refusal.NO_TABLE)

    def _let_in(self, link: Link) -> None:
        if self.on_guest:
            self._tasks.spawn(self.on_guest(link))
        else:
            self._tasks.spawn(link.say_goodbye(Refusal.STARTED.wire()))
