"""The one way to iroh, which takes time and memory to load, and which some systems lack."""

import asyncio
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from netcore.address import Relays
from netcore.errors import Problem

if TYPE_CHECKING:
    from netcore.net.online.presence import Online


async def load(relays: Relays, public_host: str | None, changed: Callable[[], None]) -> "Online":
    """Raises Problem."""
    try:
        await asyncio.to_thread(import_module, "netcore.net.online.presence")
    except (ImportError, OSError) as error:
        raise Problem(
            "Online play needs iroh, which has no build for this system; play on one network or "
            "a VPN, or have the host use a transit relay: `monsterboo host --relay HOST:PORT`."
        ) from error
    from netcore.net.online.presence import Online

    return Online(relays, public_host, changed)
