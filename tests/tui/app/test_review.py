"""The review, practice, the record and the sharing keys, in the app."""

import shutil
import threading
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

import netcore
from netcore.analysis.review.judge import Grade
from netcore.analysis.study import history
from netcore.analysis.study.worker_pool import WorkerPool
from netcore.storage.names import LOGS
from tests.analysis.study.quick_judge import judge_at_once, judge_by_lot
from tests.support.logs import fixture, spoilt
from tests.tui.app.driver import (
    Game,
    click,
    see,
    show,
    showing,
    text,
    until,
)
from tui.app.application import MonsterBooApp
from tui.app.screens.review import ReviewScreen, show_review
from tui.present.review_words import on_points

pytestmark = pytest.mark.usefixtures("remembered_arithmetic")
DUEL, BOO = fixture("v2/terrible"), fixture("v2/boo")


@pytest.fixture
def home(home):
    home.prepare()
    return home


@pytest.fixture
def quick_judge(monkeypatch):
    monkeypatch.setattr(WorkerPool, "do", judge_at_once)


@asynccontextmanager
async def reviewing(home, path, seat=None, size=(80, 24)):
    app = MonsterBooApp(home, lambda app: show_review(app, path, seat))
    async with app.run_test(size=size, notifications=True) as pilot:
        await see(pilot, "Review · ")
        yield pilot


async def test_it_fills_in_while_keys_work_and_ends_on_the_worst_choice(home, monkeypatch):
    allowed, do, judged = threading.Semaphore(3), WorkerPool.do, []

    def slowly(pool, job):
        assert allowed.acquire(timeout=60)
        if sum(each.grade is not Grade.GOOD for each in judged) >= 2:  # enough to show
            return judge_at_once(pool, job)
        judged.append(judgement := do(pool, job))
        return judgement

    monkeypatch.setattr(WorkerPool, "do", slowly)
    async with reviewing(home, BOO, 1) as pilot:
        screen = pilot.app.screen
        await see(pilot, "3 so far")
        assert "The review is not finished." in text(pilot.app)
        assert "no fault" not in text(pilot.app) and "luck" not in text(pilot.app)
        assert on_points() in text(pilot.app)
        await pilot.press("?")
        await see(pilot, "A choice is judged")
        await pilot.press("escape")
        allowed.release(1000)
        await see(pilot, "✓ all done")
        losses = [each.loss for each in screen.shown.choices]
        await until(lambda: losses[screen.presenter.chosen] == max(losses) > 0)
        await see(pilot, "Better by")
        assert "your choices cost" in text(pilot.app) and "▲" in text(pilot.app)

        await pilot.press("home", "enter")
        await see(pilot, f"choice 1 of {len(losses)}")
        assert "Match the" in text(pilot.app)
        await pilot.press("n")
        await until(lambda: screen.presenter.chosen > 0)
        await see(pilot, f"choice {screen.presenter.chosen + 1} of")
        await pilot.press("escape", "v")
        await see(pilot, "Whose choices?")
        await pilot.press("1")
        await see(pilot, f"Review · {screen.presenter.review.names[0]}")


async def test_a_tap_goes_to_a_choice_and_another_opens_its_table(home, quick_judge):
    async with reviewing(home, DUEL) as pilot:
        await see(pilot, "✓ all done")
        await click(pilot, " 3  50% ")
        await see(pilot, " 3/")
        await click(pilot, " 3  50% ")
        await see(pilot, "choice 3 of")


async def test_on_a_phone_taps_reach_every_choice_and_no_judgement_hides_the_table(
    home, monkeypatch
):
    monkeypatch.setattr(WorkerPool, "do", judge_by_lot)
    async with reviewing(home, DUEL, size=(46, 22)) as pilot:
        await see(pilot, "✓ all done")
        review = pilot.app.screen
        await pilot.press("home")
        await click(pilot, "↓ choose")
        assert review.shown.chosen == 1
        await pilot.press("home")
        await click(pilot, "??─")
        assert review.shown.choices[review.shown.chosen].sign == "??"
        await pilot.press("home", "enter")
        in_brief = []
        for at in range(len(review.shown.choices)):
            await see(pilot, f"choice {at + 1} of")
            assert text(pilot.app).count(" life") >= 2, "both players are in sight"
            in_brief += [at] * ("Press Esc to read why." in text(pilot.app))
            pilot.app.screen.act("next")
        assert 0 < len(in_brief) < len(review.shown.choices)
        review.presenter.chosen = in_brief[0]
        pilot.app.screen.update()
        await click(pilot, "to read why")
        await until(lambda: pilot.app.screen is review)


async def test_a_fault_in_the_review_is_told_and_the_app_goes_on(home, monkeypatch):
    monkeypatch.setattr(WorkerPool, "do", lambda pool, job: 1 / 0)
    async with reviewing(home, DUEL) as pilot:
        await see(pilot, "(ZeroDivisionError)")
        await pilot.press("enter")
        await see(pilot, "The review is not finished.")
        assert "stopped by a fault" in text(pilot.app)
        assert isinstance(pilot.app.screen, ReviewScreen)
    assert "ZeroDivisionError" in (home.path / "crash.txt").read_text()


async def test_trying_again_comes_back_and_leaves_nothing_behind(home, quick_judge):
    async with reviewing(home, DUEL) as pilot:
        await see(pilot, "✓ all done")
        before = set(home.path.rglob("*"))
        await pilot.press("end", "up", "up", "r")
        await see(pilot, "· practice")
        await pilot.press("h")
        await see(pilot, "Hint")
        await pilot.press("q")
        await see(pilot, "Choices")
        assert set(home.path.rglob("*")) == before


async def test_an_unfinished_log_says_what_is_missing(home, quick_judge):
    async with reviewing(home, spoilt(home.path, "v2/boo", "cut")) as pilot:
        await see(pilot, "About this log")
        await pilot.press("enter")
        await see(pilot, "as a spectator saw it")
        assert "No choice could be judged." in text(pilot.app)
        await pilot.press("r")
        await see(pilot, "does not show your cards")
        assert isinstance(pilot.app.screen, ReviewScreen)


async def test_the_history_and_the_replay_lead_to_all_of_it(home, monkeypatch, quick_judge):
    shutil.copy(BOO, home.path / LOGS)
    ours, second, *_ = netcore.verify(BOO).players
    monkeypatch.setattr(history, "own_fingerprint", lambda _: ours.fingerprint)
    app = MonsterBooApp(home)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("p")
        await see(pilot, "Every move was checked")
        await pilot.press("w")
        await see(pilot, "The page is at")
        await pilot.press("c")
        await until(lambda: app.clipboard)
        assert [str(page) for page in home.path.glob("pages/*")] == [app.clipboard]
        await pilot.press("c")
        await see(pilot, "It is on your clipboard")
        await until(lambda: "played in monsterboo" in app.clipboard)
        await pilot.press("escape", "y")
        await see(pilot, "Bluffs that get away")
        await pilot.press("escape", "enter")
        await see(pilot, "All cards open")
        await pilot.press("v", "v", "a")
        await see(pilot, f"Review · {second.name}")


@pytest.mark.parametrize("guest", [False, True])
async def test_the_results_review_ends_when_the_next_game_begins(home, quick_judge, guest):
    game = Game("terrible").play_until(lambda view: view.game.outcome)
    ending = replace(game.ending(netcore.verify(DUEL), True), log=str(DUEL))
    async with showing(
        home, game.scene(ending=ending, solo=False, in_room=True), guest=guest
    ) as pilot:
        await pilot.press("enter")
        await see(pilot, "A review")
        offers = pilot.app.screen.shown.offers
        assert all(map(offers, ("room", "rematch", "replay", "share", "say")))
        assert offers("page") != guest
        await pilot.press("a")
        await see(pilot, "Review · ")
        review = pilot.app.screen.presenter.review
        show(pilot, Game("boo").scene(game_id="cd" * 32))
        await see(pilot, "Match the")
        await until(lambda: review._closed)
