"""Takes connections from anyone, and passes on only those that complete a handshake."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from netcore.address import Address
from netcore.codec import Value
from netcore.errors import Malformed
from netcore.link import relay
from netcore.link.guess_limiter import GuessLimiter
from netcore.link.handshakes import GREETING, HANDSHAKE_TIMEOUT, answer_guest
from netcore.link.invite import public_part
from netcore.link.invite_key import InviteKey
from netcore.link.link import Link
from netcore.link.pending import PendingConnections
from netcore.link.refusals import Refusal, Refused
from netcore.link.streams import BROKEN, receive_plain, send_plain
from netcore.phrases import phrase
from netcore.ports.network import Stream
from netcore.ports.platform import Platform
from netcore.table.charter import PROTOCOL
from netcore.tasks import Tasks, on_failure

RELAY_RETRY = 1.0
RELAY_PAUSE = 0.05  # between one guest from the relay and the next

Welcomes = Mapping[str, Callable[[Link], Coroutine[Any, Any, None]]]  # by a guest's purpose


@dataclass(frozen=True, slots=True)
class OpenInvite:
    """The keys of the invite that is good just now, and what takes each guest who has it."""

    key: InviteKey | None  # of the four words
    online_key: InviteKey | None  # of the seven
    welcomes: Welcomes


class Acceptor:
    """Answers every call. Peers come in by keys of their own, so guessing never locks them out."""

    def __init__(self, platform: Platform, on_other_version: Callable[[], None]) -> None:
        """`on_other_version` is told when a player or a member calls with another protocol."""
        self.address: Address | None = None
        self.invite: OpenInvite | None = None
        # What answers a peer's first message, by the name of the handshake that they ask for.
        self.peers: dict[bytes, Callable[[Stream, Value], Awaitable[None]]] = {}
        self._platform, self._on_other_version = platform, on_other_version
        self._pending = PendingConnections()
        # One for guests online and one for the others. New words reset neither.
        self._limiters: defaultdict[bool, GuessLimiter] = defaultdict(GuessLimiter)
        self._tasks = Tasks()

    async def listen(self, address: Address) -> None:
        self.address = await self._platform.network.listen(address, self.answer, self._tasks)

    async def wait_at(self, relay_address: Address, key: InviteKey) -> None:
        """Take guests from a relay as well, however often it restarts, until cancelled."""
        network, token = self._platform.network, relay.lobby_token(public_part(key.signer.public))
        while True:
            try:
                stream = await relay.dial(network, relay_address, token, relay.ANSWERER)
            except BROKEN:
                await asyncio.sleep(RELAY_RETRY)
            else:
                self.answer(stream)
                await asyncio.sleep(RELAY_PAUSE)

    def answer(self, stream: Stream, online_key: InviteKey | None = None) -> None:
        """Take a stream that has come in. `online_key` is that of the words by which it came."""
        self._tasks.spawn_contained(self.take(stream, online_key))

    async def take(self, stream: Stream, online_key: InviteKey | None = None) -> None:
        """Like `answer`, but return only once the handshake has succeeded or failed."""
        with suppress(Refused, *BROKEN), on_failure(stream.close):
            try:
                with self._pending.holding(stream.source, stream.abort):
                    async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                        await self._greet(stream, online_key)
            except Refused as refused:
                send_plain(stream, refused.refusal.wire())
                raise

    async def close(self) -> None:
        await self._tasks.close()

    async def _greet(self, stream: Stream, online_key: InviteKey | None) -> None:
        match await receive_plain(stream):
            case [greeting, version, *rest] if greeting == GREETING:
                pass
            case _:
                raise Malformed(phrase("that is not our protocol"))
        invite = self.invite
        key = online_key or (invite.key if invite else None)
        match rest:
            case ["peer", bytes(name), _] if version != PROTOCOL and name in self.peers:
                self._on_other_version()
                raise Refused(Refusal.VERSION)
            case _ if version != PROTOCOL:
                raise Refused(Refusal.VERSION)
            case ["peer", bytes(name), theirs] if name in self.peers:
                await self.peers[name](stream, theirs)
            case [str(purpose), theirs] if key and invite and purpose in invite.welcomes:
                workers, limiter = self._platform.workers, self._limiters[online_key is None]
                link = await answer_guest(workers, stream, key, limiter, purpose, theirs)
                if not self.invite or key not in (self.invite.key, self.invite.online_key):
                    raise EOFError("the invite ended during the handshake")
                self._tasks.spawn_contained(invite.welcomes[purpose](link))
            case _:
                raise Refused(Refusal.NO_TABLE)
