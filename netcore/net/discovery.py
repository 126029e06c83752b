"""Finding tables on the local network by multicast DNS. The secret words are never advertised."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass

from zeroconf import Error as ZeroconfError
from zeroconf import IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.errors import Malformed, Problem
from netcore.games.limits import MAX_SEATS
from netcore.net.interfaces import reachable_at
from netcore.net.tasks import Tasks
from netcore.room.roster import Roster
from netcore.text import NAME

SERVICE = "_monsterboo._tcp.local."
MAX_LISTINGS = 50
LOOKUP_MILLISECONDS = 2_000
UPDATE_EVERY = 1.0

_FAILURES = (OSError, RuntimeError, ZeroconfError)
_NO_MULTICAST = "Tables cannot be announced or found on this network (no multicast); use an invite."


@dataclass(frozen=True, slots=True)
class Listing:
    """Anyone on the network can claim any of this."""

    game: str
    host: str
    free: int
    address: Address


async def advertise(bound: Address, roster: Callable[[], Roster]) -> None:
    """Announce a lobby until cancelled. Raises a Problem where multicast does not work."""
    ips, name = _ipv4(bound), f"table-{secrets.token_hex(4)}"

    def describe(shown: Roster) -> AsyncServiceInfo:
        properties = {
            "game": shown.terms.game,
            "host": shown.places[0].member.name,
            "free": str(shown.capacity - len(shown.places)),
            "at": ips[0],  # address records come in no order
        }
        return AsyncServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            bound.port,
            properties=properties,
            server=f"{name}.local.",
            parsed_addresses=ips,
        )

    try:
        async with _zeroconf(ips) as mdns:
            await mdns.async_register_service(describe(shown := roster()))
            while True:
                await asyncio.sleep(UPDATE_EVERY)
                if roster() != shown:
                    await mdns.async_update_service(describe(shown := roster()))
    except _FAILURES as error:
        raise Problem(_NO_MULTICAST) from error


async def browse(listen: Address | None = None) -> AsyncGenerator[tuple[Listing, ...], None]:
    """The open tables, again at each change. Raises a Problem where multicast does not work."""
    if listen and listen.is_loopback:
        raise Problem("Listening on loopback, nothing is looked up on the network; use an invite.")
    found: dict[str, Listing | None] = {}
    changed = asyncio.Event()
    lookups = Tasks()
    asking: set[str] = set()

    async def look_up(mdns: Zeroconf, name: str) -> None:
        with suppress(*_FAILURES):
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(mdns, LOOKUP_MILLISECONDS) and name in found:
                addresses = info.parsed_addresses(IPVersion.V4Only)
                found[name] = read_listing(info.properties, addresses, info.port)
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
            lookups.spawn(look_up(zeroconf, name))

    try:
        async with (
            _zeroconf(_ipv4(listen or Address("0.0.0.0", 0))) as mdns,
            AsyncServiceBrowser(mdns.zeroconf, SERVICE, handlers=[noticed]),
        ):
            while True:
                changed.clear()
                yield tuple(filter(None, found.values()))
                await changed.wait()
    except _FAILURES as error:
        raise Problem(_NO_MULTICAST) from error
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


def read_listing(
    properties: Mapping[bytes, bytes | None], ips: list[str], port: int | None
) -> Listing | None:
    """None for anything that is not a well-formed listing of a game that we have."""
    try:
        game, host, free, at = (
            (properties.get(key) or b"").decode() for key in (b"game", b"host", b"free", b"at")
        )
        if game in GAMES and 0 <= int(free) <= MAX_SEATS and ips and port:
            return Listing(
                game, NAME.read(host), int(free), Address(at if at in ips else ips[0], port)
            )
    except (ValueError, Malformed):
        pass
    return None


def _ipv4(bound: Address) -> list[str]:
    return [a.host for a in reachable_at(bound) if ":" not in a.host and not a.is_loopback]


def _zeroconf(ips: list[str]) -> AsyncZeroconf:
    if not ips:
        raise Problem(_NO_MULTICAST)
    return AsyncZeroconf(interfaces=ips, ip_version=IPVersion.V4Only)
