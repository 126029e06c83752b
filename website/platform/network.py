"""A browser's network: iroh, by way of a relay, and nothing else."""

import asyncio
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from netcore.address import DEFAULT_PORT, Address, Relays, relay_hosts
from netcore.phrases import Filling, Phrase, phrase
from netcore.platform.online.endpoint import IrohEndpoint
from netcore.ports.network import Endpoint, OnlineTransport, Scope, Stream
from netcore.tasks import Tasks
from website.platform.held_stream import HeldStream
from website.platform.saver import Saver


@dataclass(frozen=True, slots=True)
class BrowserTransport:
    """The `OnlineTransport` of a browser, which is told little of why a connection fails."""

    saver: Saver
    public: Relays
    answers: Callable[[str], Awaitable[bool]]  # whether anything does, at a relay's URL

    def public_relays(self) -> Relays:
        return self.public

    def open_endpoint(
        self,
        secret: bytes,
        relays: Relays,
        public_host: str | None,
        take: Callable[[Stream], None],
        known_keys: Iterable[bytes],
        pass_secret: bytes | None = None,
    ) -> Endpoint:
        return _HeldEndpoint(self.saver, secret, relays, take, known_keys, pass_secret)

    async def why_unreachable(self, relays: Relays, *, public: bool) -> Phrase | None:
        if any(await asyncio.gather(*(self.answers(str(url)) for url in relays))):
            return None
        if public:
            return phrase(
                "There seems to be no internet here: {who} cannot be reached. Check your "
                "connection, or try another network.",
                who=_who(relays, public),
            )
        return phrase(
            "Nothing answers at {who}; check your internet connection, and the relay's URL. A "
            "browser needs one that begins with https, and has a valid certificate.",
            who=_who(relays, public),
        )

    async def why_not_let_in(self, relays: Relays, found: Relays, *, public: bool) -> Phrase:
        return phrase(
            "Something answers at {who}, but does not let you in. Sign in to the Wi-Fi if it asks "
            "for that, or try another network or another browser.",
            who=_who(relays, public),
        )


class _HeldEndpoint(IrohEndpoint):
    """Every stream of a browser comes from one of these, and so is held until files are saved."""

    def __init__(
        self,
        saver: Saver,
        secret: bytes,
        relays: Relays,
        take: Callable[[Stream], None],
        known_keys: Iterable[bytes],
        pass_secret: bytes | None,
    ) -> None:
        def take_held(stream: Stream) -> None:
            take(HeldStream(stream, saver))

        super().__init__(secret, relays, None, take_held, known_keys, pass_secret)
        self._saver = saver

    async def dial(self, key: bytes) -> Stream:
        return HeldStream(await super().dial(key), self._saver)


@dataclass(frozen=True, slots=True)
class BrowserNetwork:
    """The `Network` of a browser, which can neither call an address nor be called at one."""

    load_transport: Callable[[], Awaitable[OnlineTransport]]

    async def load_online(self) -> OnlineTransport:
        return await self.load_transport()

    async def listen(
        self, address: Address, take: Callable[[Stream], None], tasks: Tasks
    ) -> Address:
        """Nothing comes in. But a client with no listener counts as confined, and stays offline."""
        return replace(address, port=DEFAULT_PORT)

    async def connect(self, address: Address) -> Stream:
        raise OSError("a browser has no TCP")

    def reachable_at(self, bound: Address) -> Mapping[Address, Scope | str]:
        return {}

    def with_advice(self, failure: Phrase) -> Phrase:
        return failure

    async def announce_table(self, bound: Address, facts: Callable[[], Mapping[str, str]]) -> None:
        await asyncio.Future()

    async def announce_room(self, bound: Address, tag: str) -> None:
        await asyncio.Future()

    async def browse_room(
        self, bound: Address, tag: str
    ) -> AsyncGenerator[tuple[Address, ...], None]:
        yield ()


def _who(relays: Relays, public: bool) -> Filling:
    return phrase("iroh's public relays") if public else relay_hosts(relays)
