"""Links that drop just as a game starts or ends."""

import asyncio
from dataclasses import replace

import pytest

from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene
from netcore.formats.report import Status
from netcore.node.node import Node
from netcore.room.gossip import RoomGossip
from netcore.storage.seat import MAX_UNSTARTED_AGE, saved_seats
from tests.support.sessions import (
    crashing_at_the_start,
    ending,
    failure,
    own_report,
    scene,
)

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]


def seats_of(evening, name):
    return saved_seats(evening.store(name))


async def test_the_seat_is_on_disk_before_the_signature_is_sent(evening, monkeypatch):
    publish, saved = RoomGossip.publish, set()

    def note(gossip, said, **how):
        if getattr(said, "signatures", ()):
            saved.add((said.name, bool(seats_of(evening, said.name))))
        publish(gossip, said, **how)

    monkeypatch.setattr(RoomGossip, "publish", note)
    await evening.host(players=2)
    await scene(evening.join("Ben"), TableScene)
    assert saved == {("Ada", True), ("Ben", True)}


async def miss_the_start(evening):
    """Ben is a program, so he has no saved room. Gives the host."""
    with crashing_at_the_start("Ben"):
        host = await evening.host(players=2, auto="easy")
        await failure(evening.join("Ben", auto="easy"))
    assert not evening.files("Ben/rooms/*")
    return host


@pytest.mark.parametrize("way_back", ["join", "resume"])
async def test_a_guest_who_signs_and_misses_the_start_takes_the_seat(evening, way_back):
    host = await miss_the_start(evening)
    me = evening.someone("Ben", auto="easy")
    kept = flows.resumable(me.store)
    assert (kept.terms.game, kept.others) == ("terrible", ("Ada",))
    ben = evening.join("Ben", auto="easy") if way_back == "join" else me.start(flows.resume())
    ours, theirs = (await ending(evening.keep(ben))).report, (await ending(host)).report
    assert ours == theirs and ours.status is Status.FINISHED


async def test_a_seat_whose_host_never_answers_is_kept_for_an_hour(evening):
    await (await miss_the_start(evening)).close()
    me = evening.someone("Ben")
    assert "No room is open" in await failure(evening.keep(me.start(flows.resume())))
    assert seats_of(evening, "Ben")
    await asyncio.sleep(MAX_UNSTARTED_AGE)
    assert "did not start with you" in await failure(evening.keep(me.start(flows.resume())))
    assert not seats_of(evening, "Ben")


@pytest.mark.parametrize("crasher", [0, 1], ids=["host", "guest"])
async def test_the_result_is_served_from_the_room(evening, monkeypatch, crasher):
    """One crashes before the last step is on their disk, and resumes once the other has got up."""

    def deaf_at_the_end(*arguments):
        node = Node(*arguments)
        if node.person != crasher:
            return node
        node._sign_result = lambda: False
        node.replica.flush = lambda sync=False, flush=node.replica.flush: (
            None if node.table.ended else flush(sync=sync)
        )
        node._check_for_end = lambda now: None
        return node

    with monkeypatch.context() as patch:
        patch.setattr("netcore.client.match.Node", deaf_at_the_end)
        host = await evening.host(players=2, auto="easy", name="Friday")
        players = [host, evening.join("Ben", auto="easy")]
        gone, stays = players[crasher], players[1 - crasher]
        first = await ending(stays)
    await gone.close()
    await scene(stays, TableScene, lambda table: table.ending.lacking)
    stays.go_back()
    await scene(stays, RoomScene)
    settling = asyncio.create_task(stays.settled())
    await asyncio.sleep(0.3)
    assert stays.lacking == (("Ada", "Ben")[crasher],) and not settling.done()

    me = evening.someone(("Ada", "Ben")[crasher], auto="easy")
    assert own_report(me.store).status is Status.UNFINISHED
    back = await ending(evening.keep(me.start(flows.resume())))
    assert replace(back.report, unsigned=()) == replace(first.report, unsigned=())
    await asyncio.wait_for(settling, 30)
    assert not stays.lacking
    assert own_report(evening.store("Ada")) == own_report(evening.store("Ben"))
    assert not seats_of(evening, ("Ada", "Ben")[1 - crasher])
