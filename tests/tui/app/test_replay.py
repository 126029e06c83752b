"""The replay viewer and the history, on the committed logs."""

import shutil
import threading
from pathlib import Path

import pytest
from textual import events

from netcore.formats import log
from netcore.platform.log_files import load_replay
from netcore.storage.names import LOGS
from tests.support.tables import unplayed_log
from tests.tui.app.driver import click, drawn, see, text, until
from tui.app import log_reader
from tui.app.application import MonsterBooApp
from tui.app.replay_cursor import ReplayCursor
from tui.app.screens.log_requests import watch

FIXTURES = Path(__file__).parents[2] / "fixtures" / "v1"


pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("remembered_arithmetic")]


@pytest.mark.parametrize("name", ["v1/terrible", "v1/removal", "v2/terrible", "v2/removal"])
def test_every_moment_can_be_seen_from_every_side(name):
    replay_cursor = ReplayCursor(load_replay(FIXTURES.parent / f"{name}.boolog"))
    for _ in range(len(replay_cursor.replay.names) + 2):
        for position in reversed(range(len(replay_cursor.stops))):
            replay_cursor.go(position)
            assert str(drawn(replay_cursor.board)).strip()
        replay_cursor.next_viewpoint()
    assert replay_cursor.viewpoint == "All cards open"
    replay_cursor.go(len(replay_cursor.stops))
    assert replay_cursor.board.game.outcome


def test_every_bluff_is_marked_with_cards_open_and_none_for_a_spectator():
    loaded = load_replay(FIXTURES / "boo.boolog")
    bluffs = sum(event.get("bluff") is True for event in loaded.events())
    replay_cursor, marked = ReplayCursor(loaded), {}
    while replay_cursor.viewpoint not in marked:
        marked[replay_cursor.viewpoint] = 0
        for position in range(len(replay_cursor.stops)):
            replay_cursor.go(position)
            picture = str(drawn(replay_cursor.board))
            assert picture.strip()
            marked[replay_cursor.viewpoint] += "BLUFF!" in picture
        replay_cursor.next_viewpoint()
    assert marked["All cards open"] == bluffs > 0
    assert marked["As a spectator"] == 0
    assert replay_cursor.board.game.outcome


async def test_a_damaged_log_plays_as_far_as_it_is_valid(home):
    content = bytearray((FIXTURES / "terrible.boolog").read_bytes())
    content[len(content) * 3 // 4] ^= 1
    (path := home.path / "damaged.boolog").write_bytes(content)
    async with MonsterBooApp(home, lambda app: watch(app, path)).run_test() as pilot:
        await see(pilot, "About this log")
        await pilot.press("enter", "end")
        await see(pilot, "! corrupt")
        await see(pilot, "As a spectator")
        replay_cursor = pilot.app.screen.replay_cursor
        assert replay_cursor.position > 0
        assert not replay_cursor.board.game.outcome


async def test_a_file_that_is_no_log_ends_the_viewer_with_the_reason(home):
    (path := home.path / "cat.png").write_bytes(b"\x89PNG" * 9)
    app = MonsterBooApp(home, lambda app: watch(app, path))
    async with app.run_test():
        await until(lambda: app.exit_message)
    assert app.return_code == 1
    assert "log" in app.exit_message


async def test_a_broken_file_is_listed_and_hides_no_other_game(home):
    home.prepare()
    (home.path / LOGS / "[b]broken.boolog").write_bytes(b"not a log")
    shutil.copy(FIXTURES / "terrible.boolog", home.path / LOGS)
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.press("p")
        await see(pilot, "2 games")
        await see(pilot, "Terrible Monster")
        await pilot.press("down")
        await see(pilot, "[b]broken.boolog")
        await pilot.press("up", "enter")
        await see(pilot, "All cards open")


async def test_the_chart_of_a_game_with_redeals_has_no_holes(home):
    game_log = log_reader.FinishedGameLog()
    await game_log.load(FIXTURES / "removal.boolog", settled=None)
    assert game_log.standings[0] == (13, 13, 12, 13)
    assert all(map(any, game_log.standings))


async def test_a_list_with_no_room_can_be_paged(home):
    home.prepare()
    (home.path / LOGS / "broken.boolog").touch()
    async with MonsterBooApp(home).run_test(size=(80, 2)) as pilot:
        await pilot.press("p")
        await until(lambda: getattr(pilot.app.focused, "row_count", None) == 1)
        await pilot.press("pagedown", "pageup")
        await pilot.resize_terminal(80, 24)
        await see(pilot, "1 game")


@pytest.mark.parametrize("logs", [0, 1])
async def test_no_key_or_click_beside_the_games_upsets_the_history(home, logs):
    home.prepare()
    for number in range(logs):
        (home.path / LOGS / f"{number}.boolog").touch()
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.press("p")
        await see(pilot, "totted up here")
        await pilot.press("down", "up", "right", "end", "home", "pagedown", "ctrl+end", "ctrl+home")
        await pilot.press(*["enter"] * (not logs))
        for offset in ((5, 10), (70, 15), (5, 21), (70, 21)):
            await pilot.click(offset=offset)
        await pilot.press("down", "enter", "tab", "down", "right")
        await see(pilot, "History")


async def test_one_click_opens_any_past_game(home):
    home.prepare()
    shutil.copy(FIXTURES / "terrible.boolog", home.path / LOGS)
    (home.path / LOGS / "newer.boolog").touch()
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.press("p")
        await see(pilot, "totted up here")
        await click(pilot, "Terrible Monster")
        await see(pilot, "All cards open")


async def test_the_menu_answers_arrows_tab_and_space_wherever_was_clicked(home):
    (home.path / "settings.toml").write_text("them = 1")
    async with MonsterBooApp(home).run_test(notifications=True) as pilot:
        await see(pilot, "setting;")  # one word, since the warning wraps
        await pilot.click(offset=(3, 5))
        await pilot.press("up")
        await see(pilot, "► Q  Quit")
        await pilot.press("tab", "down")
        await see(pilot, "► 2  Play Terrible Monster")
        await pilot.press("space")
        await see(pilot, "Level")
        await pilot.press("escape", "down", "enter")
        await see(pilot, "Which game?")


@pytest.fixture
def held_up(monkeypatch):
    """Make verifying pause after some steps, until the event that this fixture gives is set."""
    go_on, really = threading.Event(), log.apply

    def apply(table, *record):
        if table.step.number >= 40:
            assert go_on.wait(60)
        really(table, *record)

    monkeypatch.setattr(log, "apply", apply)
    monkeypatch.setattr(log_reader, "SHOW_EVERY", 0)
    yield go_on
    go_on.set()


@pytest.mark.real_time
async def test_a_replay_opens_before_it_is_verified_and_says_how_far_that_is(home, held_up):
    async with MonsterBooApp(
        home, lambda app: watch(app, FIXTURES / "boo.boolog")
    ).run_test() as pilot:
        await see(pilot, "% verified")
        replay_cursor = pilot.app.screen.replay_cursor
        await until(lambda: replay_cursor.replay.report.steps == 40)
        await pilot.press("end", "v")
        place = replay_cursor.stops[replay_cursor.position]
        assert "As a spectator" in text(pilot.app) and "✓" not in text(pilot.app)
        assert place > 0 and not replay_cursor.at_end
        held_up.set()
        await see(pilot, "✓ verified")
        await see(pilot, "All cards open")
        assert replay_cursor.stops[replay_cursor.position] == place


@pytest.mark.real_time
async def test_every_game_is_listed_before_any_is_verified(home, held_up):
    home.prepare()
    for seed in range(300):
        (home.path / LOGS / f"{seed}.boolog").write_bytes(unplayed_log(0))
    shutil.copy(FIXTURES / "terrible.boolog", home.path / LOGS)
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.press("p")
        await see(pilot, "301 games, 301 still to check")
        await see(pilot, "checking…        Ada, 山田")
        await pilot.press("end")
        await see(pilot, "301 of 301")
        await see(pilot, "Not checked yet.")
        held_up.set()
        await see(pilot, "Valid for 0 steps")


async def test_two_keys_at_once_close_one_screen(home):
    async with MonsterBooApp(home).run_test() as pilot:
        await pilot.press("p")
        await see(pilot, "No games yet")
        for key in "QQ":
            pilot.app.screen.post_message(events.Key(key, key))
        await see(pilot, "Learn to play")
        await pilot.pause()
        assert pilot.app.is_running
