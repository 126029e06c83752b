"""A practice table in the app."""

import pytest

from tests.tui.app.driver import see, text, until
from tests.tui.local_tables import late_fork, practise_to_the_end
from tui.app.application import MonsterBooApp
from tui.app.screens.local_table import practice_screen

pytestmark = pytest.mark.virtual_time


async def test_it_gives_hints_plays_to_the_end_and_leaves_nothing_behind(home):
    async with MonsterBooApp(home).run_test() as pilot:
        screen = practice_screen(late_fork(), ("Ada", "Ben"), (), "easy")
        await pilot.app.push_screen(screen)
        await see(pilot, "· practice")
        before = set(home.path.rglob("*"))
        await pilot.press("h")
        await until(lambda: " Hint " in text(pilot.app) and "Thinking" not in text(pilot.app))
        await pilot.press("n")
        assert " Hint " not in text(pilot.app)
        await practise_to_the_end(pilot)
        await see(pilot, "Game over")
        await pilot.press("n")
        assert screen.shown.board.question and "Game over" not in text(pilot.app)
        await pilot.press("q")
        assert pilot.app.screen is not screen and set(home.path.rglob("*")) == before
