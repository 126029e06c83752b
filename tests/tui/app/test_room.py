"""The room's screens, and what a table offers for real life."""

from dataclasses import replace
from time import monotonic

import pytest
from textual import events

from netcore.client import flows, session
from netcore.client.scenes import (
    Activity,
    Awaited,
    Countdown,
    Failed,
    Format,
    OpenTable,
    Parting,
    Pause,
    RemovalEffects,
    Role,
    RoomOffer,
    RoomScene,
    Scoreboard,
    SeriesChange,
    SeriesScore,
    Standing,
    Wait,
)
from netcore.formats.report import Report, Status
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.platform.home import Home
from netcore.storage import settings
from netcore.storage.rooms import saved_rooms
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from tests.support.sessions import ANY_PORT, scene
from tests.support.waiting import until
from tests.tui.app.driver import FakeSession, Game, player, pretend_rich_terminal, seated, see, text
from tests.tui.app.test_scenes import lobby, window, with_people
from tui.app.application import MonsterBooApp

SIXTEEN = [f"Somebody long {n:02}" for n in range(16)]


@pytest.fixture
def home(tmp_path, monkeypatch):
    pretend_rich_terminal(monkeypatch)
    return Home(tmp_path)


def round_robin(**changes):
    rows = tuple(Standing(name, 15, 15 - at, at, at + 1) for at, name in enumerate(SIXTEEN))
    return replace(SeriesScore("s", Format.parse("round-robin"), rows, False, False, 0), **changes)


async def test_sixteen_members_and_eight_tables_fit(home):
    players = tuple(
        player(n, activity=Activity.PLAYING, entrant=at) for at, n in enumerate(SIXTEEN)
    )
    tables = tuple(OpenTable(str(at), (f"Left{at}", f"Right{at}")) for at in range(8))
    room = lobby(players=players, tables=tables, series=round_robin())
    fake = FakeSession(room)
    async with seated(home, lambda _: fake) as pilot:
        for shown in (*SIXTEEN, "Left0 v Right0", "Left7 v Right7", "15/15", "monsterboo join"):
            await see(pilot, shown)
        await pilot.press("w", "3")
        await until(lambda: fake.calls == [("watch", "2")])
        fake.show(replace(room, tables=(), series=round_robin(over=True, complete=True)))
        for shown in (f"{SIXTEEN[0]} wins the series", *SIXTEEN):
            await see(pilot, shown)
        await pilot.press("enter")
        await see(pilot, "Who is here")


async def test_a_series_says_for_whom_it_waits_and_what_can_be_done(home):
    waiting = round_robin(waits=(Wait(("Ben",), Awaited.TO_COME_BACK),), is_long_wait=True)
    room = lobby(players=(player("Ada", ready=True, entrant=0),), series=waiting)
    fake = FakeSession(room)
    async with seated(home, lambda _: fake) as pilot:
        await see(pilot, "Waiting for Ben to come back.")
        await see(pilot, "Press M to put the series aside")
        await pilot.press("y", "m", "p", "y")
        fake.show(replace(room, series=replace(waiting, forfeiting=("Ben",), can_forfeit=True)))
        await see(pilot, "Press F to count their game as forfeited")
        await pilot.press("y", "f", "y")
        late = round_robin(change=SeriesChange("Cy", ("Ben",)))
        fake.show(replace(room, players=(player("Ada", entrant=0),), series=late))
        await see(pilot, "let Cy into the series, with the wins so far?")
        await pilot.press("y")
        asked = [("put_series_aside",), ("agree_to_forfeits", ("Ben",)), ("let_friend_in", "Cy")]
        await until(lambda: fake.calls == asked)
        fake.show(replace(room, hosting=False, series=replace(late, role=Role.ASKING)))
        await see(pilot, "You have a seat in the next game once Ben agrees.")


async def test_a_round_robin_is_suggested_if_some_would_sit_out_a_whole_series(home):
    four = lobby(*map(player, ("Ben", "Cy", "Dot")), format=Format.parse("first-to:3"))
    fake = FakeSession(four)
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("e", "t")
        await see(pilot, "winner stays")
        await pilot.press("enter")
        await see(pilot, "2 of you would sit out the whole series")
        await pilot.press("r")
        await until(
            lambda: fake.calls == [("set_game", Terms("terrible"), Format.parse("round-robin"))]
        )


async def test_a_removal_first_names_who_would_fall_and_offers_to_keep_them(home):
    fake = FakeSession(lobby(player("Ben", handle="b"), player("Cy", let_in_by="Ben")))
    fake.removal = lambda handle: RemovalEffects(True, ("Cy",), can_keep=True)
    async with seated(home, lambda _: fake) as pilot:
        await see(pilot, "new, let in by Ben")
        await pilot.press("down", "x")
        await see(pilot, "Cy came in")
        await pilot.press("y")
        await until(lambda: fake.calls == [("remove", "b", True)])


async def test_q_on_the_result_goes_back_to_the_room(home):
    game = Game("terrible")
    ending = game.ending("You win!", "", Report(Status.UNFINISHED), rematch=False)
    table = with_people(game, in_room=True, series=round_robin())
    fake = FakeSession(replace(table, ask=None, ending=ending))
    async with seated(home, lambda _: fake) as pilot:
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "Enter goes on with it")
        await pilot.press("q")
        await until(lambda: fake.calls == [("go_back",)])


async def test_a_room_that_is_offered_opens_with_one_key(home):
    how = flows.Hosting(listen=ANY_PORT, name="Friday")
    host = session.Me(home, "Ada").start(flows.host(Terms(), how))
    await scene(host, RoomScene)
    await host.close()
    failed = Failed("No saved game.", RoomOffer(saved_rooms(home)[0][0].summary.id, "Friday"))
    async with seated(home, lambda _: FakeSession(failed)) as pilot:
        await see(pilot, "Open Friday")
        await pilot.press("o")
        await see(pilot, "Who is here")


async def test_a_debt_is_told_in_plain_words_and_head_to_head_comes_first(home):
    duel = UnfinishedDuel("ab", "terrible", ("Ada", "Ben"), you=0, debtor=0, counted=True)
    board = Scoreboard((ScoreRow("Ben", "b", 9, 8, 1),), (Rival("Ben", "b", 3, 1, 2),), games=9)
    fake = FakeSession(lobby(player("Ben"), unfinished=(duel,), all_time=board))
    async with seated(home, lambda _: fake) as pilot:
        await see(pilot, "You owe Ben a move. Press U to play on.")
        await pilot.press("p")
        await see(pilot, "It counts as your loss")
        assert text(pilot.app).index("You and Ben") < text(pilot.app).index("Tonight")
        await pilot.press("escape", "u", "enter", "u", "o")
        await until(lambda: fake.calls == [("play_on", "ab"), ("call_off", "ab")])


async def test_leaving_a_silent_opponent_keeps_the_seat(home):
    fake = FakeSession(replace(with_people(window()), silent_opponent=1, awaited=(1,)))
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("q")
        await see(pilot, "your seat is kept")
        await pilot.press("l")
    assert fake.calls == [("keep the seat",)]


async def test_chat_stays_open_until_esc_even_when_the_game_begins(home):
    fake = FakeSession(lobby(player("Moth")))
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("t")
        for letter in ("h", "i", "enter", *"shall"):  # with no pause between them
            pilot.app.post_message(events.Key(letter, letter if len(letter) == 1 else None))
        await see(pilot, "shall")
        fake.show(with_people(window()))
        await see(pilot, "Match the")
        await pilot.press("space", "b", "enter")
        await until(lambda: len(fake.calls) == 2)
        assert fake.calls == [("chat", "hi"), ("chat", "shall b")]


async def test_a_countdown_comes_to_the_front_and_can_be_stopped(home):
    room = lobby(player("Moth", ready=True), hosting=False, you=1, invites={})
    fake = FakeSession(room)
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("question_mark")
        fake.show(replace(room, countdown=Countdown("g", ("Ada", "Moth"), monotonic() + 600, True)))
        await see(pilot, ": Ada and Moth")
        await pilot.press("escape")
        await until(lambda: fake.calls == [("stop_start",)])


async def test_the_host_sets_up_a_series(home):
    fake = FakeSession(lobby(player("Moth")))
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("e", "t")
        await see(pilot, "winner stays")
        await pilot.press("right", "down", "left", "enter")
        await until(
            lambda: fake.calls == [("set_game", Terms("terrible"), Format.parse("first-to:2"))]
        )


async def test_the_score_says_what_it_leaves_out(home):
    board = Scoreboard((ScoreRow("[b]Moth", "key", 3, 1, 1, 1),), games=3, disputed=1)
    async with seated(home, lambda _: FakeSession(lobby(all_time=board, arriving=2))) as pilot:
        await pilot.press("p")
        for shown in ("All time, 3 games", "[b]Moth", "2 more games", "1 game disputed"):
            await see(pilot, shown)


async def test_a_go_between_is_warned_before_leaving(home):
    fake = FakeSession(with_people(window(), go_between_for=("Moth",), parting=Parting("Newt")))
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("q")
        await see(pilot, "Moth is linked to the others only through you")
        assert fake.calls == []


async def test_a_duellist_can_pause_let_a_bot_play_and_resign(home):
    game = Game("terrible")
    table = with_people(game, in_room=True, pauses_left=2)
    fake = FakeSession(table)
    async with seated(home, lambda _: fake) as pilot:
        await pilot.press("z", "o")
        away = (player("Ada", stand_in=True), player("Moth"))
        fake.show(replace(table, players=away, pause=Pause(1, monotonic() + 200)))
        await see(pilot, "Moth has paused")
        await pilot.press("r")  # any key takes the seat back, and does nothing else
        fake.show(table)
        await until(lambda: "Moth has paused" not in text(pilot.app))
        await pilot.press("q")
        await see(pilot, "Resign, and stay in the room")
        await pilot.press("r")
        await until(lambda: len(fake.calls) == 4)
        ending = game.ending("You resigned.", "", Report(Status.UNFINISHED), rematch=True)
        again = (player("Ada"), player("Moth", ready=True))
        fake.show(replace(table, ask=None, ending=ending, players=again))
        await see(pilot, "Game over")
        await pilot.press("enter")
        await see(pilot, "Moth wants to play again")
        await pilot.press("enter")
        asked = [("call_pause", True), ("stand_in", True), ("stand_in", False), ("resign",)]
        await until(lambda: fake.calls == [*asked, ("go_back",)])


async def test_the_menu_opens_a_saved_room_and_forgets_it(home):
    settings.save(home, Settings(name="Ada", listen=ANY_PORT))
    how = flows.Hosting(listen=ANY_PORT, name="[b]Friday")
    host = session.Me(home, "Addy").start(flows.host(Terms(), how))
    await scene(host, RoomScene)
    await host.close()
    (home.rooms / "bad.room").write_text("hello")
    async with MonsterBooApp(home).run_test() as pilot:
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
    assert (home.rooms / "bad.room").exists()
