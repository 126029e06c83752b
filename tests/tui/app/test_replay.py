"""The replay viewer, on the committed logs."""

import pytest

from netcore.platform.log_files import load_replay
from tests.support.logs import fixture, spoilt
from tests.tui.app.driver import click, see, text, until
from tests.tui.app.held_up import HELD_AT, held_up
from tui import log_reader
from tui.app.application import MonsterBooApp
from tui.app.screens.log_requests import watch
from tui.wiring import new_workers

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("remembered_arithmetic")]


def watching(home, path):
    return MonsterBooApp(home, lambda app: watch(app, path)).run_test()


def pictures(screen):
    """Yield the viewpoint and the board at every stop, backwards, and from every side."""
    for _viewpoint in screen.shown.viewpoints:
        for at in reversed(range(len(screen.shown.stops))):
            screen.act("seek", {"to": str(at)})
            yield screen.shown.title, str(screen.table.canvas)
        screen.act("view")


@pytest.mark.parametrize("name", ["v1/terrible", "v1/removal", "v2/terrible", "v2/removal"])
async def test_every_moment_can_be_seen_from_every_side(home, name):
    async with watching(home, fixture(name)) as pilot:
        await see(pilot, "✓ checked")
        await pilot.pause()
        cursor, seen = pilot.app.screen.presenter.cursor, list(pictures(pilot.app.screen))
        assert len(seen) == (len(cursor.replay.names) + 2) * len(cursor.stops)
        assert all(picture.strip() for _viewpoint, picture in seen)
        await pilot.press("end")
        assert cursor.game.game.outcome and "All cards open" in text(pilot.app)


async def test_every_bluff_is_marked_with_cards_open_and_none_for_a_spectator(home):
    async with watching(home, fixture("v1/boo")) as pilot:
        await see(pilot, "✓ checked")
        await pilot.pause()
        marked = [side for side, picture in pictures(pilot.app.screen) if "BLUFF!" in picture]
    bluffs = sum(event.get("bluff") is True for event in load_replay(fixture("v1/boo")).events())
    assert marked.count("All cards open") == bluffs > 0
    assert "As a spectator" not in marked


async def test_the_story_waits_for_the_blow_to_land(home):
    async with watching(home, fixture("v2/terrible")) as pilot:
        await see(pilot, "✓ checked")
        screen = pilot.app.screen
        await pilot.press("end", "left")
        screen.act("next")
        waiting = str(screen.table.canvas)
        await see(pilot, "wins:")
        assert "wins" not in waiting


async def test_it_plays_to_the_end_and_can_be_steered_by_clicks(home):
    async with watching(home, fixture("v2/terrible")) as pilot:
        await see(pilot, "✓ checked")
        cursor = pilot.app.screen.presenter.cursor
        await click(pilot, "All cards open")
        await see(pilot, f"As {cursor.replay.names[0]}")
        await pilot.click(offset=(60, 0))
        assert cursor.last / 2 < cursor.at < cursor.last
        await pilot.press("space", "plus", "plus", "plus")
        await see(pilot, "pause (8×)")
        await see(pilot, "play (8×)")
        assert cursor.at_end


async def test_a_damaged_log_plays_as_far_as_it_is_valid(home):
    async with watching(home, spoilt(home.path, "v1/terrible", "flipped")) as pilot:
        await see(pilot, "About this game")
        await pilot.press("enter", "end")
        await see(pilot, "! corrupt")
        await see(pilot, "As a spectator")
        cursor = pilot.app.screen.presenter.cursor
        assert cursor.at > 0
        assert not cursor.game.game.outcome


async def test_a_file_that_is_no_log_ends_the_viewer_with_the_reason(home):
    (path := home.path / "cat.png").write_bytes(b"\x89PNG" * 9)
    app = MonsterBooApp(home, lambda app: watch(app, path))
    async with app.run_test():
        await until(lambda: app.exit_message)
    assert app.return_code == 1
    assert "log" in app.exit_message


async def test_the_chart_of_a_game_with_redeals_has_no_holes(home):
    game_log = log_reader.FinishedGameLog(new_workers())
    await game_log.load(fixture("v1/removal"), settled=None)
    assert game_log.standings[0] == (13, 13, 12, 13)
    assert all(map(any, game_log.standings))


@pytest.mark.real_time
async def test_a_replay_opens_before_it_is_verified_and_says_how_far_that_is(home):
    with held_up() as go_on:
        async with watching(home, fixture("v1/boo")) as pilot:
            await see(pilot, "% checked")
            cursor = pilot.app.screen.presenter.cursor
            await until(lambda: cursor.replay.report.steps == HELD_AT)
            await pilot.press("end", "v")
            place = cursor.stops[cursor.at]
            assert "As a spectator" in text(pilot.app) and "✓" not in text(pilot.app).split("\n")[0]
            assert place > 0 and not cursor.at_end
            go_on.set()
            await see(pilot, "✓ checked")
            await see(pilot, "All cards open")
            assert cursor.stops[cursor.at] == place
