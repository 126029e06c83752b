"""Table talk, the count, the story and the endings, on screen."""

from dataclasses import replace
from itertools import product

import pytest

from netcore.catalog import GAMES
from netcore.client.scenes import Ask
from netcore.formats.report import Report, Status
from netcore.platform.log_files import load_replay
from netcore.storage import settings
from netcore.storage.settings import Settings
from tests.games.tables import NAMES, BooTable, DuelTable
from tests.support.logs import fixture
from tests.tui.app.driver import (
    Game,
    click,
    drawn,
    seated,
    see,
    show,
    showing,
    text,
    until,
)
from tests.tui.app.tables import (
    said,
    shouts,
    with_bots,
    with_friends,
)
from tests.tui.app.test_scenes import window, with_people
from tui.app.replay_cursor import ReplayCursor
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas
from tui.drawing.faces import ink_of
from tui.games.board import Snapshot
from tui.games.catalog import board_for
from tui.talk.table_talk import Bubble
from tui.talk.taunts import TAUNT_RATE, TAUNTS

pytestmark = pytest.mark.virtual_time


@pytest.mark.parametrize("by", ["key", "click"])
async def test_boo_works_while_typing_and_keeps_the_sentence(home, evening, by):
    ada, moth = await with_friends(evening, "boo", "Moth")
    async with seated(home, ada) as pilot:
        await pilot.press("t", *"fb")
        await see(pilot, "Tab  BOO!")
        assert not shouts(ada)
        await (pilot.press("tab") if by == "key" else click(pilot, "Tab  BOO!"))
        await pilot.press("tab", "i", "enter")
        assert (shouts(ada), said(moth)) == (1, ["fbi"])


async def test_taunts_take_one_key_have_a_limit_and_can_be_muted(home, evening):
    (ada, newt), words = await with_friends(evening, "boo", "Newt"), TAUNTS["u"][0]
    async with seated(home, ada) as pilot:
        await pilot.press("x")
        await see(pilot, f"U {words}")
        for _ in range(5):
            pilot.app.screen.action_taunt("u")
        await see(pilot, "Let them get a word in.")
        await pilot.pause(1)
        assert said(newt) == [words] * TAUNT_RATE.burst
        await until(lambda: not pilot.app.screen.board.bubbles)
        newt.chat(words)
        await see(pilot, f"“{words}”")
        assert "<_<" in text(pilot.app) and "Match the" in text(pilot.app)
        await pilot.press("m", "y")
        await see(pilot, "M turns it on")
        assert "“" not in text(pilot.app) and len(said(newt)) == TAUNT_RATE.burst + 1
    assert not settings.load(home)[0].table_talk


@pytest.mark.parametrize("key", GAMES)
def test_no_taunt_takes_a_key_of_a_board(key):
    board = Game(key).play_until(lambda view: view.prompt.topic == "play").board()
    before = str(drawn(board))
    assert not any(map(board.press, [*TAUNTS, "x", "m"])) and str(drawn(board)) == before


async def test_the_count_fits_beside_a_table_of_six_and_leaves_the_keys_alone(home, evening):
    ada = await with_bots(evening, "boo", bots=5, pauses=False)
    async with seated(home, ada) as pilot:
        await pilot.press("c")
        await see(pilot, "seen held said")
        assert text(pilot.app).count("caught") == 5
        await pilot.press("b")
        await until(lambda: shouts(ada))


async def test_spectators_are_shown_at_the_table(home):
    table = with_people(window())
    async with showing(home, table) as pilot:
        show(pilot, replace(table, audience=("Cy",)))
        await see(pilot, "Cy watching")
        show(pilot, replace(table, audience=("Cy",), strangers=2))
        await see(pilot, "3 watching")
        await pilot.press("l")
        await see(pilot, "Watching: Cy and 2 more.")


def test_the_story_makes_one_line_of_like_claims_and_colours_names_and_cards():
    hands = ("Blue Bat, Fairy", "Red Troll, Fairy", "Gold Troll, Fairy", "Red Blob, Fairy")
    table = BooTable(*hands)
    board, canvas = board_for(GAMES["boo"])(Snapshot(table.view(0), NAMES)), Canvas(40, 9)
    story = board.story()
    for name in ("Blue Bat", "Red Troll", "Gold Troll", "Red Blob"):
        table.play(name)
        story.follow(table.view(0), NAMES)
        table.shout(*[0] * (name == "Red Blob"))
    story.follow(table.view(0), NAMES)
    story.draw(canvas, canvas.region)
    assert str(canvas).splitlines()[1:4] == [
        "├ Newt, Wisp and Toad say Bat.",
        "├ You boo Toad!",
        "├ Red Blob: a lie!",
    ]
    assert (canvas.inks[1][2], canvas.inks[3][2]) == (ink_of(board.avatars[1]), "red")
    assert sum("lays a card" in line for line, _ in story.lines) == 3, "the log has it in full"


def knocked_out():
    table = DuelTable.of_16("Ward", monsters=("", "Terrible Monster"), life=(3, 4))
    board, told = board_for(GAMES["terrible"])(Snapshot(table.view(0), NAMES)), len(table.history)
    table.do("end")
    board.animated = True
    board.show(Snapshot(table.view(0), NAMES), table.history[told:])
    return board


def test_the_killing_blow_builds_up_and_then_stays(monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    board = knocked_out()
    assert "♥ ♥ ♥ ·" in str(drawn(board)) and "wins" not in str(drawn(board)) and board.in_suspense
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 60.0)
    canvas = drawn(board)
    assert all(w in str(canvas) for w in ("Terrible Monster finishes you!", "x_x", "Newt wins!"))
    assert not (canvas.moving or board.in_suspense)


@pytest.mark.parametrize("key", GAMES)
@pytest.mark.parametrize("animation", [True, False])
async def test_no_animation_holds_up_a_key_and_the_setting_stops_them_all(home, key, animation):
    settings.save(home, Settings(animation=animation))
    game, moved = Game(key, seed=3, seats=2, level="normal"), []
    async with showing(home, game.scene()) as pilot:
        screen = pilot.app.screen
        while game.view().prompt:
            game.move()
            screen.show(game.scene())
            moved.append(screen.query_one("#board", Picture).canvas.moving)
        report = Report(Status.FINISHED, winner_seat=game.view().game.outcome.winner)
        screen.show(game.scene(ending=game.ending(report)))
        await screen.press("enter", 0)
        assert pilot.app.screen is not screen
        await see(pilot, "It is won.")
        result = await until(lambda: pilot.app.screen.query_one("#board", Picture).canvas)
        assert (any(moved), moved[-1]) == (animation, animation) and (
            animation or not result.moving
        )


async def test_the_bars_do_not_say_who_was_right_before_the_card_turns(home, monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    table = BooTable("Fairy, Red Blob", "Red Troll, Gold Troll")
    table.play("Fairy")
    before = Game("boo", seats=2).scene(view=table.view(0), ask=None)
    table.shout(1)
    async with showing(home, before) as pilot:
        show(pilot, replace(before, view=table.view(0), ask=Ask(1, 0, None)))
        await see(pilot, "Moth shouts")
        assert "confirm" not in text(pilot.app)
        monkeypatch.setattr("tui.games.board.monotonic", lambda: 60.0)
        await see(pilot, "Enter confirm")


def test_a_replays_story_waits_for_the_blow_to_land(monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    replay_cursor = ReplayCursor(load_replay(fixture("v2/terrible")))
    replay_cursor.go(len(replay_cursor.stops) - 2)
    replay_cursor.go(len(replay_cursor.stops) - 1, animated=True)
    replay_cursor.draw(waiting := Canvas(80, 22))
    replay_cursor.board.skip_animations()
    replay_cursor.draw(landed := Canvas(80, 22))
    assert "wins:" in str(landed) and "wins" not in str(waiting)


async def test_the_result_survives_any_width(home):
    game = Game("boo", seats=2).play_until(lambda view: view.game.outcome)
    end = game.ending(Report(Status.FINISHED, winner_seat=0))
    async with showing(home, game.scene(ending=end)) as pilot:
        await pilot.press("enter")
        await see(pilot, "It is won.")
        pilot.app.screen._game_log.standings = [(9, 9), (0, 3)]
        for columns in range(1, 90):
            for rows in (1, 22, 40):
                pilot.app.screen.draw_body(canvas := Canvas(columns, rows))
        assert "Cards over time" in str(canvas)


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_latest_remark_and_the_rule_can_both_be_read_whoever_speaks(seats):
    board = Game("boo", seats=seats).board()
    for first, latest in product(range(1, seats), repeat=2):
        board.bubbles = {first: Bubble("an earlier one", None, 0)} if first != latest else {}
        board.bubbles[latest] = Bubble("Which was to be shown.", None, 0)
        picture = str(drawn(board))
        assert "“Which was to be shown.”" in picture and "Match the" in picture
        assert picture.count("“") == picture.count("”")
