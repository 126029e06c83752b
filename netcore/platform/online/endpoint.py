"""One key at every relay: it dials other keys, and takes calls from those that may make them."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

import iroh

from netcore.address import Relays
from netcore.errors import Malformed
from netcore.link.handshakes import HANDSHAKE_TIMEOUT
from netcore.link.online_keys import PASS_SIZE, caller_pass
from netcore.link.pending import PendingConnections
from netcore.link.streams import BROKEN
from netcore.phrases import phrase
from netcore.platform.online.binding import Binding
from netcore.ports.network import Stream
from netcore.rate import Bucket, Rate
from netcore.tasks import Tasks, finishes_within, first_success, on_failure

DIAL_TIMEOUT = 9.0  # iroh asks at 0, 1, 3 and 7 s
STRANGER_CALLS = Rate(per_second=5, burst=120)  # iroh remembers each for a minute
# iroh keeps a little for each key until it is bound afresh. That drops every link, so only what
# is slow to provoke counts: a key that a relay has let in, or a call that we have taken.
MAX_STRANGERS_MET = 50_000  # a key counts once at each relay
MAX_KNOWN_KEYS = 64  # the latest that have shown the pass


class IrohEndpoint:
    """One key at every relay. Two of them meet if any one relay works for both.

    Keys cost nothing to make, so strangers share one limit, and known keys are outside it.
    """

    def __init__(
        self,
        secret: bytes,
        relays: Relays,
        public_host: str | None,
        take: Callable[[Stream], None],
        known_keys: Iterable[bytes],
        pass_secret: bytes | None = None,
    ) -> None:
        self.closed = False
        self._take, self._pass_secret = take, pass_secret
        self._known_keys = dict.fromkeys(known_keys)  # oldest first
        self._strangers, self._pending = Bucket(STRANGER_CALLS), PendingConnections()
        self._met: set[tuple[Binding, bytes]] = set()  # strangers' keys
        self._tasks = Tasks()
        self._bindings = [
            Binding(secret, relay, public_host, self._screen, self._tasks) for relay in relays
        ]

    @property
    def relays_found(self) -> Relays:
        return tuple(each.relay for each in self._bindings if each.has_found_relay)

    async def reaches_a_relay(self, within: float) -> bool:
        let_in = first_success(map(Binding.until_let_in, self._bindings), iroh.IrohError)
        return await finishes_within(within, let_in)

    async def dial(self, key: bytes) -> Stream:
        """Dial at every relay at once. The quickest carries the stream."""

        async def connect(binding: Binding) -> tuple[Binding, iroh.Connection]:
            return binding, await binding.connect(key)

        try:
            async with asyncio.timeout(DIAL_TIMEOUT):
                # Those that come second are dropped, which closes them.
                tries = map(connect, self._bindings)
                binding, connection = await first_success(tries, iroh.IrohError)
                return binding.stream(connection, await connection.open_bi())
        except (ExceptionGroup, iroh.IrohError) as error:
            raise ConnectionRefusedError from error

    async def try_again(self, *, afresh: bool) -> None:
        for binding in self._bindings:
            await binding.try_again(afresh=afresh)

    async def close(self) -> None:
        self.closed = True
        await self._tasks.close()

    async def _screen(self, binding: Binding, incoming: iroh.Incoming) -> None:
        # A relay vouches for the caller's key. A direct call shows it only later.
        relayed = getattr(await incoming.remote_addr(), "endpoint_id", None)
        key = relayed.to_bytes() if relayed else b""
        if key in self._known_keys:
            self._tasks.spawn_contained(self._answer(binding, incoming, key.hex()))
            return
        self._count_stranger(binding, key)
        if (self._pass_secret or not relayed) and self._strangers.take(time.monotonic()):
            self._tasks.spawn_contained(self._answer(binding, incoming, "strangers"))
        else:
            await incoming.ignore()  # a friend's iroh asks again by itself

    def _count_stranger(self, binding: Binding, key: bytes) -> None:
        self._met.add((binding, key))
        if len(self._met) >= MAX_STRANGERS_MET:
            self._met.clear()
            for each in self._bindings:
                each.start_afresh()

    async def _answer(self, binding: Binding, incoming: iroh.Incoming, source: str) -> None:
        task = asyncio.current_task()
        assert task is not None
        with self._pending.holding(source, task.cancel), suppress(iroh.IrohError, *BROKEN):
            async with asyncio.timeout(HANDSHAKE_TIMEOUT):
                connection = await (await incoming.accept()).connect()
                key = connection.remote_id().to_bytes()
                if key not in self._known_keys:
                    self._count_stranger(binding, key)
                if self._pass_secret or key in self._known_keys:
                    stream = binding.stream(connection, await connection.accept_bi())
                    with on_failure(stream.abort):
                        if self._pass_secret:
                            await self._check_pass(self._pass_secret, key, stream)
                        self._take(stream)

    async def _check_pass(self, secret: bytes, key: bytes, stream: Stream) -> None:
        if not secrets.compare_digest(await stream.read(PASS_SIZE), caller_pass(secret, key)):
            raise Malformed(phrase("a caller has no pass"))
        self._known_keys.pop(key, None)
        self._known_keys[key] = None
        if len(self._known_keys) > MAX_KNOWN_KEYS:
            del self._known_keys[next(iter(self._known_keys))]
