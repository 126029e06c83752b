"""One key at one relay.

An iroh endpoint that has several relays listens only at the nearest, whether or not that lets it
in. And once 64 packets wait for a relay that is down, it sends nothing to the others. So each
relay gets an iroh endpoint to itself.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakSet

import iroh

from netcore.address import Address, RelayUrl
from netcore.platform.online.stream import OnlineStream
from netcore.tasks import Tasks, contained

ALPN = b"monsterboo/1"
CLOSE_TIMEOUT = 1.0  # of waiting; with a peer that is gone, closing takes 3 s
BIND_RETRY = 2.0
DISCOVERY_PORT = 7842  # where a relay with a certificate tells callers their public address

_closing: set[asyncio.Task[None]] = set()


class Binding:
    """An iroh endpoint for one key and one relay. iroh tries the relay until `tasks` closes."""

    def __init__(
        self,
        secret: bytes,
        relay: RelayUrl,
        public_host: str | None,
        called: Callable[["Binding", iroh.Incoming], Awaitable[None]],
        tasks: Tasks,
    ) -> None:
        self.relay = relay
        self._secret, self._public_host = secret, public_host
        self._called, self._tasks = called, tasks
        self._bound: asyncio.Future[iroh.Endpoint] = asyncio.Future()
        self._streams: WeakSet[OnlineStream] = WeakSet()
        tasks.spawn(self._serve())

    @property
    def has_found_relay(self) -> bool:
        """Whether the relay answers iroh's probes, with a certificate that iroh trusts."""
        return self._bound.done() and self._bound.result().addr().relay_url() is not None

    async def until_let_in(self) -> None:
        await (await asyncio.shield(self._bound)).online()

    async def connect(self, key: bytes) -> iroh.Connection:
        """Connect to a key through this relay, or raise IrohError."""
        endpoint = await asyncio.shield(self._bound)
        where = iroh.EndpointAddr(iroh.EndpointId.from_bytes(key), str(self.relay), [])
        return await endpoint.connect(where, ALPN)

    def stream(self, connection: iroh.Connection, pipes: iroh.BiStream) -> OnlineStream:
        self._streams.add(stream := OnlineStream(connection, pipes, self._tasks))
        return stream

    async def try_again(self, *, afresh: bool) -> None:
        """Left alone, iroh takes half a minute to probe a relay again, and as long to return to
        it. Only binding `afresh` hastens the latter, so a live link forbids it."""
        if afresh and all(stream.closed for stream in self._streams):
            self.start_afresh()
        elif self._bound.done():
            with suppress(iroh.IrohError):
                await self._bound.result().insert_relay(_config(self.relay))

    def start_afresh(self) -> None:
        """Bind again, which drops every link."""
        if self._bound.done():
            self._tasks.spawn(_close(self._bound.result()))
            self._bound = asyncio.Future()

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
                while self._bound.done() and (incoming := await endpoint.accept_next()):
                    with contained(), suppress(iroh.IrohError):
                        await self._called(self, incoming)
            finally:
                if self._bound.done():
                    self._bound = asyncio.Future()
                await _close(endpoint)

    def _options(self) -> iroh.EndpointOptions:
        relays = iroh.RelayMap.empty()
        relays.insert(_config(self.relay))
        return iroh.EndpointOptions(
            preset=iroh.preset_minimal(),  # any other publishes our address in its makers' DNS
            secret_key=self._secret,
            alpns=[ALPN],
            relay_mode=iroh.RelayMode.custom(relays),
        )


def _config(url: RelayUrl) -> iroh.RelayConfig:
    port = DISCOVERY_PORT if url.scheme == "https" else None  # asking in vain takes 3 s
    return iroh.RelayConfig(url=str(url), quic_port=port)


async def _close(endpoint: iroh.Endpoint) -> None:
    """Close fully, or the endpoint stays at the relay and refuses its key's next user's calls."""
    closing = asyncio.create_task(endpoint.close())
    _closing.add(closing)
    closing.add_done_callback(_closing.discard)
    await asyncio.wait([closing], timeout=CLOSE_TIMEOUT)


async def _advertise(endpoint: iroh.Endpoint, public_host: str) -> None:
    """Most routers keep a packet's port, so ours is the one to try at their address."""
    from netcore.platform.tcp import look_up  # late, since a browser has no sockets

    with suppress(OSError, iroh.IrohError):
        for host in await look_up(public_host):
            for bound in map(Address.parse, endpoint.bound_sockets()):
                if (":" in bound.host) == (":" in host):
                    await endpoint.add_external_addr(str(Address(host, bound.port)))
