"""The one way to iroh, which takes time and memory to load, and which some systems lack."""

import asyncio
import os
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING

from netcore.address import Relays
from netcore.errors import Problem
from netcore.link.online_keys import door_secret

if TYPE_CHECKING:
    from netcore.link.online import Online


async def load(
    relays: Relays, words: str | None, public_host: str | None, changed: Callable[[], None]
) -> "Online":
    """`words` are those of the door that the player will open or call. Raises Problem."""
    # First, so that the memory for this and the memory for iroh are not needed at once.
    secrets = {words: await asyncio.to_thread(door_secret, words)} if words else {}
    # Where RUST_BACKTRACE is set, the first failed call would load 50 MB of symbols.
    os.environ.setdefault("RUST_LIB_BACKTRACE", "0")
    try:
        await asyncio.to_thread(import_module, "netcore.link.online")
    except (ImportError, OSError) as error:
        raise Problem(
            "Online play needs iroh, which is not installed or has no build for this system (see "
            '"Systems" in docs/friends.md); play on one network or '
            "a VPN, or have the host use a transit relay: `monsterboo host --relay HOST:PORT`."
        ) from error
    from netcore.link.online import Online

    return Online(relays, secrets, public_host, changed)
