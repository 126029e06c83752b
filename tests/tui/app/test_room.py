"""The room's screens."""

from dataclasses import replace

import pytest
from textual import events

from netcore.client import flows
from netcore.client.scenes import (
    Awaited,
    ChatLine,
    OpenTable,
    Role,
    RoomScene,
    Scoreboard,
    SeriesChange,
    TableScene,
    Wait,
    news,
)
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.room.consent import COUNTDOWN
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support import sessions
from tests.support.sessions import ANY_PORT, DUEL, named, scene
from tests.support.waiting import until
from tests.tui.app.driver import (
    click,
    player,
    seated,
    see,
    show,
    showing,
    text,
)
from tests.tui.app.tables import (
    SLOW_BOO,
    is_asked,
    play_until,
    said,
    shouts,
    start_game,
    win_by_resignation,
)
from tests.tui.rooms import (
    FAR,
    FIRST_TO_2,
    NEAR,
    ROUND_ROBIN,
    SIXTEEN,
    as_guest,
    full_room,
    room_of,
    round_robin,
)

pytestmark = pytest.mark.virtual_time


async def test_sixteen_members_and_eight_tables_fit(home):
    tables = tuple(OpenTable(str(at), (f"Left{at}", f"Right{at}")) for at in range(8))
    room = full_room(tables=tables)
    async with showing(home, room) as pilot:
        for shown in (*SIXTEEN, "Left0 v Right0", "Left7 v Right7", "15/15", "monsterboo join"):
            await see(pilot, shown)
        show(pilot, replace(room, tables=(), series=round_robin(over=True, complete=True)))
        for shown in (f"{SIXTEEN[0]} wins the series", *SIXTEEN):
            await see(pilot, shown)
        await pilot.press("enter")
        await see(pilot, "Who is here")


async def test_any_of_the_tables_in_play_can_be_watched(home, evening):
    await start_game(evening, "Ben", "Cy", "Dot", terms=DUEL, series=ROUND_ROBIN)
    eve = evening.join("Eve")
    room = await scene(eve, RoomScene, lambda room: len(room.tables) == 2)
    async with seated(home, eve) as pilot:
        await pilot.press("w", "2")
        assert (await scene(eve, TableScene)).game_id == room.tables[1].game_id


async def test_a_series_says_for_whom_it_waits_and_what_can_be_done(home):
    waiting = round_robin(waits=(Wait(("Ben",), Awaited.TO_COME_BACK),), is_long_wait=True)
    room = room_of(players=(player("Ada", ready=True, entrant=0),), series=waiting)
    async with showing(home, room) as pilot:
        await see(pilot, "Waiting for Ben to come back.")
        await see(pilot, "choose “Put")
        asking = round_robin(change=SeriesChange("Cy", ("Ben",)), role=Role.ASKING)
        show(pilot, replace(room, hosting=False, series=asking))
        await see(pilot, "You have a seat in the next game once Ben agrees.")


async def test_a_game_of_a_series_is_forfeited_only_by_f_and_then_yes(home, evening):
    terms = replace(SLOW_BOO, grace=5)
    ada, ben, cy = await start_game(evening, "Ben", "Cy", terms=terms, series=FIRST_TO_2)
    await win_by_resignation(ada, ben, cy)
    await ben.close()
    for each in (ada, cy):
        each.room.set_ready(True)
    await scene(ada, RoomScene, lambda room: room.series.can_forfeit)
    async with seated(home, ada) as pilot:
        await see(pilot, "Press F to count their game as")
        await scene(cy, RoomScene, lambda room: room.series.can_forfeit)
        cy.room.agree_to_forfeits(("Ben",))
        await pilot.press("y")
        assert ada.scene.series.can_forfeit
        await pilot.press("f", "y")
        assert (await scene(ada, TableScene)).names == ("Ada", "Cy")


async def test_a_late_friend_is_let_into_a_series_by_one_key(home, evening):
    ada, ben = await start_game(evening, "Ben", series=FIRST_TO_2)
    cy = evening.join("Cy")
    await scene(cy, RoomScene, lambda room: room.series and room.series.role is Role.LATE)
    cy.room.set_ready(True)
    await win_by_resignation(ada, ben)
    async with seated(home, ada) as pilot:
        await see(pilot, "May Cy join the series, with the wins so far?")
        ben.room.let_friend_in("Cy")
        await pilot.press("y")
        assert (await scene(cy, TableScene)).names == ("Ada", "Ben", "Cy")


async def test_a_round_robin_is_suggested_if_some_would_sit_out_a_whole_series(home, evening):
    ada, ben, *_ = await evening.gather("Ben", "Cy", "Dot", terms=Terms(), series=FIRST_TO_2)
    async with seated(home, ada) as pilot:
        await pilot.press("e", "t")
        await see(pilot, "Set it up")
        await pilot.press("enter")
        await see(pilot, "2 of you would sit out the whole series")
        await pilot.press("r")
        await until(lambda: (ben.scene.terms.game, ben.scene.format) == ("terrible", ROUND_ROBIN))


async def test_a_removal_first_names_who_would_go_too_and_offers_to_keep_them(home, evening):
    name = "[b]山田"
    ada, friend = await evening.gather(name)
    ada.room.hand_on(named(ada.scene, name).handle)
    room = await scene(friend, RoomScene, lambda room: room.invites)
    cy = evening.join("Cy", next(iter(room.invites)))
    await scene(ada, RoomScene, sessions.seated(3))
    friend.room.hand_on(named(friend.scene, "Ada").handle)
    room = await scene(ada, RoomScene, lambda room: room.hosting)
    async with seated(home, ada, size=(120, 24)) as pilot:
        await see(pilot, f"new, let in by {name}")
        await pilot.press("home", *["down"] * room.players.index(named(room, name)), "enter", "s")
        await see(pilot, f"Send {name} away?")
        await see(pilot, "Cy came in")
        await pilot.press("y")
        assert "removed" in await sessions.failure(friend)
        room = await scene(cy, RoomScene, sessions.seated(2))
        assert {player.name for player in room.players} == {"Ada", "Cy"}


async def test_q_on_the_result_goes_back_to_the_room_where_a_series_can_be_put_aside(home, evening):
    ada, ben = await start_game(evening, "Ben", terms=DUEL, series=FIRST_TO_2)
    await ben.resign()
    async with seated(home, ada) as pilot:
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "to go on with the series")
        await pilot.press("q")
        await see(pilot, "Who is here")
        assert ada.scene.plays_series
        await pilot.press("m", "p", "y")
        await until(lambda: ada.scene.has_series_aside)


async def test_a_debt_is_told_in_plain_words_and_head_to_head_comes_first(home):
    duel = UnfinishedDuel("ab", "terrible", ("Ada", "Ben"), you=0, debtor=0, counted=True)
    board = Scoreboard((ScoreRow("Ben", "b", 9, 8, 1),), (Rival("Ben", "b", 3, 1, 2),), games=9)
    async with showing(home, room_of(player("Ben"), unfinished=(duel,), all_time=board)) as pilot:
        await see(pilot, "You owe Ben a move. Press U to play on.")
        await pilot.press("p")
        await see(pilot, "It counts as your loss")
        assert text(pilot.app).index("You and Ben") < text(pilot.app).index("Tonight")


async def test_leaving_a_silent_opponent_keeps_the_seat_to_play_on_or_to_call_off(home, evening):
    ada, ben = await start_game(evening, "Ben", terms=DUEL)
    game_id, reopen = ada.scene.game_id, flows.reopen(None, flows.Hosting(listen=ANY_PORT))
    await until(lambda: ben.scene.ask)
    await ben.close()
    await play_until([ada], lambda: ada.scene.awaited == (1,) and ada.scene.silent_opponent)
    async with seated(home, ada) as pilot:
        await pilot.press("q")
        await see(pilot, "your seat is kept")
        await pilot.press("l")
        await until(lambda: not pilot.app.lifecycle)

    ada = evening.start("Ada", reopen)
    await scene(ada, RoomScene, lambda room: room.unfinished)
    async with seated(home, ada) as pilot:
        await pilot.press("u", "o")
        await until(lambda: ada.scene.unfinished[0].calling_off == (0,))
        await pilot.press("u", "enter")
        table = await scene(ada, TableScene)
        assert (table.game_id, table.ending) == (game_id, None)


async def test_chat_stays_open_until_esc_even_when_the_game_begins(home, evening):
    ada, moth = await evening.gather("Moth", terms=SLOW_BOO)
    async with seated(home, ada) as pilot:
        await pilot.press("t")
        for letter in ("h", "i", "enter", *"shall"):  # with no pause between them
            pilot.app.post_message(events.Key(letter, letter if len(letter) == 1 else None))
        await see(pilot, "shall")
        ada.room.start()
        await play_until([ada, moth], lambda: is_asked(ada, "boo"))
        await see(pilot, "Match the")
        await pilot.press("space", "b", "enter")
        assert said(moth) == ["hi", "shall b"] and is_asked(ada, "boo") and not shouts(ada)


async def test_a_countdown_comes_to_the_front_and_can_be_stopped(home, evening):
    ada, moth = await evening.gather("Moth")
    async with seated(home, moth) as pilot:
        await pilot.press("question_mark")
        ada.room.start()
        await see(pilot, ": Ada and Moth")
        await pilot.press("escape")
        await pilot.pause(COUNTDOWN + 1)
        assert isinstance(ada.scene, RoomScene) and not ada.scene.countdown


async def test_the_host_sets_up_a_series(home, evening):
    ada, moth = await evening.gather("Moth", terms=Terms())
    async with seated(home, ada) as pilot:
        await pilot.press("e", "t")
        await see(pilot, "Set it up")
        await pilot.press("right", "down", "left", "enter")
        await until(
            lambda: (moth.scene.terms, moth.scene.format) == (Terms("terrible"), FIRST_TO_2)
        )


async def test_the_score_says_what_it_leaves_out(home):
    board = Scoreboard((ScoreRow("[b]Moth", "key", 3, 1, 1, 1),), games=3, disputed=1)
    async with showing(home, room_of(all_time=board, arriving=2)) as pilot:
        await pilot.press("p")
        for shown in (
            "All time, 3 games",
            "[b]Moth",
            "2 more games are on their way",
            "1 game is not counted",
        ):
            await see(pilot, shown)


async def test_the_host_runs_the_room_by_keys_and_clicks(home, evening):
    ada, ben, cy = await evening.gather("Ben", "Cy", terms=SLOW_BOO)
    async with seated(home, ada) as pilot:
        await pilot.press("b", "h")
        await scene(ada, RoomScene, sessions.seated(4))
        assert [bot.level for bot in ada._runner.room.as_host.agenda.plan.bots] == ["hard"]
        await pilot.press("x")
        await click(pilot, "  Ben")
        await pilot.press("y")
        assert "removed" in await sessions.failure(ben)
        await pilot.press("t", *"sq", "enter", "escape")
        await until(lambda: said(cy) == ["sq"])
        assert not ada.scene.countdown
        await click(pilot, "start  ")
        table = await scene(cy, TableScene)
    assert [player.name for player in table.players if not player.bot] == ["Ada", "Cy"]
    assert len(table.players) == 3


async def test_the_host_can_copy_any_of_the_invites(home):
    async with showing(home, room_of()) as pilot:
        await see(pilot, f"monsterboo join {NEAR}")
        await click(pilot, "Next invite")
        await pilot.press("c")
        assert pilot.app.clipboard == f"monsterboo join {FAR}"
        await pilot.press("n")
        await see(pilot, f"monsterboo join {NEAR}")


async def test_a_long_invite_stands_alone_rather_than_wrap_its_command(home):
    invite = "cherry-raven-goblin-napkin@relay.example.org:4001/mezix6yrse5gs2lr"
    async with showing(home, room_of(invites={invite: "by relay"})) as pilot:
        await see(pilot, "Friends put this after `monsterboo join`")
        assert invite in map(str.strip, text(pilot.app).splitlines())
        await pilot.resize_terminal(100, 24)
        await see(pilot, f"monsterboo join {invite}")


@pytest.mark.parametrize(
    "rows",
    [
        ("jacket-castle-cauldron-nutmeg@", "192.168.178.123:43259"),
        ("cauldron-lantern-eclipse-oatmeal-koala-", "toffee-ogre"),
    ],
)
async def test_on_a_phone_an_invite_is_broken_only_between_its_parts(home, rows):
    async with showing(home, room_of(invites={"".join(rows): "eth0"}), size=(46, 22)) as pilot:
        await see(pilot, rows[0])
        assert "\n".join(rows) in "\n".join(map(str.strip, text(pilot.app).splitlines()))


async def test_on_a_phone_the_list_of_members_gives_way_to_the_warnings(home):
    doubted = player("Ben", acquaintance=Acquaintance.NEW_KEY)
    guests = (player(name, kept_by="Ada") for name in SIXTEEN[:5])
    async with showing(home, room_of(doubted, *guests, next_up=("Ada",)), size=(46, 22)) as pilot:
        await see(pilot, "Ben has a new key")
        await see(pilot, "├ Somebody long 00,")


async def test_on_a_phone_the_newest_chat_and_the_whole_plan_are_in_sight(home):
    room, chat = as_guest(room_of(player("Ben"), terms=Terms(options={"length": "short"}))), ()
    async with showing(home, room, size=(46, 22)) as pilot:
        await pilot.press("t")
        for number in range(8):
            chat += (ChatLine("Ada", f"{'blah ' * 12}number{number}"),)
            show(pilot, replace(room, chat=chat))
            await pilot.pause(0.1)
            assert f"number{number}" in text(pilot.app)
        said = " ".join(text(pilot.app).split())
        assert "Next: Monster Boo (short). A turn may take 60 seconds." in said
        assert "Length" not in said


async def test_a_refusal_goes_once_it_is_no_longer_true(home):
    waiting = room_of(player("Ben"), objection=news.Objection(news.Obstacle.SEATS))
    async with showing(home, waiting) as pilot:
        await pilot.press("s")
        show(pilot, replace(waiting, watchers=1))
        await see(pilot, "1 watching")
        assert [each.message for each in pilot.app._notifications] == [
            "Waiting for Ben to be ready."
        ]
        show(pilot, room_of(player("Ben", ready=True), next_up=("Ada", "Ben")))
        await see(pilot, "to start")
        assert not pilot.app._notifications


async def test_a_guest_has_none_of_the_hosts_keys(home, evening):
    _, moth = await evening.gather("Moth")
    async with seated(home, moth, guest=True, banner="Rejoin code: 1234") as pilot:
        room = pilot.app.screen
        for key in (*"sbxoca", "ctrl+p"):
            await pilot.press(key)
            assert pilot.app.screen is room and not pilot.app._notifications
        await see(pilot, "Waiting for Ada to start")
        await see(pilot, "Rejoin code: 1234")
        assert not (pilot.app.lifecycle.has_door or pilot.app.clipboard)


@pytest.mark.parametrize("size", [(80, 24), (46, 22)])
async def test_the_room_says_whom_to_doubt_in_the_chat_and_with_a_tag(home, size):
    guests = (player("Moth", acquaintance=Acquaintance.NEW_KEY), player("Newt", kept_by="Ada"))
    guests += (player("Ben"), player("Cy"))
    chat = tuple(ChatLine("Ada", f"line {n}") for n in range(30))
    async with showing(home, room_of(*guests, chat=chat), size=size) as pilot:
        for shown in ("Moth has a new key", "Newt is a guest on Ada's", "NEW KEY", "  guest"):
            await see(pilot, shown)
        later = tuple(ChatLine("Moth", f"later {n}") for n in range(30))
        show(pilot, room_of(*guests, chat=chat + later))
        await see(pilot, "later 29")
        assert "has a new key" not in text(pilot.app) and "NEW KEY" in text(pilot.app)


async def test_a_key_is_not_asked_for_while_it_would_be_typed_into_the_chat(home):
    room = as_guest(room_of(player("Ben")), unready_by=news.ReadinessEnd.GAME)
    async with showing(home, room, size=(100, 24)) as pilot:
        await see(pilot, "no longer ready. Press R when")
        await pilot.press("t")
        await see(pilot, "Press Esc, then R when")
