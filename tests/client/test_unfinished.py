"""Duels that stop, in rooms: leaving, paying, calling off and old seats."""

import asyncio
from dataclasses import replace

import pytest

from netcore.client import flows
from netcore.client.log_sync import LogSync
from netcore.client.scenes import RoomScene, TableScene
from netcore.errors import Problem
from netcore.formats.report import Status
from netcore.room import debts
from netcore.room.game_logs import GameLogs
from netcore.storage import rooms
from tests.client.test_rooms import playing, reopen, scored
from tests.support.sessions import DUEL, ending, scene, seated
from tests.support.waiting import until

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]


def answer(each, table):
    each.move(table.ask.step, table.view.moves()[table.view.seat])


async def ben_walks_out(evening, grace=60):
    """At the first throw, which Ada then makes. Gives her session."""
    ada, ben = await evening.gather("Ben", terms=replace(DUEL, grace=grace))
    ada.room.start()
    await playing(ben)
    await ben.close()
    answer(ada, await scene(ada, TableScene, lambda t: t.ask and t.silent_opponent == 1))
    await scene(ada, TableScene, lambda table: table.awaited == (1,))
    return ada


def saved(evening, name):
    (room,), _ = rooms.saved_rooms(evening.store(name))
    return room.summary


def seats(evening, name):
    """The folder of each seat: the player's own, or a room's."""
    return [".seats" if ".seats/" in each else "seats" for each in evening.files(f"{name}/*.seat")]


async def owing(each, debtor):
    room = await scene(each, RoomScene, lambda r: r.unfinished and r.unfinished[0].debtor == debtor)
    return room.unfinished[0]


async def test_whoever_stayed_has_won_after_the_grace_time_even_before_stopping(evening):
    ada = await ben_walks_out(evening, grace=1)
    await scene(ada, TableScene, lambda table: table.dilemma)
    await until(lambda: saved(evening, "Ada").standings)
    rows = [(row.name, row.won, row.silent) for row in saved(evening, "Ada").standings]
    assert rows == [("Ada", 1, 0), ("Ben", 0, 1)] and saved(evening, "Ada").debts[0].counted


async def test_she_goes_to_bed_he_pays_alone_and_they_finish_another_day(evening):
    await (await ben_walks_out(evening)).leave()
    assert seats(evening, "Ada") == ["seats"] and saved(evening, "Ada").debts[0].debtor == 1

    ada, ben = reopen(evening, "Ada"), reopen(evening, "Ben")
    duel = await owing(ben, 1)
    ben.room.play_on(duel.game_id)
    answer(ben, await scene(ben, TableScene, lambda table: table.ask and table.awaited == (1,)))
    await owing(ada, 0)
    await scene(ada, RoomScene, lambda room: room.tables)
    await ada.close()
    ada = reopen(evening, "Ada")
    await scene(ada, RoomScene, lambda room: room.tables)
    await asyncio.sleep(0.3)
    assert isinstance(ada.scene, RoomScene), "a debt opens no table unasked"

    ada.room.play_on(duel.game_id)
    await scene(ada, TableScene, lambda table: table.players[1].link)
    await ben.resign()
    assert (await ending(ada)).report.status is Status.FINISHED
    ada.go_back()
    assert not (await scene(ada, RoomScene, scored(1))).unfinished


async def test_a_game_that_is_called_off_counts_for_nobody_and_its_seats_are_put_away(evening):
    await (await ben_walks_out(evening)).leave()
    both = [reopen(evening, "Ada"), reopen(evening, "Ben")]
    for each in both:
        duel = await owing(each, 1)
        each.room.call_off(duel.game_id)
    for each, name in zip(both, ("Ada", "Ben"), strict=True):
        room = await scene(each, RoomScene, lambda room: not room.unfinished)
        assert not room.all_time.rows and seats(evening, name) == [".seats"]
    with pytest.raises(Problem, match="no longer waiting"):
        both[0].room.play_on("00")


async def test_a_debtor_who_waits_until_her_seat_has_gone_finds_that_she_can_still_answer(
    evening, monkeypatch
):
    await (await ben_walks_out(evening)).leave()
    with monkeypatch.context() as patch:
        patch.setattr(debts, "SEAT_KEPT", 0)
        ada = reopen(evening, "Ada")
        await until(lambda: seats(evening, "Ada") == [".seats"])
        assert flows.resumable(evening.store("Ada")) is None
    ben = reopen(evening, "Ben")
    game = (await owing(ben, 1)).game_id
    ben.room.play_on(game)
    answer(ben, await scene(ben, TableScene, lambda table: table.ask and table.awaited == (1,)))
    await owing(ada, 0)
    await ben.leave()
    ada.room.play_on(game)
    await scene(ada, TableScene, lambda table: table.awaited == (1,) or table.ask)


async def test_a_game_is_not_offered_while_our_own_log_of_it_is_being_read(evening, monkeypatch):
    await (await ben_walks_out(evening)).leave()
    ada, ben = reopen(evening, "Ada"), reopen(evening, "Ben")
    await owing(ben, 1)
    await scene(ada, RoomScene, seated(2))
    log_index = ada._runner.room.gossip.log_index
    await until(lambda: [len(game.logs) for game in log_index.games.values()] == [2])
    await ben.close()
    records = GameLogs.records
    with monkeypatch.context() as patch:  # as if hers were too long for the saved room
        patch.setattr(
            GameLogs, "records", lambda s: [r for r in records(s) if r[0] != log_index.me]
        )
        log_index.version += 1
        await ada.close()

    may_read, read_own = asyncio.Event(), LogSync._read_own

    async def held_up(self, path):
        await may_read.wait()
        await read_own(self, path)

    monkeypatch.setattr(LogSync, "_read_own", held_up)
    ada = reopen(evening, "Ada")
    assert not (await scene(ada, RoomScene)).unfinished
    may_read.set()
    ada.room.call_off((await owing(ada, 1)).game_id)


async def test_a_debtors_seat_is_deleted_after_thirty_days(evening, monkeypatch):
    await (await ben_walks_out(evening)).leave()
    reopen(evening, "Ada")
    ben = reopen(evening, "Ben")
    await owing(ben, 1)
    monkeypatch.setattr(debts, "SEAT_KEPT", 0)
    await until(lambda: not seats(evening, "Ben"))
    await scene(ben, RoomScene, seated(2))


async def test_a_win_that_a_crash_kept_out_of_the_saved_room_is_read_from_its_log(evening):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ben)
    await playing(ada)
    (room,), _ = rooms.saved_rooms(store := evening.store("Ada"))
    before = store.open(room.file).read()
    await ben.leave()
    await ending(ada)
    await ada.close()
    store.save(room.file, before)
    assert (await scene(reopen(evening, "Ada"), RoomScene, scored(1))).all_time.rivals[0].won == 1
