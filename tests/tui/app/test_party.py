"""Table talk, the count, the story and the endings, on screen."""

from dataclasses import replace
from itertools import product

import pytest
from textual.geometry import Size

from netcore.catalog import GAMES
from netcore.client.scenes import Ask, Taunt
from netcore.storage import settings
from netcore.storage.settings import Settings
from tests.games.tables import BooTable
from tests.tui.app.driver import (
    Game,
    click,
    seated,
    see,
    show,
    showing,
    text,
    until,
)
from tests.tui.app.tables import (
    ending_of,
    said,
    shouts,
    window,
    with_bots,
    with_friends,
    with_people,
)
from tui.app.result_drawing import ResultPage
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas
from tui.present.talk.taunts import TAUNT_RATE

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
    (ada, newt), words = await with_friends(evening, "boo", "Newt"), "Uh-huh. Sure."
    async with seated(home, ada) as pilot:
        await pilot.press("x")
        await click(pilot, f"U  {words}")
        await pilot.press(*"uuuu")
        await see(pilot, "Let them get a word in.")
        await pilot.pause(1)
        assert said(newt) == [Taunt.DOUBT] * TAUNT_RATE.burst
        await until(lambda: not pilot.app.screen.shown.board.speakers)
        newt.chat(Taunt.DOUBT)
        await see(pilot, f"“{words}”")
        assert "<_<" in text(pilot.app) and "Match the" in text(pilot.app)
        await pilot.press("m")
        await click(pilot, "mute table talk")
        await pilot.press("y")
        await see(pilot, "Table talk is muted. Turn it on")
        assert "“" not in text(pilot.app) and len(said(newt)) == TAUNT_RATE.burst + 1
    assert not settings.load(home)[0].table_talk


async def test_the_count_fits_beside_a_table_of_six_and_leaves_the_keys_alone(home, evening):
    ada = await with_bots(evening, "boo", bots=5, pauses=False)
    async with seated(home, ada) as pilot:
        await pilot.press("c")
        await see(pilot, "seen held said")
        assert all(name in text(pilot.app) for name in ada.scene.names[1:])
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
        screen.show(game.scene(ending=ending_of(game)))
        screen.press("enter", 0)
        assert pilot.app.screen is not screen
        await see(pilot, "· result")
        result = await until(lambda: pilot.app.screen.query_one("#result", Picture).canvas)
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
        assert "face up" not in text(pilot.app)
        monkeypatch.setattr("tui.games.board.monotonic", lambda: 60.0)
        await see(pilot, "Enter lay it face up")


async def test_more_does_not_say_who_was_right_either(home, monkeypatch):
    monkeypatch.setattr("tui.games.board.monotonic", lambda: 0.0)
    table = BooTable("Fairy, Red Blob", "Red Troll, Gold Troll")
    table.play("Fairy")
    before = Game("boo", seats=2).scene(view=table.view(0), ask=None)
    table.shout(1)
    async with showing(home, before, size=(46, 22)) as pilot:
        screen = pilot.app.screen
        show(pilot, replace(before, view=table.view(0), ask=Ask(1, 0, None)))
        await until(lambda: screen.board.in_suspense)
        await pilot.press("2", "m")
        await see(pilot, "details")
        assert screen.shown.offers("confirm") and "face up" not in text(pilot.app)


async def test_the_result_survives_any_size(home):
    game = Game("boo", seats=2).play_until(lambda view: view.game.outcome)
    end = ending_of(game, winner_seat=0)
    async with showing(home, game.scene(ending=end)) as pilot:
        await pilot.press("enter")
        await see(pilot, "You win!")
        pilot.app.screen.game_log.standings = [(9, 9), (0, 3)]
        await see(pilot, "Cards over time")
        for size in product(range(1, 90), (1, 22, 40)):
            ResultPage(pilot.app.screen.shown, Size(*size)).draw(canvas := Canvas(*size), 0)
        assert "Cards over time" in str(canvas)
