"""The presenters of the lessons and of practice."""

import json
import re
from dataclasses import asdict

import pytest

from netcore.analysis.study.lesson import Lesson
from netcore.errors import Problem
from netcore.games.boo import MonsterBoo
from tests.support.memory_ports import InlineWorkers
from tests.tui.local_tables import late_fork
from tui.games.catalog import LESSONS
from tui.present.keys import by_key
from tui.present.lesson import LessonPresenter
from tui.present.local_table import GO_ON, OTHERS_MOVE
from tui.present.practice import PracticePresenter
from tui.present.presenter import Close

NAME = "{x}%s[b]"


def followed(rules):
    """Yield each presentation of a lesson, which is played through its actions alone."""
    presenter, sequel = LessonPresenter(Lesson(LESSONS[rules], NAME), by_key), None
    while sequel != Close(True):
        yield (shown := presenter.present())
        wanted = presenter.lesson.wanted()
        waits = [GO_ON if shown.pause is None else OTHERS_MOVE]
        for id in presenter.game.actions_for(wanted) if wanted else waits:
            sequel = presenter.act(shown.step, id)


@pytest.mark.parametrize("rules", LESSONS)
def test_a_lesson_survives_json_and_always_says_what_to_press(rules):
    for shown in followed(rules):
        assert json.loads(json.dumps(asdict(shown)))["board"]["seats"][0]["name"] == NAME
        assert shown.instruction.startswith("Press") == (shown.pause is None)


def test_nothing_in_the_lesson_asks_to_match_what_the_banner_does_not_say():
    told = set()
    for shown in followed(MonsterBoo):
        words = " ".join(
            line.text for line in (shown.board.headline, *getattr(shown.coach, "lines", ()))
        )
        for side in re.findall(r"\b(shape|colour)\b", words.lower()):
            assert side.upper() in shown.board.banner.upper(), words
            told.add(side)
    assert told == {"shape", "colour"}


def test_a_stale_or_unknown_action_leaves_the_lesson_where_it_is():
    presenter = LessonPresenter(Lesson(LESSONS[MonsterBoo], None), by_key)
    first = presenter.present().step
    presenter.act(first, GO_ON)
    with pytest.raises(Problem, match="Too late"):
        presenter.act(first, GO_ON)
    with pytest.raises(Problem, match="cannot be done"):
        presenter.act(presenter.present().step, OTHERS_MOVE)
    assert presenter.lesson.at == 1


def practice():
    return PracticePresenter(late_fork(), ("Ada", NAME), (), "easy", by_key, InlineWorkers())


def act(presenter, id):
    return presenter.act(presenter.present().step, id)


async def test_a_hint_is_worded_and_goes_with_the_move():
    presenter = practice()
    thinking = act(presenter, "hint")
    assert presenter.present().notices[0].lines[0].text == "Thinking…"
    await thinking
    shown = presenter.present()
    assert re.fullmatch(r".+[.!] \w.+\.", asdict(shown)["notices"][0]["lines"][0]["text"])
    assert json.dumps(asdict(shown))
    moving = act(presenter, shown.board.choices[0])
    assert not presenter.present().notices
    with pytest.raises(Problem, match="when it is your move"):
        act(presenter, "hint")
    await moving


async def test_what_was_under_way_before_a_new_deal_is_dropped():
    presenter = practice()
    late = [act(presenter, "hint"), act(presenter, presenter.present().board.choices[0])]
    act(presenter, "redeal")
    fresh = presenter.present()
    for work in late:
        await work
    assert presenter.present() == fresh and fresh.board.question
