"""How long the app of a newcomer to a long-lived room takes to get its score.

The unit is verifying the same logs one after another, half just before and half just after.
"""

import asyncio
import io
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import combinations
from multiprocessing import get_context
from pathlib import Path
from random import Random
from unittest.mock import patch

from netcore.formats.verify import read_stream
from netcore.pieces import finish
from netcore.platform.cores import use_all_cores
from netcore.platform.home import Home
from netcore.room.log_summary import LogSummary
from netcore.storage.identity import load_identity
from netcore.storage.logs import log_name
from netcore.storage.rooms import saved_rooms
from netcore.table.charter import SignedCharter
from tests.benchmarks.protocol import line
from tests.benchmarks.rooms import slow_network
from tests.support import tables
from tests.support.logs import bots_at
from tests.support.processes import COMMAND, LOOPBACK, environment, wait_until
from tests.support.sessions import DUEL, Evening
from tests.tui.app.terminal import RICH
from tests.tui.plain.program import Programs

GAMES = 200
NAMES = ("Ada", "Ben", "Cy")
ROUND_TRIPS = (0, 0.1)
PATIENCE = 900


def duel(folder, room, number):
    """Two members' bots play a whole game. Gives their names, its charter, log and summary."""
    pairs = list(combinations(NAMES, 2))
    names = pairs[number % len(pairs)]
    made, keys = tables.make_charter(Random(number), DUEL, 2, room=room)
    places = (
        replace(place, member=key.member(name, load_identity(Home(folder / name))))
        for place, key, name in zip(made.charter.places, keys, names, strict=True)
    )
    charter = replace(made.charter, places=tuple(places), started=int(time.time()))
    signed = SignedCharter(charter, [charter.sign(key) for key in keys])
    with patch.object(tables, "make_charter", lambda *_: (signed, keys)):
        play = bots_at(DUEL.game, seed=number).finish()
    return names, signed.wire(), tables.log_bytes(play.records), LogSummary.of(play.table).wire()


def played(folder, room):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(partial(duel, folder, room), range(GAMES), timeout=PATIENCE))


def hand_in(members, games):
    """Each member has a log of every game: their own, or one that they have fetched."""
    indexes = {name: each._runner.room.gossip.log_index for name, each in members.items()}
    homes = {name: each._runner.client.store for name, each in members.items()}
    for names, signed, content, summary in games:
        charter, log = SignedCharter.read(signed).charter, LogSummary.read(summary)
        for name in (*names, *members.keys() - names):
            file = log_name(charter, names.index(name) if name in names else None)
            homes[name].save(file, content)
            if name in names:
                indexes[name].put_own(log, file)
                continue
            for player in names:
                indexes[name].put(indexes[player].shareable_offers()[-1], log)
            indexes[name].add_file(log.log_hash, file)
    for each in members.values():
        each._runner.wake()


def verifying(logs):
    began = time.perf_counter()
    for content in logs:
        assert finish(read_stream(io.BytesIO(content))).report.status == "finished"
    return time.perf_counter() - began


def come_in(programs, name, invite):
    """Seconds until the app shows the room, and from then until it has every log."""
    home, began = Home(programs.folder / name), time.perf_counter()
    command = [*COMMAND, "join", str(invite), *LOOPBACK, "--name", name]
    app = programs.start(command, environment(home.path) | RICH, (80, 24))
    app.expect("Who is here")
    shown = time.perf_counter()
    deadline = shown + PATIENCE
    while len(list(home.path.glob("rooms/*.logs/*.boolog"))) < GAMES:
        assert time.perf_counter() < deadline and app.process.poll() is None
        time.sleep(0.25)
    done = time.perf_counter()
    wait_until(lambda: games_scored(home) == GAMES)
    app.kill()
    return shown - began, done - shown


def games_scored(home):
    (room,), _ = saved_rooms(home)
    return sum(row.played for row in room.summary.standings) // 2


async def measure(folder):
    evening = Evening(folder)
    try:
        members = dict(zip(NAMES, await evening.gather(*NAMES[1:], name="Friday"), strict=True))
        games = await asyncio.to_thread(played, folder, members["Ada"]._runner.membership.room)
        hand_in(members, games)
        logs = [content for _, _, content, _ in games]
        print(f"A newcomer to a room of {GAMES} duels, of {sum(map(len, logs)) / 1e6:.0f} MB")
        with Programs(folder) as programs:
            for number, round_trip in enumerate(ROUND_TRIPS):
                unit = await asyncio.to_thread(verifying, logs[::2])
                with slow_network(2 * round_trip):  # all of it on the members' side
                    room, score = await asyncio.to_thread(
                        come_in, programs, f"New{number}", evening.invite
                    )
                unit += await asyncio.to_thread(verifying, logs[1::2])
                at = f"at {round_trip * 1000:g} ms"
                line(f"{at}: from the command to the room", f"{room:.1f} s", "")
                figure = f"{score / unit:.2f} ({score:.0f} s to {unit:.0f} s)"
                line(f"{at}: then the whole score, against verifying", figure, "1.5")
    finally:
        await asyncio.gather(*(each.close() for each in evening.sessions))


def run():
    use_all_cores()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder)))
