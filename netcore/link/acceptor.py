"""Takes connections from anyone, and passes on only those that complete a handshake."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from netcore.address import Address
from netcore.codec import Value
from netcore.errors import Malformed
from netcore.link import relay
from netcore.link.guess_limiter import GuessLimiter
from netcore.link.handshakes import GREETING, HANDSHAKE_TIMEOUT, answer_knock
from netcore.link.invite import public_part
from netcore.link.invite_key import InviteKey
from netcore.link.link import Link
from netcore.link.pending import PendingConnections
from netcore.link.refusals import Refusal, Refused
from netcore.link.streams import BROKEN, Stream, receive_plain, send_plain
from netcore.platform import tcp_listener
from netcore.table.charter import PROTOCOL
from netcore.tasks import Tasks

RELAY_RETRY = 1.0
RELAY_PAUSE = 0.05  # between one guest from the relay and the next

Answer = Callable[[Stream, Value], Awaitable[None]]  # a handshake, given its first message
Welcome = Callable[[Link], Coroutine[Any, Any, None]]


class Acceptor:
    """Players and members come in by keys of their own, so wrong guesses never lock them out."""

    def __init__(self) -> None:
        self.address: Address | None = None
        self.door: InviteKey | None = None
        self.welcomes: dict[str, Welcome] = {}  # for those who knew the words, by their purpose
        self.peers: dict[bytes, Answer] = {}  # by the id that a caller names
        self.on_other_version: Callable[[], None] = lambda: None  # of a player or a member
        self._porch = PendingConnections()
        self._doormen: defaultdict[bool, GuessLimiter] = defaultdict(
            GuessLimiter
        )  # new words reset no limit
        self._tasks = Tasks()

    async def listen(self, address: Address) -> None:
        self.address = await tcp_listener.listen(address, self.answer, self._tasks)

    async def wait_at(self, relay_address: Address, door: InviteKey) -> None:
        """Take guests from a relay as well, however often it restarts, until cancelled."""
        token = relay.lobby_token(public_part(door.signer.public))
        while True:
            try:
                stream = await relay.dial(relay_address, token, relay.ANSWERER)
            except BROKEN:
                await asyncio.sleep(RELAY_RETRY)
            else:
                self.answer(stream)
                await asyncio.sleep(RELAY_PAUSE)

    def answer(self, stream: Stream, door: InviteKey | None = None) -> None:
        """Take a stream that a listener has accepted. One may have a door of its own."""
        self._tasks.spawn_contained(self.take(stream, door))

    async def take(self, stream: Stream, door: InviteKey | None = None) -> None:
        """Returns once the handshake has succeeded or failed."""
        admitted = False
        try:
            with self._porch.holding(stream.source, stream.abort), suppress(*BROKEN):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    await self._greet(stream, door or self.door)
                admitted = True
        except Refused as refused:
            send_plain(stream, refused.refusal.wire())
        finally:
            if not admitted:
                stream.close()

    async def close(self) -> None:
        await self._tasks.close()

    async def _greet(self, stream: Stream, door: InviteKey | None) -> None:
        match await receive_plain(stream):
            case [greeting, version, *rest] if greeting == GREETING:
                pass
            case _:
                raise Malformed("that is not our protocol")
        match rest:
            case ["peer", bytes(name), _] if version != PROTOCOL and name in self.peers:
                self.on_other_version()
                raise Refused(Refusal.VERSION)
            case _ if version != PROTOCOL:
                raise Refused(Refusal.VERSION)
            case ["peer", bytes(name), theirs] if name in self.peers:
                await self.peers[name](stream, theirs)
            case [str(purpose), theirs] if door and purpose in self.welcomes:
                main = door is self.door
                link = await answer_knock(stream, door, self._doormen[main], purpose, theirs)
                if purpose not in self.welcomes or (main and door is not self.door):
                    raise EOFError("the words changed during the handshake")
                self._tasks.spawn_contained(self.welcomes[purpose](link))
            case _:
                raise Refused(Refusal.NO_TABLE)
