"""The guided games, followed as a learner would: by reading the coach, and doing as it says."""

import re

import pytest

from netcore.analysis.study.lesson import TutorMove
from netcore.games.boo import events as boo
from netcore.games.terrible import Kind
from netcore.games.terrible import events as duel
from netcore.storage import settings
from netcore.storage.settings import Settings
from tests.tui.app.driver import click, keys_for, see, text, until
from tui.app.application import MonsterBooApp
from tui.games.catalog import LESSONS
from tui.present import lesson

AN_AGE = 3_600  # seconds that the learner takes over each remark, by the boards' clock
INSTRUCTION = re.compile(r"Press ([\w, ]+?)(?: to go on)?\.$")


pytestmark = pytest.mark.virtual_time


@pytest.fixture
def home(home, monkeypatch):
    monkeypatch.setattr(lesson, "PAUSE", 0.02)
    settings.save(home, Settings(name="Ada"))
    return home


@pytest.fixture
def clock(home, monkeypatch):
    now = [0.0]
    monkeypatch.setattr("tui.games.board.monotonic", lambda: now[0])
    return now


def coach(app):
    """Return the title and words of the coach's box, once they end in a key to press."""
    side = "\n".join(line[56:] for line in text(app).splitlines())
    box = re.search(r"╭ (.+?) ─*╮\n(.*?)╰", side, re.DOTALL)
    words = " ".join(box[2].replace("│", " ").split()) if box else ""
    return (box[1], words) if INSTRUCTION.search(words) else None


async def open_lesson(pilot, key):
    await pilot.press("l")
    await see(pilot, "Which game?")
    await pilot.press(key)
    await see(pilot, "learn to play")
    return pilot.app.screen


def boo_ideas(view):
    plays = [e for e in view.history if isinstance(e, boo.Played) and e.seat == 0]
    verdicts = [e for e in view.history if isinstance(e, boo.Verdict)]
    truths = {(play.side, play.is_true(view.faces[play.card])) for play in plays}
    return {
        "true by shape, and by colour, and a bluff": len(truths) == 3,
        "a right Boo": any(v.shouter == 0 and not v.honest for v in verdicts),
        "a wrong one": any(v.honest for v in verdicts[:-1]),
        "a Fairy for last": view.game.faces[verdicts[-1].face] == "Fairy",
        **met(view, boo.Gave, boo.Headed, boo.Flipped, boo.Unchallenged),
    }


def duel_ideas(view):
    own = {type(e) for e in view.history if getattr(e, "seat", None) == 0}
    return {
        **{kind: kind in own for kind in (duel.Countered, duel.Broke, duel.Warded, duel.Peeked)},
        "a summons": duel.Entered(0, Kind.TERRIBLE_MONSTER, "summoned") in view.history,
        **met(view, duel.Threw, duel.Hurt),
    }


def met(view, *kinds):
    return {kind: any(isinstance(event, kind) for event in view.history) for kind in kinds}


@pytest.mark.parametrize(
    ("key", "ideas", "count_text"),
    [("m", boo_ideas, "seen held said"), ("t", duel_ideas, "Their hand")],
)
async def test_a_slow_learner_who_does_only_what_the_coach_says_meets_every_idea(
    home, clock, key, ideas, count_text
):
    async with MonsterBooApp(home).run_test() as pilot:
        screen, heard = await open_lesson(pilot, key), []

        def next_remark():
            clock[0] += AN_AGE
            return (remark := coach(pilot.app)) not in heard and remark

        while not heard or heard[-1][0] != "You win!":
            heard.append(remark := await until(next_remark))
            at = screen.presenter.lesson.at
            clock[0] += AN_AGE
            await pilot.pause(5 * lesson.PAUSE)
            assert (coach(pilot.app), screen.presenter.lesson.at) == (remark, at), "it did not wait"
            if aside := re.search(r"Press (\w) at any time", remark[1]):
                await pilot.press(aside[1].lower())
                await see(pilot, count_text)
                await pilot.press(aside[1].lower())
            view = screen.presenter.lesson.view()
            keys = INSTRUCTION.search(remark[1])[1].lower().split(", then ")
            await pilot.press(*keys)
        await see(pilot, "Ready for a real game?")

    script = [step for step in LESSONS[type(view.game)].steps if not isinstance(step, TutorMove)]
    assert [title for title, _ in heard] == [str(step.idea) for step in script]
    assert all(str(step.text) in words for step, (_, words) in zip(script, heard, strict=True))
    assert heard[0][0] == "The goal" and view.game.outcome.winner == 0
    assert [idea for idea, was_met in ideas(view).items() if not was_met] == []
    assert not (home.path / "logs").exists()


async def test_another_move_is_turned_down_with_the_keys_to_press(home):
    async with MonsterBooApp(home).run_test() as pilot:
        screen = await open_lesson(pilot, "m")
        await pilot.press("c")
        await see(pilot, "Press C to close")
        await pilot.press("enter")
        assert coach(pilot.app)[0] == "The goal", "Enter closes the count, and skips nothing"
        await pilot.press("enter", "2", "s")
        await see(pilot, "Not this time. Press 1, then A.")
        assert not screen.presenter.game.game.plays
        await pilot.press("1", "a")
        assert screen.presenter.game.game.plays


async def test_on_a_phone_a_tap_on_the_count_closes_it_and_one_on_the_coach_goes_on(home):
    async with MonsterBooApp(home).run_test(size=(46, 22)) as pilot:
        await open_lesson(pilot, "m")
        await pilot.press("c")
        await see(pilot, "Enter close")
        await click(pilot, "Press C to close the count.")
        await click(pilot, "The goal")
        await see(pilot, "2 of 15")


async def test_the_coach_waits_for_an_animation_and_enter_skips_no_words(home, clock):
    async with MonsterBooApp(home).run_test() as pilot:
        screen = await open_lesson(pilot, "m")
        presenter = screen.presenter
        while str(getattr(presenter.lesson.step, "idea", "")) != "A new pile":
            presenter._go_on()
        screen.update()
        await pilot.press(*keys_for(presenter.game, screen.shown, presenter.lesson.wanted()))
        assert str(presenter.lesson.step.idea) == "A new rule" and not coach(pilot.app)
        await pilot.press("enter")
        assert (await until(lambda: coach(pilot.app)))[0] == "A new rule"
