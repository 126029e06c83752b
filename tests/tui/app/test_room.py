"""The room's screens, and what a table offers for real life."""

from dataclasses import replace

import pytest
from textual import events

from netcore.client import flows
from netcore.client.scenes import (
    Activity,
    Awaited,
    Format,
    OpenTable,
    Parting,
    Role,
    RoomScene,
    Scoreboard,
    SeriesChange,
    SeriesScore,
    Standing,
    TableScene,
    Wait,
)
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.room.consent import COUNTDOWN
from netcore.storage import settings
from netcore.storage.names import ROOMS
from netcore.storage.rooms import saved_rooms
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support import sessions
from tests.support.sessions import ANY_PORT, DUEL, ending, named, scene
from tests.support.waiting import until
from tests.tui.app.driver import (
    app_of,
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
    with_friends,
)
from tests.tui.app.test_scenes import HOSTILE, lobby, window, with_people
from tui.app.session_flow import start_session

FIRST_TO_2, ROUND_ROBIN = Format.parse("first-to:2"), Format.parse("round-robin")
SIXTEEN = [f"Somebody long {n:02}" for n in range(16)]


pytestmark = pytest.mark.virtual_time


def round_robin(**changes):
    rows = tuple(Standing(name, 15, 15 - at, at, at + 1) for at, name in enumerate(SIXTEEN))
    return replace(SeriesScore("s", ROUND_ROBIN, rows, False, False, 0), **changes)


async def test_sixteen_members_and_eight_tables_fit(home):
    players = tuple(
        player(n, activity=Activity.PLAYING, entrant=at) for at, n in enumerate(SIXTEEN)
    )
    tables = tuple(OpenTable(str(at), (f"Left{at}", f"Right{at}")) for at in range(8))
    room = lobby(players=players, tables=tables, series=round_robin())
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
    room = lobby(players=(player("Ada", ready=True, entrant=0),), series=waiting)
    async with showing(home, room) as pilot:
        await see(pilot, "Waiting for Ben to come back.")
        await see(pilot, "Press M to put the series aside")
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
        await see(pilot, "Press F to count their game as forfeited")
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
        await see(pilot, "let Cy into the series, with the wins so far?")
        ben.room.let_friend_in("Cy")
        await pilot.press("y")
        assert (await scene(cy, TableScene)).names == ("Ada", "Ben", "Cy")


async def test_a_round_robin_is_suggested_if_some_would_sit_out_a_whole_series(home, evening):
    ada, ben, *_ = await evening.gather("Ben", "Cy", "Dot", terms=Terms(), series=FIRST_TO_2)
    async with seated(home, ada) as pilot:
        await pilot.press("e", "t")
        await see(pilot, "winner stays")
        await pilot.press("enter")
        await see(pilot, "2 of you would sit out the whole series")
        await pilot.press("r")
        await until(lambda: (ben.scene.terms.game, ben.scene.format) == ("terrible", ROUND_ROBIN))


async def test_a_removal_first_names_who_would_go_too_and_offers_to_keep_them(home, evening):
    name = HOSTILE[-1]
    ada, friend = await evening.gather(name)
    ada.room.hand_on(named(ada.scene, name).handle)
    room = await scene(friend, RoomScene, lambda room: room.invites)
    cy = evening.join("Cy", next(iter(room.invites)))
    await scene(ada, RoomScene, sessions.seated(3))
    friend.room.hand_on(named(friend.scene, "Ada").handle)
    room = await scene(ada, RoomScene, lambda room: room.hosting)
    async with seated(home, ada, size=(120, 24)) as pilot:
        await see(pilot, f"new, let in by {name}")
        await pilot.press(*["down"] * room.players.index(named(room, name)), "x")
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
        await see(pilot, "Enter goes on with it")
        await pilot.press("q")
        await see(pilot, "Who is here")
        assert ada.scene.plays_series
        await pilot.press("m", "p", "y")
        await until(lambda: ada.scene.has_series_aside)


async def test_a_room_that_is_offered_opens_with_one_key(evening):
    await evening.gather("Ben", name="Friday")
    await evening.close()
    app = app_of(evening, lambda app: start_session(app, flows.resume(), name="Ada"))
    async with app.run_test() as pilot:
        await see(pilot, "Open Friday")
        await pilot.press("o")
        await see(pilot, "Who is here")


async def test_a_debt_is_told_in_plain_words_and_head_to_head_comes_first(home):
    duel = UnfinishedDuel("ab", "terrible", ("Ada", "Ben"), you=0, debtor=0, counted=True)
    board = Scoreboard((ScoreRow("Ben", "b", 9, 8, 1),), (Rival("Ben", "b", 3, 1, 2),), games=9)
    async with showing(home, lobby(player("Ben"), unfinished=(duel,), all_time=board)) as pilot:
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
        await see(pilot, "winner stays")
        await pilot.press("right", "down", "left", "enter")
        await until(
            lambda: (moth.scene.terms, moth.scene.format) == (Terms("terrible"), FIRST_TO_2)
        )


async def test_the_score_says_what_it_leaves_out(home):
    board = Scoreboard((ScoreRow("[b]Moth", "key", 3, 1, 1, 1),), games=3, disputed=1)
    async with showing(home, lobby(all_time=board, arriving=2)) as pilot:
        await pilot.press("p")
        for shown in ("All time, 3 games", "[b]Moth", "2 more games", "1 game disputed"):
            await see(pilot, shown)


async def test_a_go_between_is_warned_before_leaving(home):
    async with showing(
        home, with_people(window(), go_between_for=("Moth",), parting=Parting("Newt"))
    ) as pilot:
        await pilot.press("q")
        await see(pilot, "Moth is linked to the others only through you")
        assert not pilot.app.lifecycle.session._closed


async def test_a_duellist_can_pause_let_a_bot_play_and_resign(home, evening):
    ada, moth = await with_friends(evening, "play", "Moth", terms=Terms("terrible"))
    async with seated(home, ada) as pilot:
        await pilot.press("z")
        await until(lambda: moth.scene.pause and moth.scene.pause.by == 0)
        await pilot.press("z")
        await until(lambda: not moth.scene.pause)
        await play_until([ada, moth], lambda: is_asked(moth, "play"))
        moth.call_pause(True)
        await see(pilot, "Moth has paused")
        await pilot.press("o")
        await until(lambda: moth.scene.players[0].stand_in)
        await pilot.press("q")  # any key takes the seat back, and does nothing else
        await until(lambda: not moth.scene.players[0].stand_in)
        assert "Resign" not in text(pilot.app)
        moth.call_pause(False)
        await until(lambda: "Moth has paused" not in text(pilot.app))
        await pilot.press("q")
        await see(pilot, "Resign, and stay in the room")
        await pilot.press("r")
        assert (await ending(moth)).report.winner_seat == 1
        moth.rematch()
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "Moth wants to play again")
        await pilot.press("enter")
        await see(pilot, "Who is here")


async def test_r_on_the_result_is_a_rematch(home, evening):
    ada, moth = await start_game(evening, "Moth", terms=DUEL)
    first = ada.scene.game_id
    await moth.resign()
    await ending(moth)
    moth.rematch()
    async with seated(home, ada) as pilot:
        await see(pilot, "Game over")
        await pilot.press("enter", "r")
        await scene(ada, TableScene, lambda table: table.game_id != first)


async def test_the_menu_opens_a_saved_room_and_forgets_it(home, evening):
    settings.save(home, Settings(name="Ada", listen=ANY_PORT))
    how = flows.Hosting(listen=ANY_PORT, name="[b]Friday")
    host = evening.someone("Ada").called("Addy").start(flows.host(Terms(), how))
    await scene(host, RoomScene)
    await host.close()
    (home.path / ROOMS / "bad.room").write_text("hello")
    async with app_of(evening).run_test() as pilot:
        await pilot.press("o")
        for shown in ("[b]Friday", "With Addy"):
            await see(pilot, shown)
        # Where that sentence wraps depends on the length of the path in it.
        assert "cannot be read" in " ".join(text(pilot.app).split())
        await pilot.press("enter")
        await see(pilot, "monsterboo join")
        await pilot.press("q", "l")
        await until(lambda: pilot.app.lifecycle is None and not pilot.app.screen._busy)
        await pilot.press("o")
        await see(pilot, "With Addy")
        await pilot.press("f", "y")
        await until(lambda: not saved_rooms(home)[0])
    assert (home.path / ROOMS / "bad.room").exists()
