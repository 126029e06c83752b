"""No sequence of taps, and nothing that changes underneath them, stops a guest's front end."""

import asyncio
import json
from pathlib import Path

import pytest

from netcore.errors import Problem
from netcore.platform.home import Home
from tests.support.memory_ports import InlineWorkers
from tests.tui.web_door.pages import until
from tests.tui.web_door.tapper import tap_through
from tui.present.data import Presentation
from tui.present.log_actions import ShareResult, ShowReplay
from tui.present.presenter import Inform, Presenter
from tui.web.frames import ScreenKind, Tap
from tui.web.front_end import web_front_end
from tui.web.screens import WebScreen

LOG = Path(__file__).parents[2] / "fixtures" / "v1" / "terrible.boolog"


class OneButton(Presenter):
    def __init__(self, sequel):
        self._sequel = sequel

    def build(self, actions):
        actions.add("go", "Go", lambda: self._sequel)
        return Presentation(title="One button")


class Shown:
    """A front end, and what it has sent."""

    def __init__(self):
        self.front_end, self.screens, self.notes = None, [], []

    def hear(self, line):
        if (message := json.loads(line))["type"] == "frame":
            self.screens = message["screens"]
        else:
            self.notes.append(message["text"])

    def tap_twice_for(self, sequel):
        self.front_end._open_alone(screen := WebScreen(ScreenKind.TEXT, OneButton(sequel)))
        for _ in range(2):
            self.front_end.tap(Tap(screen.id, "", "go", {}))
        return screen


@pytest.fixture
async def shown(tmp_path):
    shown = Shown()
    async with web_front_end(Home(tmp_path), InlineWorkers(), shown.hear) as shown.front_end:
        yield shown


async def test_random_taps_reach_every_screen_of_an_evening_and_show_nothing_of_the_hosts(tmp_path):
    kinds = set(ScreenKind) - {ScreenKind.WAITING, ScreenKind.CHAMPION}
    await tap_through(tmp_path, 0, lambda tapper: kinds <= set(+tapper.seen))


async def test_a_double_tap_on_something_slow_opens_one_screen(shown):
    screen = shown.tap_twice_for(ShareResult(str(LOG)))
    await until(lambda: not screen.awaited and len(shown.screens) > 1)
    await asyncio.sleep(0.05)
    assert [each["kind"] for each in shown.screens] == ["text", "question"]


async def test_a_replay_that_cannot_be_read_closes_and_says_why(shown, tmp_path):
    screen = shown.tap_twice_for(ShowReplay(str(tmp_path / "gone.boolog")))
    await until(lambda: shown.notes and shown.screens[-1]["id"] == screen.id)
    assert len(shown.notes) == 1


@pytest.mark.parametrize("is_refused", [False, True])
async def test_a_screen_with_something_due_at_every_update_is_still_sent(shown, is_refused):
    class Restless(WebScreen):
        def update(self, *, on_top):
            if is_refused:
                raise Problem("Again.")
            return Inform("Again.")

    shown.front_end._open_alone(Restless(ScreenKind.TEXT, OneButton(None)))
    await until(lambda: shown.screens)
    assert shown.notes == ["Again."]
