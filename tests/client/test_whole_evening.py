"""A whole evening of four real clients in one process, with no socket, thread or file."""

import asyncio
import builtins
import io
import os
import socket
import threading
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

import pytest

from netcore.client import flows
from netcore.client.scenes import Format, Presence, RoomScene, TableScene, ends_a_series
from netcore.crypto import parallel
from netcore.formats.report import Status
from netcore.formats.verify import read_stream
from netcore.pieces import finish
from netcore.storage.names import LOGS, files_in
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.sessions import DUEL, Evening, ready, scene, seated

NAMES = ("Ada", "Ben", "Cy", "Dot")
SHORT_BOO = Terms("boo", {"length": "short"})
THINKING = 2.0  # seconds that a person takes over each choice
A_GAME = 3_600  # seconds, at most


@contextmanager
def watching_the_machine():
    """Gives a list of every file, socket and thread that is opened or started meanwhile."""
    used = []

    def noting(real):
        return lambda *arguments, **named: used.append(arguments) or real(*arguments, **named)

    ways = [(builtins, "open"), (io, "open"), (os, "open"), (os, "stat"), (os, "listdir")]
    with ExitStack() as patches:
        for owner, name in (*ways, (socket.socket, "__init__"), (threading.Thread, "start")):
            patches.enter_context(patch.object(owner, name, noting(getattr(owner, name))))
        yield used


async def play(session, until=lambda table: False):
    """As a person would, to the end of the game or `until`. Returns the last scene."""
    answered = None
    async with asyncio.timeout(A_GAME):
        async for table in session.scenes():
            if not isinstance(table, TableScene):
                continue
            if table.ending or until(table):
                return table
            if table.ask and table.ask.step != answered:
                answered, bot = table.ask.step, bot_for(table.terms.game, "normal", Random(0))
                await asyncio.sleep(THINKING)
                session.move(answered, bot.choose(table.view))
    raise AssertionError("the session was closed")


async def play_and_go_back(*sessions):
    """Returns the name of the winner, on whom all agree."""
    tables = await asyncio.gather(*map(play, sessions))
    ((winner, _),) = {(t.ending.report.winner, t.ending.report.final_hash) for t in tables}
    for session in sessions:
        session.go_back()
        await scene(session, RoomScene)
    return winner


async def spend(evening):
    """Returns each game's winner, and the room as each player sees it at the end."""
    ada, ben, cy, dot = await evening.gather(*NAMES[1:], terms=SHORT_BOO, name="Friday")
    ada.room.start()

    others = asyncio.gather(*map(play, (ada, ben, cy)))
    before = await play(dot, until=lambda table: table.ask and table.view.game.plays > 2)
    await evening.power_cut("Dot", dot)
    await scene(ada, TableScene, lambda table: table.players[3].presence is Presence.AWAY)
    await asyncio.sleep(30)
    dot = evening.start("Dot", flows.resume())
    after = await scene(dot, TableScene, lambda table: table.steps >= before.steps)
    assert before.view.faces.items() <= after.view.faces.items()
    await asyncio.gather(others, play(dot))
    winners = [await play_and_go_back(ada, ben, cy, dot)]

    ada.room.set_game(DUEL, Format.parse("first-to:2"))
    await scene(ben, RoomScene, lambda room: room.format)
    ben.room.set_ready(True)
    await scene(ada, RoomScene, ready(2))
    ada.room.start()
    while max(map(winners[1:].count, NAMES)) < 2:
        winners.append(await play_and_go_back(ada, ben))
    series = ends_a_series(await scene(ben, RoomScene, ends_a_series))
    assert series.complete and series.leaders[0].name == winners[-1]

    def is_counted(room):
        return seated(4)(room) and room.tonight.games == len(winners)

    return winners, [await scene(each, RoomScene, is_counted) for each in (ada, ben, cy, dot)]


@pytest.mark.virtual_time
async def test_a_room_both_games_a_series_a_crash_and_a_resume(monkeypatch):
    monkeypatch.setattr(parallel, "run_jobs", lambda job, items: list(map(job, items)))
    evening = Evening()
    with watching_the_machine() as used:
        try:
            winners, rooms = await spend(evening)
        finally:
            await evening.close()
    assert used == []
    assert asyncio.get_running_loop().time() > 120, "people took their time"
    for room in rooms:
        assert {p.name: p.wins for p in room.players} == {n: winners.count(n) for n in NAMES}
    (name,) = files_in(store := evening.store("Dot"), LOGS)
    report = finish(read_stream(store.open(name))).report
    assert (report.status, report.winner, report.removed) == (Status.FINISHED, winners[0], ())
    assert not evening.files("*/seats/*")


def test_the_watch_notices_a_file_a_socket_and_a_thread(tmp_path):
    with watching_the_machine() as used:
        (tmp_path / "file").write_bytes(b"")
        socket.socket().close()
        threading.Thread().start()
    assert len(used) == 3
