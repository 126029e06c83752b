"""Every screen of the review: in a longer language at 80x24, and in English at 46x22."""

import threading
from contextlib import asynccontextmanager
from random import Random
from types import SimpleNamespace

import pytest

from netcore.analysis.review.terrible.analyst import DuelAnalyst
from netcore.analysis.study.worker_pool import WorkerPool
from tests.analysis.review.reasons import choices, texts
from tests.analysis.study.quick_judge import judge_by_lot
from tests.games.tables import NAMES
from tests.support.logs import fixture, spoilt
from tests.tui.walks.checks import check_screen, check_text, visit
from tui.app.application import MonsterBooApp
from tui.app.screens.review import show_review
from tui.plain.study import LogActions

pytestmark = pytest.mark.usefixtures("remembered_arithmetic")
PLAYERS = ("Zoë",)  # besides those that every walk allows


@pytest.fixture(params=[(80, 24), (46, 22)], ids=["longer", "narrow"])
def reviewing(request, home, monkeypatch):
    if request.param == (80, 24):
        request.getfixturevalue("made_up_language")
    home.prepare()
    monkeypatch.setattr(WorkerPool, "do", judge_by_lot)

    @asynccontextmanager
    async def opened(log, guest=None):
        app = MonsterBooApp(home, lambda app: show_review(app, log), guest=guest)
        async with app.run_test(size=request.param, notifications=True) as pilot:
            yield pilot

    return opened


def check_every_choice(app, count):
    app.screen.act("first")
    for _ in range(count):
        check_screen(app, PLAYERS)
        app.screen.act("next")


@pytest.mark.parametrize("log", ["v3/boo", "v3/terrible"])
async def test_a_whole_review(reviewing, log, monkeypatch):
    start, rest = threading.Event(), threading.Event()

    def when_allowed(pool, job):
        assert (start if len(job.view.history) < 12 else rest).wait(60)
        return judge_by_lot(pool, job)

    monkeypatch.setattr(WorkerPool, "do", when_allowed)
    async with reviewing(fixture(log)) as pilot:
        try:
            await visit(pilot, "Looking back", PLAYERS)
            start.set()
            await visit(pilot, "The review is not finished.", PLAYERS)
        finally:
            start.set()
            rest.set()
        await visit(pilot, "all done", PLAYERS)
        count = len(pilot.app.screen.shown.choices)
        check_every_choice(pilot.app, count)
        for keys, words in [
            (["?"], "The graph shows"),
            (["escape", "v"], "Whose choices?"),
            (["escape", "m"], "read it all"),
            (["escape", "enter"], "to win"),
        ]:
            await pilot.press(*keys)
            await visit(pilot, words, PLAYERS)
        check_every_choice(pilot.app, count)
        await pilot.press("escape")
        pilot.app.screen.act("all")
        await visit(pilot, "saw it", PLAYERS)


@pytest.mark.parametrize("how", ["cut", "flipped"])
async def test_a_review_of_part_of_a_game(reviewing, home, how):
    async with reviewing(spoilt(home.path, "v2/terrible", how)) as pilot:
        await visit(pilot, "About this log")
        for key, words in [("enter", "not all of it"), ("enter", "to win"), ("?", "The graph")]:
            await pilot.press(key)
            await visit(pilot, words, PLAYERS)


async def test_a_review_that_fails(reviewing, monkeypatch):
    monkeypatch.setattr(WorkerPool, "do", lambda pool, job: 1 / 0)
    async with reviewing(fixture("v3/terrible"), guest="ada") as pilot:
        await visit(pilot, "ZeroDivisionError", allowed=["ZeroDivisionError", "crash.txt"])
        await pilot.press("enter")
        await visit(pilot, "stopped by a fault")


@pytest.mark.parametrize("log", ["v3/boo", "v3/terrible"])
async def test_line_mode(log, home, made_up_language, monkeypatch):
    monkeypatch.setattr(WorkerPool, "do", judge_by_lot)
    said, answers = [], iter(["2", "1", "x", "3", "2", "4"])

    async def read():
        return SimpleNamespace(text=next(answers))

    console = SimpleNamespace(say=lambda *lines: said.extend(lines), read=read)
    await LogActions(console, home, fixture(log)).review()
    assert next(answers, None) is None
    check_text("\n".join(said), PLAYERS)


@pytest.mark.parametrize("kind", ["boo-short", "duel"])
def test_every_hint_of_a_game(kind, made_up_language, monkeypatch):
    monkeypatch.setattr(DuelAnalyst, "effort", 1)
    views = (dealer.view(dealer.game.need.seats[0]) for dealer in choices(kind, 1))
    check_text("\n".join(text for view in views for text, *_ in texts(view, Random(0))), NAMES)
