"""The network of a real machine: TCP, multicast DNS and iroh."""

import asyncio
import os
from collections.abc import AsyncGenerator, Callable, Mapping
from importlib import import_module

from netcore.address import Address
from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.platform import interfaces, tcp
from netcore.ports.network import OnlineTransport


class SystemNetwork:
    """The `Network` of a real machine. zeroconf and iroh are slow to load, so they wait for use."""

    listen = staticmethod(tcp.listen)
    connect = tcp.TcpStream.connect
    reachable_at = staticmethod(interfaces.reachable_at)
    with_advice = staticmethod(interfaces.with_permission_advice)

    def __init__(self) -> None:
        interfaces.allow_many_sockets()

    async def announce_table(self, bound: Address, facts: Callable[[], Mapping[str, str]]) -> None:
        from netcore.platform import discovery

        await discovery.announce(discovery.TABLE_SERVICE, bound, facts)

    async def announce_room(self, bound: Address, tag: str) -> None:
        from netcore.platform import discovery

        await discovery.announce(discovery.ROOM_SERVICE, bound, lambda: {"room": tag})

    def browse_room(self, bound: Address, tag: str) -> AsyncGenerator[tuple[Address, ...], None]:
        from netcore.platform import discovery

        return discovery.browse_room(bound, tag)

    async def load_online(self) -> OnlineTransport:
        # Where RUST_BACKTRACE is set, the first failed call would load 50 MB of symbols.
        os.environ.setdefault("RUST_LIB_BACKTRACE", "0")
        try:
            await asyncio.to_thread(import_module, "netcore.platform.online.transport")
        except (ImportError, OSError) as error:
            raise Problem(
                phrase(
                    "Online play needs iroh, which is not installed or has no build for this "
                    'system (see "Systems" in docs/playing/friends.md); play on one network or '
                    "a VPN, or have the host use a transit relay: `monsterboo host --relay "
                    "HOST:PORT`."
                )
            ) from error
        from netcore.platform.online.transport import IrohTransport

        return IrohTransport()
