"""Calls under ever new keys: python -m tests.support.strangers URL BURST KEY [SEAT_KEY]

Run it only in a namespace. It reports once it has made the BURST of calls that the invite's KEY
allows to strangers, and goes on. Terminated, it prints how many calls it made.
"""

import asyncio
import os
import secrets
import signal
import sys
from collections import Counter
from contextlib import suppress

import iroh

from netcore.codec import encode
from netcore.link.handshakes import opening
from netcore.platform.online.binding import ALPN

PATIENCE = 1.5


async def call(url, key, tally, what):
    relays = iroh.RelayMap.empty()
    relays.insert(iroh.RelayConfig(url=url, quic_port=None))
    options = iroh.EndpointOptions(
        preset=iroh.preset_minimal(), relay_mode=iroh.RelayMode.custom(relays)
    )
    endpoint = await iroh.Endpoint.bind(options)
    with suppress(TimeoutError, iroh.IrohError):
        async with asyncio.timeout(PATIENCE):
            where = iroh.EndpointAddr(iroh.EndpointId.from_bytes(key), url, [])
            connection = await endpoint.connect(where, ALPN)
            tally[what] += 1
            pipes = await connection.open_bi()
            hello = encode(opening("peer", b"", b""))
            await pipes.send().write_all(secrets.token_bytes(32) + len(hello).to_bytes(2) + hello)
            tally["in"] += bool(await pipes.recv().read(1))
    tally["calls"] += 1


async def flood(url, burst, invite, seat=None):
    tally = Counter()
    signal.signal(signal.SIGTERM, lambda *_: print(tally["calls"], flush=True) or os._exit(0))

    async def keep_calling(key, what):
        while True:
            await call(url, bytes.fromhex(key), tally, what)

    async with asyncio.TaskGroup() as group:
        for number in range(int(burst) // 3):
            target = (seat, "seat") if seat and number % 4 == 0 else (invite, "invite")
            group.create_task(keep_calling(*target))
        while tally["invite"] < int(burst):
            await asyncio.sleep(0.1)
        print(
            f"{tally['invite']} reached the invite, {tally['in']} got in, "
            f"{tally['seat']} reached the seat",
            flush=True,
        )


if __name__ == "__main__":
    asyncio.run(flood(*sys.argv[1:]))
