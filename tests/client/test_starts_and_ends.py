"""Links that drop just as a game starts or ends."""

import asyncio
from dataclasses import replace

import pytest

from netcore.analysis.study.history import past_games
from netcore.client import resuming, session
from netcore.client.scenes import RoomScene, TableScene
from netcore.formats.report import Status
from netcore.formats.verify import verify
from netcore.node.node import Node
from netcore.room.gossip import RoomGossip
from netcore.storage.seat import saved_seats
from tests.support.sessions import crashing_at_the_start, ending, failure, scene, someone

pytestmark = pytest.mark.usefixtures("fast")


def seats_of(evening, name):
    return saved_seats(someone(evening.folder, name).home)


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
    assert not list(evening.folder.glob("Ben/rooms/*"))
    return host


@pytest.mark.parametrize("way_back", ["join", "resume"])
async def test_a_guest_who_signs_and_misses_the_start_takes_the_seat(evening, way_back):
    host = await miss_the_start(evening)
    me = someone(evening.folder, "Ben", auto="easy")
    assert session.resumable(me.home) == "Terrible Monster with Ada"
    ben = evening.join("Ben", auto="easy") if way_back == "join" else session.resume(me)
    ours, theirs = (await ending(evening.keep(ben))).report, (await ending(host)).report
    assert ours == theirs and ours.status is Status.FINISHED


async def test_a_seat_whose_host_never_answers_is_kept_for_an_hour(evening, monkeypatch):
    await (await miss_the_start(evening)).close()
    me = someone(evening.folder, "Ben")
    assert "No table is open" in await failure(evening.keep(session.resume(me)))
    assert seats_of(evening, "Ben")
    monkeypatch.setattr(resuming, "MAX_UNSTARTED_AGE", -1)
    assert "did not start with you" in await failure(evening.keep(session.resume(me)))
    assert not seats_of(evening, "Ben")


@pytest.mark.parametrize("crasher", [0, 1], ids=["host", "guest"])
async def test_the_result_is_served_from_the_room(evening, monkeypatch, crasher):
    """One crashes before the last step is on their disk, and resumes once the other has got up."""

    def deaf_at_the_end(journal, *rest):
        node = Node(journal, *rest)
        if node.person != crasher:
            return node
        node._sign_result = lambda: False
        node.replica.flush = lambda sync=False, flush=node.replica.flush: (
            None if node.table.ended else flush(sync=sync)
        )
        node._take_stock = lambda now: None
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

    me = someone(evening.folder, ("Ada", "Ben")[crasher], auto="easy")
    assert [game.result for game in past_games(me.home)] == ["unfinished"]
    back = await ending(evening.keep(session.resume(me)))
    assert replace(back.report, unsigned=()) == replace(first.report, unsigned=())
    await asyncio.wait_for(settling, 30)
    assert not stays.lacking
    assert verify(back.log) == verify(first.log)
    assert not seats_of(evening, ("Ada", "Ben")[1 - crasher])
