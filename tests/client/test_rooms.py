"""Rooms, with whole clients."""

import asyncio
from dataclasses import replace

import pytest

from netcore import avatars
from netcore.client import flows, log_sync
from netcore.client.log_sync import LogSync
from netcore.client.membership import Membership
from netcore.client.scenes import Format, RoomScene, TableScene, ends_a_series
from netcore.errors import Problem
from netcore.formats.report import Status
from netcore.link.invite_key import INVITE_LASTS
from netcore.node.gossip import TableGossip
from netcore.room import consent
from netcore.room import room as pure
from netcore.room.gossip import RoomGossip
from netcore.room.offers import MAX_BAD_LOGS
from netcore.storage import rooms
from netcore.storage.game_notes import noted_avatars
from netcore.storage.names import LOGS, ROOMS, files_in
from netcore.table.terms import Terms
from tests.support.sessions import (
    DUEL,
    all_different,
    crashing_at_the_start,
    ending,
    failure,
    named,
    ready,
    scene,
    seated,
)
from tests.support.waiting import until
from tui.present.chat import line_of

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]


async def playing(each):
    """And linked, since the first question can come sooner."""

    def is_on(table):
        return table.ask and not table.ending and any(player.link for player in table.players)

    return await scene(each, TableScene, is_on)


async def one_resigns(loser, winner):
    """And both go back to the room."""
    for each in (loser, winner):
        await playing(each)
    await loser.resign()
    for each in (loser, winner):
        await ending(each)
        each.go_back()


def said(words):
    return lambda shown: words in [line_of(line).text for line in shown.chat]


def scored(games):
    return lambda room: sum(row.won for row in room.tonight.rows) == games


def reopen(evening, name, title=None):
    return evening.start(name, flows.reopen(title, flows.Hosting()))


async def test_a_late_friend_enters_watches_chats_and_sits_for_the_next(evening):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ben)
    cy = evening.join("Cy")
    room = await scene(cy, RoomScene, lambda room: room.tables)
    assert room.tables[0].names == ("Ada", "Ben")
    cy.room.watch(room.tables[0].game_id)
    await scene(cy, TableScene, lambda table: table.check_words)
    cy.chat("sorry I am late")
    await scene(ben, TableScene, said("sorry I am late"))
    ben.chat("never mind")
    heard = await scene(cy, TableScene, said("never mind"))
    cy.room.set_ready(True)

    await one_resigns(ben, ada)
    assert (await ending(cy)).report.winner == "Ada" and len(heard.chat) == 2
    await scene(ada, RoomScene, ready(2))
    ada.room.start()
    table = await scene(cy, TableScene, lambda table: table.view.seat is not None)
    assert [(player.name, player.wins) for player in table.players] == [("Ada", 1), ("Cy", 0)]


async def test_switching_games_keeps_the_people_the_chat_and_the_score(evening):
    ada, ben, cy = await evening.gather("Ben", "Cy")
    ada.chat("a duel first")
    ada.room.start()
    duel = await playing(ada)
    await one_resigns(ada, ben)
    ada.room.set_game(Terms("boo"), None)
    for each in (ben, cy):
        await scene(each, RoomScene, lambda room: room.terms.game == "boo" and scored(1)(room))
        each.room.set_ready(True)
    await scene(ada, RoomScene, ready(3))
    ada.room.start()
    table = await scene(cy, TableScene)
    assert [player.wins for player in table.players] == [0, 1, 0] and said("a duel first")(table)
    # Ada's log and Ben's can end differently, and then both may have been fetched.
    fetched = {name.rpartition("/")[2][:16] for name in evening.files("Cy/rooms/*.logs/*")}
    assert fetched == {duel.game_id[:16]} and not evening.files("Cy/logs/*-terrible-*")


async def test_everyone_sees_who_wants_to_play_again(evening):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ada)
    await playing(ben)
    await ben.resign()
    first = await ending(ben)
    ben.rematch()
    await scene(ada, TableScene, lambda table: table.ending and table.players[1].ready)
    ada.rematch()
    await scene(ben, TableScene, lambda table: table.game_id != first.report.game_id)


@pytest.mark.parametrize("way_back", ["resume", "join", "room"])
async def test_a_guest_who_comes_back_finishes_the_game_and_is_in_the_room(evening, way_back):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ben)
    await ben.close()
    me = evening.someone("Ben")
    ways = {
        "resume": lambda: evening.keep(me.start(flows.resume())),
        "join": lambda: evening.join("Ben"),
    }
    ben = ways.get(way_back, lambda: reopen(evening, "Ben"))()
    await one_resigns(ada, ben)
    await scene(ben, RoomScene, seated(2))
    room = await scene(ben, RoomScene, scored(1))
    assert [(player.name, player.wins) for player in room.players] == [("Ada", 0), ("Ben", 1)]
    assert not room.absent


async def test_a_resignation_reaches_an_opponent_who_was_cut_off_at_the_time(evening):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ada)
    await playing(ben)
    await ben.close()
    await ada.resign()
    await ending(ada)
    ada.go_back()
    await scene(ada, RoomScene)
    report = (await ending(evening.start("Ben", flows.resume()))).report
    assert (report.winner, [gone.reason for gone in report.removed]) == ("Ben", ["left"])


@pytest.mark.parametrize("lost", [None, "room", "table"])
async def test_a_players_line_is_shown_once_whichever_copy_arrives(evening, monkeypatch, lost):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ada)
    await playing(ben)
    with monkeypatch.context() as patch:
        if lost:
            patch.setattr(
                {"room": RoomGossip, "table": TableGossip}[lost], "flood", lambda *_: None
            )
        for text in ("boo", "boo", "that is all"):
            ben.chat(text)
        await scene(ada, TableScene, said("that is all"))
    await one_resigns(ben, ada)  # which follows the table's copies
    for each in (ada, ben):
        room = await scene(each, RoomScene, scored(1))
        heard = [line.text for line in room.chat if line.name == "Ben"]
        assert heard == ["boo", "boo", "that is all"]


async def test_someone_who_is_blocked_is_not_heard_through_the_table_either(evening):
    ada, ben = await evening.gather("Ben")
    handle = named(ada.scene, "Ben").handle
    ada.room.start()
    await playing(ada)
    await playing(ben)
    ada.room.block(handle, True)
    ben.chat("boo")
    await scene(ben, TableScene, said("boo"))
    await ben.resign()
    await ending(ada)
    assert not said("boo")(ada.scene)


async def test_chat_arrives_after_a_resume_with_the_clock_an_hour_earlier(evening):
    ada, ben = await evening.host(players=2), evening.join("Ben")
    for hours in (1, 2, 3):
        await playing(ben)
        await scene(ben, TableScene, lambda table: table.players[0].link)
        await scene(ada, TableScene, lambda table: table.players[1].link)
        ben.chat(f"line {hours}")
        await scene(ada, TableScene, said(f"line {hours}"))
        await ben.close()
        evening.platforms["Ben"].clock.offset -= 3_600
        ben = evening.start("Ben", flows.resume())


async def test_a_member_who_signs_and_then_crashes_takes_the_seat_on_resuming(evening):
    with crashing_at_the_start("Ben"):
        ada = await evening.host(players=2, auto="easy")
        await failure(evening.join("Ben"))
    ben = evening.start("Ben", flows.resume(), auto="easy")
    assert (await ending(ben)).report.status is (await ending(ada)).report.status is Status.FINISHED


async def test_the_room_goes_on_under_a_new_host_with_a_new_invite(evening):
    ada, ben, cy = await evening.gather("Ben", "Cy")
    assert ada.scene.parting.next_host == "Ben"
    await ada.leave()
    room = await scene(ben, RoomScene, lambda room: room.hosting and room.invites)
    (invite,) = room.invites
    assert evening.invite.words not in invite
    evening.join("Dot", invite)
    room = await scene(cy, RoomScene, lambda room: "Dot" in [p.name for p in room.players])
    assert not room.is_ready and said("Ben is the host now.")(room)


async def test_a_saved_room_opens_with_no_invite_and_its_score(evening):
    ada, ben, cy = await evening.gather("Ben", "Cy", name="Friday")
    ada.room.start()
    await one_resigns(ada, ben)
    await scene(cy, RoomScene, scored(1))
    for each in (cy, ben, ada):
        await each.leave()
    (saved,), faults = rooms.saved_rooms(evening.store("Cy"))
    assert [member.name for member in saved.summary.members] == ["Ada", "Ben", "Cy"]
    assert saved.summary.standings[0].name == "Ben" and not faults

    await asyncio.sleep(7 * 24 * 3_600)
    ben, cy = reopen(evening, "Ben", "FRIDAY"), reopen(evening, "Cy")
    room = await scene(cy, RoomScene, lambda room: room.can_take_over and len(room.players) == 2)
    assert (room.tonight.games, room.all_time.games, room.absent[0].name) == (0, 1, "Ada")
    assert "another window" in await failure(reopen(evening, "Cy"))
    cy.room.take_over()
    await scene(ben, RoomScene, lambda room: room.host == 1)
    ada = reopen(evening, "Ada")
    await scene(ada, RoomScene, lambda room: room.host == 2 and not room.invites)


async def test_an_invite_survives_a_restart_but_not_new_words_or_twelve_hours(evening):
    ada = await evening.host(name="Friday")
    await ada.close()
    ada = reopen(evening, "Ada")
    await scene(ada, RoomScene, lambda room: room.invites)
    await scene(evening.join("Ben"), RoomScene)
    ada.room.new_words()
    room = await scene(ada, RoomScene, lambda room: room.invites.keys() - {str(evening.invite)})
    assert "mistyped or expired" in await failure(evening.join("Cy"))
    evening.platforms["Ada"].clock.offset += INVITE_LASTS
    await scene(ada, RoomScene, lambda now: now.invites.keys() - room.invites.keys())


async def test_a_removal_never_touches_a_running_game(evening):
    ada, ben, cy = await evening.gather("Ben", "Cy")
    ada.room.set_ready(False)
    await scene(ada, RoomScene, lambda room: room.can_start and not room.is_ready)
    ada.room.start()
    await playing(ben)
    ada.room.remove(named(ada.scene, "Ben").handle)
    await scene(cy, TableScene, said("Ada removed Ben from the room."))
    await one_resigns(ben, cy)
    assert "were removed" in await failure(ben)
    assert "were removed" in await failure(reopen(evening, "Ben"))
    room = await scene(ada, RoomScene, scored(1))
    await scene(cy, RoomScene, scored(1))
    gossips = [each._runner.room.gossip for each in (ada, cy)]
    await until(lambda: not any(c.statuses[key].game for c in gossips for key in c.present()))
    await scene(evening.join("Ben", next(iter(room.invites))), RoomScene, scored(1))


async def test_a_series_with_people_has_a_countdown_for_each_game_and_an_end(evening):
    ada, ben = await evening.gather("Ben", series=Format.parse("first-to:2"))
    ada.room.start()
    for loser, winner in ((ada, ben), (ben, ada), (ada, ben)):
        await one_resigns(loser, winner)
    for each in (ada, ben):
        series = ends_a_series(await scene(each, RoomScene, ends_a_series))
        assert [(row.name, row.won) for row in series.rows] == [("Ben", 2), ("Ada", 1)]
        assert series.complete and not series.disputed


@pytest.mark.parametrize("how", ["huge", "endless", "silent", "altered", "of another game"])
async def test_a_false_log_costs_bounded_time_and_changes_no_score(evening, monkeypatch, how):
    other = evening.start("Zed", flows.play(DUEL, 1, "easy"), auto="easy")
    await ending(other)
    (name,) = files_in(store := evening.store("Zed"), LOGS)
    log = store.open(name).read()
    served = []

    async def lie(_, name, pipe):
        served.append(name)
        if how in ("altered", "of another game"):
            content = log[:-9] + bytes(9) if how == "altered" else log
            for at in range(0, len(content), log_sync.CHUNK):
                pipe.send([len(content), content[at : at + log_sync.CHUNK]])
                await pipe.receive()
        while how != "silent":
            pipe.send([log_sync.MAX_LOG_BYTES + (how == "huge"), b"x"])
            await pipe.receive()
        await asyncio.sleep(60)

    monkeypatch.setattr(LogSync, "_send", lie)
    monkeypatch.setattr(log_sync, "FETCH_TIMEOUT", 0.3)
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await one_resigns(ada, ben)
    cy = evening.join("Cy")
    await scene(cy, RoomScene, seated(3))
    offers = cy._runner.room.gossip.log_index.offers
    await until(lambda: offers._bad.total() >= 2 and not any(offers.awaited()))
    assert served and max(offers._bad.values()) <= MAX_BAD_LOGS
    assert (await scene(cy, RoomScene, lambda room: not room.arriving)).tonight.rows == ()


async def test_a_member_who_floods_is_read_slowly_and_holds_up_no_game(evening):
    ada, ben, eve = await evening.gather("Ben", "Eve")
    flooder, room = eve._runner, ada._runner.room
    heard, receive = [], room.receive
    room.receive = lambda peer, frame: (heard.append(peer), receive(peer, frame))
    for _ in range(20_000):
        flooder.links.send(room.me, ["logs", b""])
    ada.room.start()
    await one_resigns(ada, ben)
    assert (await scene(ada, RoomScene, scored(1))).tonight.rows[0].name == "Ben"
    assert heard.count(flooder.room.me) < 10_000


async def test_a_seventeenth_is_told_that_the_room_is_full(evening, monkeypatch):
    monkeypatch.setattr(pure, "MAX_PRESENT", 2)
    await evening.gather("Ben")
    assert "is full" in await failure(evening.join("Cy"))


async def test_a_spectator_in_the_lobby_hears_the_members_through_the_host(evening):
    _, ben = await evening.gather("Ben")
    watcher = evening.join("Cy", watch=True)
    await scene(watcher, RoomScene, seated(2))
    ben.chat("welcome")
    assert (await scene(watcher, RoomScene, said("Ben: welcome"))).chat[-1].name == "Ada"


async def test_a_damaged_room_is_reported_kept_and_hides_no_other(evening):
    for name in ("Monday", "Friday"):
        await (await evening.host(name=name)).close()
    home = evening.store("Ada")
    (friday, monday), _ = rooms.saved_rooms(home)
    whole, path = home.open(friday.file).read(), home.locate(friday.file)
    for damage in (b"", whole[:-20], whole[:-1], whole[:90] + b"!" + whole[91:], b"hello" * 9):
        home.save(friday.file, damage)
        (listed,), (fault,) = rooms.saved_rooms(home)
        assert listed == monday and path in fault
        assert path in await failure(reopen(evening, "Ada", "Friday"))
        assert home.open(friday.file).read() == damage
    assert (await scene(reopen(evening, "Ada"), RoomScene)).name == "Monday"


async def test_a_seat_is_resumed_even_if_its_room_is_lost(evening):
    ada, ben = await evening.gather("Ben")
    ada.room.start()
    await playing(ben)
    await ben.close()
    me = evening.someone("Ben")
    me.store.delete(ROOMS)
    ben = evening.keep(me.start(flows.resume()))
    await playing(ben)
    await ada.resign()
    await ending(ben)
    ben.rematch()
    assert (await scene(ben, RoomScene, scored(1))).is_member


async def test_only_so_many_rooms_are_saved_and_none_is_thrown_out(evening, monkeypatch):
    monkeypatch.setattr(rooms, "MAX_ROOMS", 1)
    await (await evening.host(name="Monday")).close()
    room = await scene(await evening.host(name="Friday"), RoomScene, lambda room: room.notice)
    (saved,), _ = rooms.saved_rooms(evening.store("Ada"))
    assert "forget some" in str(room.notice) and saved.summary.name == "Monday"


async def test_a_program_saves_no_room_unless_asked_and_nobody_saves_an_empty_one(evening):
    ada, ben = await evening.host(players=2, auto="easy"), evening.join("Ben", auto="easy")
    for each in (ada, ben):
        await ending(each)
        await each.close()
    await (await evening.host()).close()
    assert not evening.files("*/rooms/*")


async def test_forgetting_a_room_ends_membership(evening):
    ada, ben = await evening.gather("Ben")
    await ben.leave(for_good=True)
    assert not (await scene(ada, RoomScene, seated(1))).absent
    assert not evening.files("Ben/rooms/*")


async def test_a_watcher_is_brought_back_to_see_their_countdown(evening, monkeypatch):
    ada, ben, cy, dot = await evening.gather("Ben", "Cy", "Dot")
    ada.room.start()
    room = await scene(cy, RoomScene, lambda room: room.tables)
    cy.room.watch(room.tables[0].game_id)
    await scene(cy, TableScene)
    monkeypatch.setattr(consent, "COUNTDOWN", 600)
    await until(lambda: not ada._runner.room.as_host.objection())
    ada.room.start()
    room = await scene(cy, RoomScene, lambda room: room.countdown and room.countdown.ends)
    assert room.countdown.names == ("Cy", "Dot") and isinstance(ben.scene, TableScene)
    await scene(dot, RoomScene, lambda room: room.countdown and room.countdown.ends)
    cy.room.stop_start()
    await scene(dot, RoomScene, said("Cy stopped the start."))


async def test_the_countdown_shows_which_seats_are_bots(evening, monkeypatch):
    monkeypatch.setattr(consent, "COUNTDOWN", 600)
    ada, ben = await evening.gather("Ben", terms=Terms(), bots=1)
    ada.room.start()
    room = await scene(ben, RoomScene, lambda room: room.countdown and room.countdown.ends)
    assert room.countdown.names == ("Ada", "Ben", "Moth") and room.countdown.bots == {"Moth"}


async def test_only_so_many_fetched_logs_are_kept_and_their_verdicts_stay(evening, monkeypatch):
    monkeypatch.setattr(log_sync, "MAX_FETCHED_LOGS", 1)
    ada, ben = await evening.gather("Ben", series=Format.parse("first-to:2"))
    cy = evening.join("Cy")
    ada.room.start()
    for _ in range(2):
        await one_resigns(ada, ben)
    await scene(cy, RoomScene, scored(2))
    assert len(evening.files("Cy/rooms/*.logs/*")) == 1


async def test_a_rematch_is_offered_only_on_the_same_terms(evening):
    ada, ben = await evening.host(players=2), evening.join("Ben")
    await playing(ben)
    await playing(ada)
    await ada.resign()
    assert (await ending(ben)).rematch and await ending(ada)
    ada.go_back()
    ada.room.set_game(Terms("boo"), None)
    await scene(ben, TableScene, lambda table: not table.ending.rematch)


@pytest.mark.parametrize("terms", [Terms("chess"), Terms("boo", {"length": "endless"})])
async def test_a_plan_for_a_game_that_we_lack_is_explained_and_ends_nothing(evening, terms):
    ada, ben = await evening.gather("Ben")
    as_host = ada._runner.room.as_host
    as_host.set_plan(replace(as_host.agenda.plan, terms=terms))
    await scene(ben, RoomScene, lambda room: "upgrade" in str(room.notice))


async def test_a_winner_who_goes_at_once_first_gives_the_others_the_log(evening):
    ada, ben, cy = await evening.gather("Ben", "Cy")
    ada.room.start()
    await playing(ada)
    await playing(ben)
    await ben.leave()
    await ending(ada)
    await scene(cy, RoomScene, lambda room: room.arriving or room.tonight.games)
    await ada.close()
    assert (await scene(cy, RoomScene, scored(1))).tonight.rows[0].name == "Ada"


async def test_avatars_go_from_room_to_table_and_spectators_are_shown_there(evening):
    ada, ben = await evening.gather("Ben")
    third = evening.join("Cal")
    worn = {p.name: p.avatar for p in (await scene(third, RoomScene, all_different(3))).players}
    assert len({avatar.colour for avatar in worn.values()}) == 3
    assert avatars.by_name(["Ben"])[0].colour == avatars.by_name(["Cal"])[0].colour, "order matters"
    for each in (ada, ben):
        assert {
            p.name: p.avatar for p in (await scene(each, RoomScene, all_different(3))).players
        } == worn
    ben.room.rename("Benny")
    await scene(third, RoomScene, lambda room: "Benny" in [p.name for p in room.players])
    ben.room.set_ready(True)
    await scene(ada, RoomScene, lambda room: "Benny" in room.next_up)
    ada.room.start()
    await playing(ben)
    third.room.watch((await scene(third, RoomScene, lambda room: room.tables)).tables[0].game_id)
    watched = await scene(third, TableScene)
    assert watched.avatars == (worn["Ada"], worn["Ben"])
    home = evening.store("Cal")
    assert noted_avatars(home, watched.game_id, 2) == watched.avatars

    stranger = evening.join("Dot", watch=True)
    for each in (ada, ben):
        await scene(each, TableScene, lambda at: (at.audience, at.strangers) == (("Cal",), 1))
    third.go_back()
    await stranger.close()
    await scene(ben, TableScene, lambda at: not (at.audience or at.strangers))


async def test_a_room_that_could_not_be_saved_is_saved_once_it_can_be(evening, monkeypatch):
    def refuse(*_):
        raise Problem("The disk is full.")

    with monkeypatch.context() as patch:
        patch.setattr(Membership, "save", refuse)
        ada = await evening.host(name="Friday")
        await scene(ada, RoomScene, lambda room: str(room.notice) == "The disk is full.")
    await scene(ada, RoomScene, lambda room: not room.notice)
    assert [r.summary.name for r in rooms.saved_rooms(evening.store("Ada"))[0]] == ["Friday"]
