"""What a room adds to a start, and whether a long evening leaks."""

import asyncio
import gc
import os
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from statistics import median
from unittest.mock import patch

from netcore.client.scenes import RoomScene, TableScene
from netcore.platform.network import SystemNetwork
from netcore.platform.tcp import TcpStream
from netcore.room import consent, host
from netcore.table.terms import Terms
from tests.benchmarks.protocol import line
from tests.support.sessions import DUEL, Evening, ending, ready, scene

ROUND_TRIP = 0.2
STARTS = 5
MEMBERS = 16
MATCHES = 100
SETTLED_AFTER = 20  # matches, by when everything has been loaded


@contextmanager
def slow_network(seconds):
    """Each byte, and each new connection, takes as long as it would across a network."""
    connect = TcpStream.connect

    async def slow_connect(network, address):
        await asyncio.sleep(seconds)
        return await connect(address)

    def delayed(method):
        def arrive(stream, *data):
            with suppress(OSError):
                if not stream.closed:
                    method(stream, *data)

        return lambda *args: asyncio.get_running_loop().call_later(seconds / 2, arrive, *args)

    write, end = delayed(TcpStream.write), delayed(TcpStream.end)
    with (
        patch.multiple(TcpStream, write=write, end=end),
        patch.object(SystemNetwork, "connect", slow_connect),
    ):
        yield


async def one_start(folder, terms, people):
    """Seconds from the end of the countdown until the last player's table is linked, and dealt."""
    evening = Evening(folder)
    try:
        everyone = await evening.gather(*(f"Guest{n}" for n in range(1, people)), terms=terms)
        await asyncio.sleep(2)  # until the members have linked with each other
        everyone[0].room.start()
        rooms = await asyncio.gather(*(scene(each, RoomScene, _counting) for each in everyone))
        ends = max(room.countdown.ends for room in rooms)
        await asyncio.gather(*(scene(each, TableScene, _linked) for each in everyone))
        linked = time.monotonic() - ends
        await asyncio.gather(*(scene(each, TableScene, lambda t: t.choosing) for each in everyone))
        return linked, time.monotonic() - ends
    finally:
        await asyncio.gather(*(each.close() for each in evening.sessions))


def _counting(room):
    return room.countdown and room.countdown.ends


def _linked(table):
    return sum(player.link is not None for player in table.players) == len(table.players) - 1


def starts(folder):
    print("From the end of the countdown to the first hand")
    numbers = count()
    for label, terms, people in (("a duel", DUEL, 2), ("Monster Boo for 4", Terms(), 4)):
        with slow_network(ROUND_TRIP), patch.object(consent, "COUNTDOWN", 1):
            runs = [
                asyncio.run(one_start(folder / str(next(numbers)), terms, people))
                for _ in range(STARTS)
            ]
        before = median(linked for linked, _ in runs) / ROUND_TRIP
        deal = median(dealt - linked for linked, dealt in runs) / ROUND_TRIP
        line(f"{label}: round trips before the deal", f"{before:.1f}", "5")
        line(f"{label}: and the deal, at {ROUND_TRIP * 1000:g} ms each", f"{deal:.1f}", "")


def usage():
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, threading.active_count(), descriptors


async def long_evening(folder):
    """All in this process. Each match is dealt, resigned, and then verified by everyone else."""
    evening, samples = Evening(folder), {}
    try:
        everyone = await evening.gather(*(f"Guest{n}" for n in range(1, MEMBERS)))
        host = everyone[0]
        for number in range(1, MATCHES + 1):
            await scene(host, RoomScene, ready(MEMBERS))
            names = host.scene.next_up
            pair = [each for each in everyone if each.scene.players[each.scene.you].name in names]
            host.room.start()
            for each in pair:
                await scene(each, TableScene, lambda table: table.ask)
            await pair[0].resign()
            for each in pair:
                await ending(each)
                each.go_back()
                each.room.set_ready(True)
            for each in everyone:
                await scene(each, RoomScene, lambda room, games=number: room.tonight.games == games)
            if number in (SETTLED_AFTER, MATCHES):
                await asyncio.sleep(3)
                samples[number] = usage()
        return samples
    finally:
        await asyncio.gather(*(each.close() for each in evening.sessions))


def run():
    with tempfile.TemporaryDirectory() as name:
        starts(Path(name))
        if not Path("/proc/self/statm").exists():
            return
        print(f"{MEMBERS} members in one process, after {SETTLED_AFTER} and {MATCHES} matches")
        with patch.object(consent, "COUNTDOWN", 0), patch.object(host, "COUNTDOWN", 0):
            samples = asyncio.run(long_evening(Path(name, "long")))
        for what, early, late in zip(
            ("memory, MB", "threads", "descriptors"),
            *samples.values(),
            strict=True,
        ):
            line(what, f"{early:,.0f}, then {late:,.0f}", "flat")
