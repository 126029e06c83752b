"""One key at the relays: it dials other keys, and takes calls from those that may make them."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from weakref import WeakSet

import iroh

from netcore.address import Address, Relays, RelayUrl
from netcore.net.handshakes import HANDSHAKE_TIMEOUT
from netcore.net.online.keys import PASS_SIZE, door_pass
from netcore.net.online.stream import OnlineStream
from netcore.net.porch import Porch
from netcore.net.streams import BROKEN, Stream
from netcore.net.tasks import Tasks, first_success
from netcore.net.tcp import look_up
from netcore.rate import Bucket, Rate

ALPN = b"monsterboo/1"
DIAL_TIMEOUT = 9.0  # iroh asks at 0, 1, 3 and 7 s
CLOSE_TIMEOUT = 1.0  # of waiting; with a peer that is gone, closing takes 3 s
BIND_RETRY = 2.0
STRANGER_CALLS = Rate(per_second=5, burst=120)  # iroh remembers each for a minute
# iroh keeps a little for each key until it is bound afresh. That drops every link, so only what
# is slow to provoke counts: a key that a relay has let in, or a call that we have taken.
MAX_STRANGERS_MET = 50_000
MAX_REGULARS = 64  # the latest who have shown the pass
DISCOVERY_PORT = 7842  # where a relay with a certificate tells callers their public address

_closing: set[asyncio.Task[None]] = set()


def public_relays() -> Relays:
    return tuple(map(RelayUrl.parse, iroh.RelayMode.default_mode().relay_map().urls()))


class Endpoint:
    """Keys cost nothing to make, so strangers share one limit, and members are outside it."""

    def __init__(
        self,
        secret: bytes,
        relays: Relays,
        public_host: str | None,
        take: Callable[[Stream], None],
        members: Iterable[bytes],
        pass_secret: bytes | None = None,
    ) -> None:
        """With a `pass_secret`, every caller shows a pass, and is then a member."""
        self._secret, self._relays, self._public_host = secret, relays, public_host
        self.closed = False
        self._take, self._pass_secret = take, pass_secret
        self._members = dict.fromkeys(members)  # oldest first
        self._bound: asyncio.Future[iroh.Endpoint] = asyncio.Future()
        self._strangers, self._porch = Bucket(STRANGER_CALLS), Porch()
        self._met: set[bytes] = set()  # strangers' keys
        self._streams: WeakSet[OnlineStream] = WeakSet()
        self._tasks = Tasks()
        self._tasks.spawn(self._serve())

    async def reaches_a_relay(self, within: float) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await (await asyncio.shield(self._bound)).online()
            return True
        return False

    async def dial(self, key: bytes) -> Stream:
        """At every relay at once, since we cannot know which is theirs. Raises OSError."""
        try:
            async with asyncio.timeout(DIAL_TIMEOUT):
                # Those that come second are dropped, which closes them.
                connection = await first_success(self._connect(key, url) for url in self._relays)
                return self._stream(connection, await connection.open_bi())
        except (ExceptionGroup, iroh.IrohError) as error:
            raise ConnectionRefusedError from error

    async def try_again(self, *, afresh: bool) -> None:
        """Left alone, iroh takes most of a minute to turn to another relay, and half a minute to
        return to its own. Only binding `afresh` hastens the latter, so a live link forbids it."""
        if self._bound.done():
            endpoint = self._bound.result()
            with suppress(iroh.IrohError):
                if afresh and all(stream.closed for stream in self._streams):
                    self._bound = asyncio.Future()
                    await _close(endpoint)
                else:
                    await endpoint.insert_relay(_config(self._relays[0]))  # it then tries them all

    async def close(self) -> None:
        self.closed = True
        await self._tasks.close()

    def _stream(self, connection: iroh.Connection, pipes: iroh.BiStream) -> OnlineStream:
        self._streams.add(stream := OnlineStream(connection, pipes, self._tasks))
        return stream

    async def _connect(self, key: bytes, relay: RelayUrl) -> iroh.Connection:
        endpoint = await asyncio.shield(self._bound)
        where = iroh.EndpointAddr(iroh.EndpointId.from_bytes(key), str(relay), [])
        return await endpoint.connect(where, ALPN)

    async def _serve(self) -> None:
        while True:
            try:
                endpoint = await iroh.Endpoint.bind(self._options())
            except iroh.IrohError:
                await asyncio.sleep(BIND_RETRY)
                continue
            self._bound.set_result(endpoint)
            try:
                if self._public_host:
                    self._tasks.spawn(_advertise(endpoint, self._public_host))
                await self._accept(endpoint)
            finally:
                if self._bound.done():
                    self._bound = asyncio.Future()
                await _close(endpoint)

    def _options(self) -> iroh.EndpointOptions:
        relays = iroh.RelayMap.empty()
        for url in self._relays:
            relays.insert(_config(url))
        return iroh.EndpointOptions(
            preset=iroh.preset_minimal(),  # any other publishes our address in its makers' DNS
            secret_key=self._secret,
            alpns=[ALPN],
            relay_mode=iroh.RelayMode.custom(relays),
        )

    async def _accept(self, endpoint: iroh.Endpoint) -> None:
        self._met.clear()
        while len(self._met) < MAX_STRANGERS_MET and (incoming := await endpoint.accept_next()):
            with suppress(iroh.IrohError):
                # A relay vouches for the caller's key. A direct call shows it only later.
                relayed = getattr(await incoming.remote_addr(), "endpoint_id", None)
                key = relayed.to_bytes() if relayed else b""
                if key in self._members:
                    self._tasks.spawn(self._answer(incoming, key.hex()))
                    continue
                self._met.add(key)
                if (self._pass_secret or not relayed) and self._strangers.take(time.monotonic()):
                    self._tasks.spawn(self._answer(incoming, "strangers"))
                else:
                    await incoming.ignore()  # a friend's iroh asks again by itself

    async def _answer(self, incoming: iroh.Incoming, source: str) -> None:
        task, stream = asyncio.current_task(), None
        assert task is not None
        try:
            with self._porch.holding(source, task.cancel), suppress(iroh.IrohError, *BROKEN):
                async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                    connection = await (await incoming.accept()).connect()
                    key = connection.remote_id().to_bytes()
                    if key not in self._members:
                        self._met.add(key)
                    if self._pass_secret or key in self._members:
                        stream = self._stream(connection, await connection.accept_bi())
                        if not self._pass_secret or await self._shows_pass(
                            self._pass_secret, key, stream
                        ):
                            self._take(stream)
                            stream = None
        finally:
            if stream:
                stream.abort()

    async def _shows_pass(self, secret: bytes, key: bytes, stream: Stream) -> bool:
        if not secrets.compare_digest(await stream.read(PASS_SIZE), door_pass(secret, key)):
            return False
        self._members.pop(key, None)
        self._members[key] = None
        if len(self._members) > MAX_REGULARS:
            del self._members[next(iter(self._members))]
        return True


def _config(url: RelayUrl) -> iroh.RelayConfig:
    port = DISCOVERY_PORT if url.scheme == "https" else None  # asking in vain takes 3 s
    return iroh.RelayConfig(url=str(url), quic_port=port)


async def _close(endpoint: iroh.Endpoint) -> None:
    """Cut short, it would stay at the relay and refuse the calls for its key's next user."""
    closing = asyncio.create_task(endpoint.close())
    _closing.add(closing)
    closing.add_done_callback(_closing.discard)
    await asyncio.wait([closing], timeout=CLOSE_TIMEOUT)


async def _advertise(endpoint: iroh.Endpoint, public_host: str) -> None:
    """Most routers keep a packet's port, so ours is the one to try at their address."""
    with suppress(OSError, iroh.IrohError):
        for host in await look_up(public_host):
            for bound in map(Address.parse, endpoint.bound_sockets()):
                if (":" in bound.host) == (":" in host):
                    await endpoint.add_external_addr(str(Address(host, bound.port)))
