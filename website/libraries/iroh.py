"""The part of iroh's Python package that `netcore.platform.online` uses, on `website/iroh/`.

So a browser has the same limits on strangers as a terminal. As in the real package, cancelling a
call stops its work, and a connection closes when nobody holds it.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, NamedTuple, Self

import browser
from pyodide.ffi import JsException, to_js


class IrohError(Exception):
    """Whatever has gone wrong in iroh."""


class _RustObject:
    """Owns an object in iroh's memory, which JavaScript would free only much later."""

    def __init__(self, rust: Any) -> None:
        self._rust = rust

    def __del__(self) -> None:
        self._rust.free()


async def _call(method: Callable[..., Awaitable[Any]], *arguments: object, wrap: Any = None) -> Any:
    """Call Rust. `wrap` takes a result over even if that comes just as the call is cancelled."""
    cancellation = browser.cancellation()
    promise = method(*map(to_js, arguments), cancellation.signal())

    async def outcome() -> Any:
        try:
            result = await promise
        except JsException as error:
            return IrohError(str(error))
        return wrap(result) if wrap and result is not None else result

    try:
        result = await asyncio.shield(outcome())
    finally:
        cancellation.cancel()
    if isinstance(result, IrohError):
        raise IrohError(*result.args)  # a new one, so that no cycle keeps a connection open
    return result


# What an endpoint is bound with. A browser's has one relay, and asks it for no address.


class RelayConfig(NamedTuple):
    """Where a relay is."""

    url: str
    quic_port: int | None


class RelayMap:
    """An endpoint's relay."""

    url: str

    @classmethod
    def empty(cls) -> Self:
        return cls()

    def insert(self, relay: RelayConfig) -> None:
        self.url = relay.url


class RelayMode(NamedTuple):
    """Which relays to use."""

    relays: RelayMap

    @classmethod
    def custom(cls, relays: RelayMap) -> Self:
        return cls(relays)


def preset_minimal() -> None:
    """It is the only one here."""


class EndpointOptions(NamedTuple):
    """All that an endpoint is bound with."""

    preset: None
    secret_key: bytes
    alpns: list[bytes]
    relay_mode: RelayMode


@dataclass(frozen=True, slots=True)
class EndpointId:
    """A public key."""

    key: bytes

    @classmethod
    def from_bytes(cls, key: bytes) -> Self:
        return cls(key)

    def to_bytes(self) -> bytes:
        return self.key


class EndpointAddr(NamedTuple):
    """Where a key is to be found."""

    id: EndpointId
    relay: str
    addresses: list[str]


class BiStream(_RustObject):
    """A two-way stream, which is also each of its halves."""

    def recv(self) -> Self:
        return self

    send = recv

    async def read(self, limit: int) -> bytes:
        data: bytes = (await _call(self._rust.read, limit)).to_bytes()
        return data

    async def write(self, data: bytes) -> int:
        return int(await _call(self._rust.write, data))

    async def finish(self) -> None:
        await _call(self._rust.finish)


class Connection(_RustObject):
    """A connection to one key, which in a browser is never direct."""

    def remote_id(self) -> EndpointId:
        return EndpointId(self._rust.remote_key().to_bytes())

    def paths(self) -> tuple[()]:
        return ()

    def open_bi(self) -> Awaitable[BiStream]:
        return _call(self._rust.open_bi, wrap=BiStream)

    def accept_bi(self) -> Awaitable[BiStream]:
        return _call(self._rust.accept_bi, wrap=BiStream)

    def accept_uni(self) -> Awaitable[None]:
        return _call(self._rust.accept_uni)

    def read_datagram(self) -> Awaitable[None]:
        return _call(self._rust.read_datagram)

    async def closed(self) -> None:
        await _call(self._rust.closed)

    def close(self, _code: int, _reason: bytes) -> None:
        self._rust.close()


class Incoming(_RustObject):
    """A call, which is answered by `accept` and then `connect`."""

    async def remote_addr(self) -> SimpleNamespace:
        key = self._rust.caller()
        return SimpleNamespace(endpoint_id=key and EndpointId(key.to_bytes()))

    async def ignore(self) -> None:
        self._rust.ignore()

    async def accept(self) -> Self:
        return self

    def connect(self) -> Awaitable[Connection]:
        return _call(self._rust.accept, wrap=Connection)


class Endpoint(_RustObject):
    """One key at one relay."""

    _relay: str

    @classmethod
    async def bind(cls, options: EndpointOptions) -> Self:
        relay, [alpn] = options.relay_mode.relays.url, options.alpns
        bind = (await browser.loadIroh()).bind
        endpoint: Self = await _call(bind, options.secret_key, relay, alpn, wrap=cls)
        endpoint._relay = relay
        return endpoint

    def addr(self) -> Self:
        return self

    def relay_url(self) -> str | None:
        return self._relay if self._rust.has_found_relay() else None

    async def online(self) -> None:
        await _call(self._rust.online)

    async def insert_relay(self, _own: RelayConfig) -> None:
        await _call(self._rust.probe_relay)

    def connect(self, where: EndpointAddr, _own_alpn: bytes) -> Awaitable[Connection]:
        return _call(self._rust.connect, where.id.key, wrap=Connection)

    def accept_next(self) -> Awaitable[Incoming | None]:
        return _call(self._rust.accept, wrap=Incoming)

    async def close(self) -> None:
        await _call(self._rust.close)
