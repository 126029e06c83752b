"""Finding tables and rooms on the local network by multicast DNS, which is told no secret."""

import asyncio
import ipaddress
import secrets
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from typing import TypeVar

from zeroconf import Error as ZeroconfError
from zeroconf import IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.errors import Malformed, Problem
from netcore.games.limits import MAX_SEATS
from netcore.phrases import phrase
from netcore.platform.adapters import local_addresses
from netcore.platform.interfaces import reachable_at, with_permission_advice
from netcore.tasks import Tasks
from netcore.text import NAME

TABLE_SERVICE = "_monsterboo._tcp.local."
ROOM_SERVICE = "_monsterboo-room._tcp.local."
MAX_LISTINGS = 50
MAX_LISTED_ADDRESSES = 64  # of one listing
LOOKUP_MILLISECONDS = 2_000
UPDATE_EVERY = 1.0

T = TypeVar("T")
Facts = Mapping[bytes, bytes | None]

_FAILURES = (OSError, RuntimeError, ZeroconfError)
_NO_MULTICAST = phrase("This network does not show which rooms are open on it; use an invite.")


@dataclass(frozen=True, slots=True)
class Listing:
    """An open table, as it is announced. Anyone on the network can claim any of this."""

    game: str
    host: str
    free: int
    address: Address


def browse(listen: Address | None = None) -> AsyncGenerator[tuple[Listing, ...], None]:
    """The open tables, again at each change. Raises a Problem where multicast does not work."""
    return _browse(TABLE_SERVICE, listen, read_listing)


def browse_room(bound: Address, tag: str) -> AsyncGenerator[tuple[Address, ...], None]:
    """Where others say that they have this room open."""

    def read(facts: Facts, ips: list[str], port: int | None) -> Address | None:
        return _place(facts, ips, port) if facts.get(b"room") == tag.encode() else None

    return _browse(ROOM_SERVICE, bound, read)


async def announce(service: str, bound: Address, facts: Callable[[], Mapping[str, str]]) -> None:
    """List a table or a room until cancelled. Raise a Problem where multicast does not work."""
    ips, name = _ipv4(bound), f"table-{secrets.token_hex(4)}"

    def describe(shown: Mapping[str, str]) -> AsyncServiceInfo:
        return AsyncServiceInfo(
            service,
            f"{name}.{service}",
            bound.port,
            properties={**shown, "at": ips[0]},  # address records come in no order
            server=f"{name}.local.",
            parsed_addresses=ips,
        )

    try:
        async with _zeroconf(ips) as mdns:
            await mdns.async_register_service(describe(shown := facts()))
            while True:
                await asyncio.sleep(UPDATE_EVERY)
                if facts() != shown:
                    await mdns.async_update_service(describe(shown := facts()))
    except _FAILURES as error:
        raise Problem(with_permission_advice(_NO_MULTICAST)) from error


async def _browse(
    service: str, listen: Address | None, read: Callable[[Facts, list[str], int | None], T | None]
) -> AsyncGenerator[tuple[T, ...], None]:
    if listen and listen.is_loopback:
        raise Problem(
            phrase("Listening on loopback, nothing is looked up on the network; use an invite.")
        )
    found: dict[str, T | None] = {}
    changed = asyncio.Event()
    lookups = Tasks()
    asking: set[str] = set()

    async def look_up(mdns: Zeroconf, name: str) -> None:
        with suppress(*_FAILURES):
            info = AsyncServiceInfo(service, name)
            if await info.async_request(mdns, LOOKUP_MILLISECONDS) and name in found:
                addresses = info.parsed_addresses(IPVersion.V4Only)
                found[name] = read(info.properties, addresses, info.port)
                changed.set()
        asking.discard(name)

    def noticed(
        zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            found.pop(name, None)
            changed.set()
        elif name not in asking and len(asking | found.keys() | {name}) <= MAX_LISTINGS:
            found.setdefault(name, None)
            asking.add(name)
            lookups.spawn_contained(look_up(zeroconf, name))

    try:
        async with (
            _zeroconf(_ipv4(listen or Address("0.0.0.0", 0))) as mdns,
            AsyncServiceBrowser(mdns.zeroconf, service, handlers=[noticed]),
        ):
            while True:
                changed.clear()
                yield tuple(filter(None, found.values()))
                await changed.wait()
    except _FAILURES as error:
        raise Problem(with_permission_advice(_NO_MULTICAST)) from error
    finally:
        await lookups.close()


async def look_around(listen: Address | None, seconds: float) -> tuple[Listing, ...]:
    """The tables that answer within so long."""
    tables: tuple[Listing, ...] = ()
    with suppress(TimeoutError):
        async with aclosing(browse(listen)) as updates, asyncio.timeout(seconds):
            while True:
                tables = await anext(updates)
    return tables


def read_listing(facts: Facts, ips: list[str], port: int | None) -> Listing | None:
    """None for anything that is not a well-formed listing of a game that we have."""
    try:
        game, host, free = ((facts.get(key) or b"").decode() for key in (b"game", b"host", b"free"))
        if game in GAMES and 0 <= int(free) <= MAX_SEATS and (place := _place(facts, ips, port)):
            return Listing(game, NAME.read(host), int(free), place)
    except (ValueError, Malformed):
        pass
    return None


def _place(facts: Facts, ips: list[str], port: int | None) -> Address | None:
    """Choose an address on a network that we share, or else the one that the host prefers."""
    at = (facts.get(b"at") or b"").decode(errors="replace")
    ours = local_addresses()
    own = {local.ip for local in ours}

    def rank(text: str) -> tuple[int, ...]:
        ip = ipaddress.ip_address(text)
        beside = next((n for n, local in enumerate(ours) if local.is_beside(ip)), len(ours))
        return ip in own, beside, text != at  # two machines may both have Docker's address

    return Address(min(ips[:MAX_LISTED_ADDRESSES], key=rank), port) if ips and port else None


def _ipv4(bound: Address) -> list[str]:
    return [a.host for a in reachable_at(bound) if ":" not in a.host and not a.is_loopback]


def _zeroconf(ips: list[str]) -> AsyncZeroconf:
    if not ips:
        raise Problem(_NO_MULTICAST)
    return AsyncZeroconf(interfaces=ips, ip_version=IPVersion.V4Only)
