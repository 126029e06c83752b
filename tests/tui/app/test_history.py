"""The list of past games, on the committed logs."""

import shutil

import pytest
from textual import events

from netcore.storage.names import LOGS
from tests.support.logs import fixture
from tests.support.tables import unplayed_log
from tests.tui.app.driver import click, see, text, until
from tests.tui.app.held_up import held_up
from tui.app.application import MonsterBooApp
from tui.app.screens.history import HistoryScreen

DUEL = fixture("v1/terrible")

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("remembered_arithmetic")]


def listing(home, size=(80, 24)):
    return MonsterBooApp(home, lambda app: app.push_screen_wait(HistoryScreen())).run_test(
        size=size
    )


async def test_a_broken_file_is_listed_and_hides_no_other_game(home):
    home.prepare()
    (home.path / LOGS / "[b]broken.boolog").write_bytes(b"not a log")
    shutil.copy(DUEL, home.path / LOGS)
    async with listing(home) as pilot:
        await see(pilot, "2 games")
        await see(pilot, "Terrible Monster")
        await pilot.press("down")
        await see(pilot, "[b]broken.boolog")
        await pilot.press("up", "enter")
        await see(pilot, "All cards open")


@pytest.mark.parametrize("logs", [0, 1])
async def test_no_key_or_click_beside_the_games_upsets_the_history(home, logs):
    home.prepare()
    for number in range(logs):
        (home.path / LOGS / f"{number}.boolog").touch()
    async with listing(home) as pilot:
        await see(pilot, "counted here")
        await pilot.press("down", "up", "right", "end", "home", "pagedown", "ctrl+end", "ctrl+home")
        await pilot.press(*["enter"] * (not logs))
        for offset in ((5, 10), (70, 15), (5, 21), (70, 21)):
            await pilot.click(offset=offset)
        await pilot.press("down", "enter", "tab", "down", "right")
        await see(pilot, "Past games")


async def test_one_click_opens_any_past_game(home):
    home.prepare()
    shutil.copy(DUEL, home.path / LOGS)
    (home.path / LOGS / "newer.boolog").touch()
    async with listing(home) as pilot:
        await see(pilot, "counted here")
        await click(pilot, "Terrible Monster")
        await see(pilot, "All cards open")


async def test_two_keys_at_once_close_one_screen(home):
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.press("p")
        await see(pilot, "No games yet")
        for key in "QQ":
            pilot.app.screen.post_message(events.Key(key, key))
        await see(pilot, "Learn to play")
        await pilot.pause()
        assert pilot.app.is_running


async def test_a_list_with_no_room_can_be_paged(home):
    home.prepare()
    (home.path / LOGS / "broken.boolog").touch()
    async with listing(home, (80, 2)) as pilot:
        await until(lambda: isinstance(s := pilot.app.screen, HistoryScreen) and s.shown.rows)
        await pilot.press("pagedown", "pageup")
        await pilot.resize_terminal(80, 24)
        await see(pilot, "1 game")


async def test_a_key_pressed_twice_saves_one_page(home):
    home.prepare()
    shutil.copy(DUEL, home.path / LOGS)
    async with listing(home) as pilot:
        await see(pilot, "Every move was checked")
        for key in "ww":
            pilot.app.screen.post_message(events.Key(key, key))
        await see(pilot, "The page is at")
        await pilot.press("c")
        await until(lambda: pilot.app.clipboard)
        await pilot.pause()
        assert pilot.app.clipboard.endswith(".html") and "The page is at" not in text(pilot.app)
        assert isinstance(pilot.app.screen, HistoryScreen)


@pytest.mark.real_time
async def test_every_game_is_listed_before_any_is_verified(home):
    home.prepare()
    for seed in range(300):
        (home.path / LOGS / f"{seed}.boolog").write_bytes(unplayed_log(0))
    shutil.copy(DUEL, home.path / LOGS)
    with held_up() as go_on:
        async with listing(home) as pilot:
            await see(pilot, "301 games   301 still to check")
            await see(pilot, "checking…  Ada, 山田")
            await pilot.press("end")
            await see(pilot, "301 of 301")
            await see(pilot, "Not checked yet.")
            go_on.set()
            await see(pilot, "Every move so far is fair")
