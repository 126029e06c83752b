"""A newcomer's fetching of the logs behind a room's score."""

import asyncio

import pytest

from netcore.client import log_sync
from netcore.client.log_sync import LogSync
from netcore.client.scenes import RoomScene
from netcore.room.series import Format
from tests.client.test_rooms import one_resigns, playing, scored
from tests.support.sessions import ready, scene
from tests.support.waiting import until


@pytest.mark.virtual_time
async def test_a_newcomer_plays_while_a_few_logs_wait_and_gets_each_once(
    evening, monkeypatch, fast
):
    ada, ben = await evening.gather("Ben", series=Format.parse("first-to:3"))
    ada.room.start()
    for _ in range(3):
        await one_resigns(ada, ben)
    await scene(ada, RoomScene, scored(3))
    await ben.leave()
    fetched, verifying, may_verify = [], [], asyncio.Event()
    fetch, workers = LogSync._fetch, evening.someone("Cy").platform.workers
    run = workers.run_in_pieces

    async def counted(self, want):
        content = await fetch(self, want)
        fetched.append(want.offer.game)
        return content

    async def held_up(job):
        if job.gi_code is log_sync._verify.__code__:
            verifying.append(job)
            await may_verify.wait()
        return await run(job)

    monkeypatch.setattr(log_sync, "MAX_FETCHES", 2)
    monkeypatch.setattr(LogSync, "_fetch", counted)
    monkeypatch.setattr(workers, "run_in_pieces", held_up)
    try:
        cy = evening.join("Cy")
        await until(lambda: len(fetched) >= 2)
        await scene(cy, RoomScene, lambda room: room.arriving == 3)
        ada.room.set_game(ada.scene.terms, None)
        await scene(cy, RoomScene, lambda room: not room.format)
        cy.room.set_ready(True)
        await scene(ada, RoomScene, ready(2))
        ada.room.start()
        await playing(cy)
        assert (len(fetched), len(verifying)) == (2, 1)
    finally:
        may_verify.set()
    await one_resigns(ada, cy)
    await scene(cy, RoomScene, scored(4))
    assert len(fetched) == len(set(fetched)) >= 3
