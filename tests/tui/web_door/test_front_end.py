"""No sequence of taps, and nothing that changes underneath them, stops a guest's front end."""

import asyncio
import json
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from netcore.analysis.review.terrible.analyst import DuelAnalyst
from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.review import Review
from netcore.crypto import parallel
from netcore.errors import Problem
from netcore.pieces import finish
from netcore.platform.home import Home
from tests.support.logs import bots_at, written
from tests.support.memory_ports import InlineWorkers
from tests.tui.web_door.pages import PATIENCE, until
from tests.tui.web_door.tapper import tap_through
from tui.log_reader import FinishedGameLog
from tui.present.data import Presentation
from tui.present.log_actions import ShareResult, ShowReplay, ShowReview
from tui.present.presenter import Inform, Presenter
from tui.web.frames import ScreenKind, Tap
from tui.web.front_end import WebFrontEnd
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
    async with WebFrontEnd(
        Home(tmp_path), InlineWorkers(), shown.hear
    ).running() as shown.front_end:
        yield shown


async def test_random_taps_reach_every_screen_of_an_evening_and_show_nothing_of_the_hosts(tmp_path):
    of_the_site = {"invite_link", "menu", "list", "rooms", "lesson"}
    kinds = set(ScreenKind) - {ScreenKind.WAITING, ScreenKind.CHAMPION} - of_the_site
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


@pytest.fixture
def duel(tmp_path):
    return str(written(tmp_path, bots_at("terrible").finish()))


@pytest.fixture
def no_threads(monkeypatch):
    """No thread and no process can be started."""

    def in_turn(job, items):
        return list(map(job, items))

    ways = (threading.Thread, "start"), (ThreadPoolExecutor, "submit"), (subprocess, "Popen")
    with monkeypatch.context() as patch:
        for owner, name in ways:
            patch.setattr(owner, name, None)
        patch.setattr(parallel, "run_jobs", in_turn)
        patch.setattr(DuelAnalyst, "effort", 1)
        yield
        assert parallel.run_jobs is in_turn, "something has asked for all the cores"


def top(shown):
    return shown.front_end._screens[-1]


async def test_a_result_and_a_replay_need_no_thread(shown, duel, no_threads):
    game_log = FinishedGameLog(InlineWorkers())
    await game_log.load(duel, settled=None)
    assert game_log.standings and game_log.replay.has_keys

    shown.tap_twice_for(ShareResult(duel))
    await until(lambda: top(shown).kind == "question")
    shown.tap_twice_for(ShowReplay(duel))
    await until(lambda: top(shown).shown.board and not top(shown).shown.checking)
    assert top(shown).presenter.cursor.replay.report.status == "finished"


async def test_a_review_fills_in_and_can_be_read_and_practised(shown, duel, no_threads):
    def tap(action):
        shown.front_end.tap(Tap(top(shown).id, top(shown).shown.step, action, {}))

    shown.tap_twice_for(ShowReview(duel, 0))
    review, counts = top(shown).presenter.review, set()
    async with asyncio.timeout(PATIENCE):
        while not (review.is_done or review.failure):
            counts.add(len(list(review)))
            await asyncio.sleep(0)
    assert review.is_done and counts >= set(range(len(review.forks))) > {1}
    await until(lambda: len(top(shown).shown.choices) == len(review.forks))
    tap("all")
    assert len(top(shown).shown.lines) > len(review.forks)
    tap("back")
    tap("practise")
    tap("hint")
    await until(lambda: not top(shown).awaited)
    assert top(shown).kind == "practice" and not shown.notes


async def test_closing_a_review_stops_its_work(shown, duel, no_threads):
    shown.tap_twice_for(ShowReview(duel, 0))
    review = top(shown).presenter.review
    async with asyncio.timeout(PATIENCE):
        while not list(review):
            await asyncio.sleep(0)
    shown.front_end.close_all()
    await until(review._reading.cancelled)
    assert len(list(review)) == 1 and not (review.is_done or review.failure)


def test_a_review_in_pieces_judges_as_the_processes_do(tmp_path, duel):
    log = Path(duel)
    review = Review(Home(tmp_path / "one"), log, 1)
    finish(review.in_pieces())
    with PooledReview(Home(tmp_path / "other"), log, 1) as pooled:
        assert [each for _, each in pooled] == review.timeline().judgements != []
    assert review.is_done and review.report == pooled.report
