"""Long work comes in short pieces, so that it can share an event loop with the links."""

import asyncio
import threading

import pytest

from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene
from netcore.platform.threads import ThreadWorkers
from netcore.table.table import Table
from netcore.table.terms import Terms
from tests.client.test_bugs import at_a_duel
from tests.client.test_rooms import one_resigns, scored
from tests.support.sessions import PATIENCE, scene


@pytest.fixture
async def steps_by_turn(monkeypatch):
    """Gives the steps that were closed, by table and by turn of the virtual event loop."""
    closed, close, loop = {}, Table.close, asyncio.get_running_loop()

    def counted(table, *arguments):
        closed.setdefault((table, loop.time()), []).append(table.step)
        return close(table, *arguments)

    monkeypatch.setattr(Table, "close", counted)
    return closed


def assert_one_at_a_time(closed):
    assert len(closed) > 3 and set(map(len, closed.values())) == {1}


@pytest.mark.virtual_time
async def test_a_game_and_its_resume_close_one_step_in_a_turn_of_the_loop(
    evening, fast, steps_by_turn
):
    me = evening.someone("Ada")
    first = evening.keep(me.start(flows.play(Terms(turn_clock=0, window=600), 2, "easy")))
    await scene(first, TableScene, lambda table: table.ask)
    await first.close()
    assert_one_at_a_time(steps_by_turn)
    steps_by_turn.clear()
    await scene(evening.keep(me.start(flows.resume())), TableScene)
    assert_one_at_a_time(steps_by_turn)


@pytest.mark.virtual_time
async def test_so_does_the_check_of_a_fetched_log(evening, fast, steps_by_turn):
    ada, ben = await at_a_duel(evening)
    await one_resigns(ben, ada)
    await scene(ada, RoomScene, scored(1))
    steps_by_turn.clear()
    await scene(evening.join("Cy"), RoomScene, scored(1))
    assert_one_at_a_time(steps_by_turn)


async def test_cancelling_closes_a_job_on_a_thread_at_its_next_yield():
    started, go_on, closed, done = threading.Event(), threading.Event(), threading.Event(), []

    def job():
        try:
            for piece in range(3):
                started.set()
                assert go_on.wait(PATIENCE)
                done.append(piece)
                yield
        finally:
            closed.set()

    waiting = asyncio.create_task(ThreadWorkers().run_in_pieces(job()))
    assert await asyncio.to_thread(started.wait, PATIENCE)
    waiting.cancel()
    await asyncio.wait([waiting])
    go_on.set()
    assert await asyncio.to_thread(closed.wait, PATIENCE) and done == [0]
