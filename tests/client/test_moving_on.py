"""An evening keeps moving: after a crash, a late arrival, a full disk or a lost identity."""

import asyncio
from dataclasses import replace

import pytest

from netcore import avatars
from netcore.client import flows
from netcore.client.scenes import (
    BY_YOU,
    Awaited,
    Failed,
    Format,
    RemovalEffects,
    Role,
    RoomScene,
    TableScene,
    Wait,
    ends_a_series,
)
from netcore.room.host import RoomHost
from netcore.storage import dates
from netcore.storage.names import LOGS, files_in
from netcore.storage.seat import MAX_UNSTARTED_AGE
from netcore.table.terms import Terms
from tests.client.test_rooms import one_resigns, playing, reopen, said
from tests.support.sessions import (
    all_different,
    ending,
    failure,
    named,
    ready,
    scene,
    seated,
)
from tests.support.waiting import until
from tui.present.ending import ending_words

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]

SHORT = Terms("boo", {"length": "short"}, turn_clock=0)
FIRST_TO_2 = Format.parse("first-to:2")


def resume(evening, name, **how):
    return evening.start(name, flows.resume(), **how)


def series(condition):
    return lambda room: room.series and condition(room.series)


async def at_a_table(*people):
    for each in people:
        await scene(each, TableScene, lambda table: table.check_words and not table.ending)


async def test_one_ready_covers_a_series_for_a_guest_who_was_killed_in_it(evening):
    ada, ben = await evening.gather("Ben", series=FIRST_TO_2)
    ada.room.start()
    await playing(ben)
    await ben.close()
    ben = resume(evening, "Ben")
    await one_resigns(ada, ben)
    await playing(ben)
    await ben.resign()
    await ending(ada)
    ada.go_back()
    await scene(ada, RoomScene, series(lambda s: s.waits == (Wait(("Ben",), Awaited.TO_BE_READY),)))
    await ben.close()
    room = await scene(
        ada, RoomScene, series(lambda s: s.waits == (Wait(("Ben",), Awaited.TO_COME_BACK),))
    )
    assert not room.series.has_majority
    await one_resigns(ada, ben := reopen(evening, "Ben"))
    assert ends_a_series(await scene(ben, RoomScene, ends_a_series)).leaders[0].name == "Ben"


async def test_one_who_was_voted_out_and_resumes_afterwards_gets_the_result_and_the_room(evening):
    ada = await evening.host(replace(SHORT, grace=1), auto="easy", players=3, name="Friday")
    ben, cy = evening.join("Ben", auto="easy"), evening.join("Cy")
    await playing(cy)
    await asyncio.sleep(0.2)  # or Cy may keep a step that the others never get, and be on a fork
    await cy.close()
    winner = (await ending(ada)).report.winner
    for each in (ada, ben):
        await ending(each)
        each.go_back()
    await until(lambda: not (ada._client.matches or ben._client.matches))
    cy = resume(evening, "Cy")
    end = await ending(cy)
    assert end.report.winner == winner and f"{winner} wins" in " ".join(ending_words(cy.scene))
    await scene(ada, RoomScene, lambda room: len(room.players) == 3 and not room.tables)
    cy.go_back()
    await scene(cy, RoomScene, lambda room: room.tonight.games == 1)


async def test_a_lost_identity_is_explained_and_the_invite_lets_them_in_as_someone_new(evening):
    ada, ben = await evening.gather("Ben")
    await ben.close()
    evening.store("Ben").delete("identity.key")
    assert "identity.key no longer holds" in await failure(reopen(evening, "Ben"))
    ben = evening.join("Ben")
    await scene(
        ben, RoomScene, lambda room: any("new here" in str(line.text) for line in room.chat)
    )
    ben.room.set_ready(True)
    assert len((await scene(ada, RoomScene, ready(2))).absent) == 1
    await ben.close()
    await scene(reopen(evening, "Ben"), RoomScene, seated(2))


async def host_is_killed_while_they_sign(evening, monkeypatch, *names):
    monkeypatch.setattr(RoomHost, "_gather", lambda *_: None)
    ada, *others = await evening.gather(*names, terms=SHORT)
    ada.room.start()
    await until(lambda: len(evening.files("*/seats/*.seat")) == len(names) + 1)
    monkeypatch.setattr(ada._runner, "leave", lambda: None)
    await ada.close()
    return others


async def test_the_seats_of_a_game_whose_host_was_killed_at_its_start_go(evening, monkeypatch):
    await host_is_killed_while_they_sign(evening, monkeypatch, "Ben", "Cy")
    await until(lambda: len(evening.files("*/seats/*.seat")) == 1)
    resume(evening, "Ada")
    await until(lambda: not evening.files("*/seats/*.seat"))


async def test_with_nobody_to_ask_such_a_seat_goes_after_an_hour(evening, monkeypatch):
    (ben,) = await host_is_killed_while_they_sign(evening, monkeypatch, "Ben")
    await scene(ben, RoomScene, said("The game could not start, because someone dropped out."))
    await asyncio.sleep(60)
    assert evening.files("Ben/seats/*.seat")
    evening.platforms["Ben"].clock.offset += MAX_UNSTARTED_AGE
    await until(lambda: not evening.files("Ben/seats/*.seat"))


async def test_resume_and_last_weeks_invite_offer_the_room(evening):
    ada, ben = await evening.gather("Ben", name="Friday")
    await ben.close()
    ada.room.new_words()
    await scene(
        ada, RoomScene, lambda room: room.invites and str(evening.invite) not in room.invites
    )
    for attempt in (resume(evening, "Ben"), evening.join("Ben")):
        failed = await scene(attempt, Failed)
        assert failed.offer.name == "Friday" and "`monsterboo room`" in str(failed.reason)
    assert not (await scene(evening.join("Cy"), Failed)).offer
    await ada.close()
    assert (await scene(evening.join("Ben"), Failed)).offer


async def test_a_friend_who_arrives_during_a_first_to_has_a_seat_in_the_next_game(evening):
    ada, ben = await evening.gather("Ben", terms=SHORT, series=FIRST_TO_2)
    ada.room.start()
    await at_a_table(ada, ben)
    cy = evening.join("Cy")
    await scene(cy, RoomScene, series(lambda s: s.role is Role.LATE))
    cy.room.set_ready(True)
    room = await scene(cy, RoomScene, series(lambda s: s.role is Role.ASKING))
    assert room.series.change.yet_to_agree == ("Ada", "Ben")
    await ben.resign()
    for each in (ada, ben):
        await ending(each)
        each.go_back()
        await scene(each, RoomScene, series(lambda s: s.change and s.change.friend == "Cy"))
        each.room.let_friend_in("Cy")
    table = await scene(cy, TableScene)
    assert table.names == ("Ada", "Ben", "Cy") and table.series.rows[0].won == 1


async def test_nobody_waits_for_someone_who_has_left_for_tonight(evening):
    ada, ben = await evening.gather("Ben", series=FIRST_TO_2)
    ada.room.start()
    await playing(ben)
    await playing(ada)
    assert ben.scene.series.leaving_withdraws
    await ben.leave()
    await ending(ada)
    ada.go_back()
    ended = ends_a_series(await scene(ada, RoomScene, ends_a_series))
    assert ended.complete and (ended.leaders[0].name, ended.leaders[0].won) == ("Ada", 2)


@pytest.mark.parametrize("first", ["an SSH guest", "a bot"])
async def test_whoever_came_first_keeps_their_monster(evening, first):
    ada = await evening.host(SHORT)
    ada.room.add_bot("easy") if first == "a bot" else evening.join("Sam", door_pass=ada.door_pass)
    _, early = (await scene(ada, RoomScene, all_different(2))).players
    names = (f"Late{n}" for n in range(500))
    late = evening.join(
        next(n for n in names if avatars.favourite(n) == avatars.favourite(early.name))
    )

    for each in (late, ada):
        room = await scene(each, RoomScene, all_different(3))
        assert named(room, early.name).avatar == early.avatar


async def test_a_full_disk_at_a_start_leaves_the_player_in_the_room(evening):
    ada, ben = await evening.gather("Ben")
    evening.store("Ben").is_full = True
    ada.room.start()
    why = "Cannot write to memory (No space left on device)."
    await scene(ben, RoomScene, said(f"{why} Then say again that you are ready."))
    evening.store("Ben").is_full = False
    await scene(ada, RoomScene, lambda room: not room.countdown)
    ben.room.set_ready(True)
    await scene(ada, RoomScene, lambda room: room.can_start)
    ada.room.start()
    await playing(ben)


async def test_a_removal_names_who_would_fall_and_they_come_back_by_invite(evening):
    ada, ben = await evening.gather("Ben")
    ada.room.hand_on(named(ada.scene, "Ben").handle)
    (invite,) = (await scene(ben, RoomScene, lambda room: room.invites)).invites
    cy = evening.join("Cy", invite)
    room = await scene(ada, RoomScene, seated(3))
    assert [player.let_in_by for player in room.players] == [None, BY_YOU, "Ben"]
    bens = named(room, "Ben").handle
    await scene(cy, RoomScene, seated(3))
    assert cy.room.removal(bens) == RemovalEffects(False, backers=("Ada",))
    assert ada.room.removal(bens) == RemovalEffects(True, ("Cy",), can_keep=True)
    ada.room.remove(bens)
    assert "came in through someone who was" in await failure(cy)
    await scene(ada, RoomScene, lambda room: room.can_take_over)
    ada.room.take_over()
    (invite,) = (await scene(ada, RoomScene, lambda room: room.invites)).invites
    await scene(evening.join("Cy", invite), RoomScene, seated(2))
    assert named(await scene(ada, RoomScene, seated(2)), "Cy").handle == named(room, "Cy").handle


async def test_chat_is_heard_and_a_game_is_the_latest_after_a_clock_is_put_back(evening):
    clocks = [evening.someone(name).platform.clock for name in ("Ada", "Ben")]

    def put_forward(seconds):
        for clock in clocks:
            clock.offset += seconds

    put_forward(10**8)
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await one_resigns(ada, ben)
    await scene(ben, RoomScene)
    ben.room.set_ready(True)
    await scene(ada, RoomScene, ready(2))
    put_forward(-(10**8))
    ada.room.start()
    game_id = (await playing(ben)).game_id
    put_forward(10**8)
    ben.chat("before")
    await scene(ada, TableScene, said("before"))
    await ben.close()
    put_forward(-(10**8))
    await playing(ben := resume(evening, "Ben"))
    ben.chat("after")
    await scene(ada, TableScene, said("after"))
    latest, _ = dates.newest_first(store := evening.store("Ben"), files_in(store, LOGS))
    assert game_id[:16] in latest
