"""The review's presenter, and what it says of luck and skill."""

import json
from dataclasses import asdict

import pytest

from netcore.analysis.review.judge import Judgement
from netcore.analysis.review.timeline import Swing, Timeline
from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.worker_pool import WorkerPool
from netcore.errors import Problem
from netcore.games.needs import Move
from netcore.platform.home import Home
from tests.analysis.study.quick_judge import judge_by_lot
from tests.support.logs import fixture
from tests.support.made_up_language import MadeUpLanguage
from tui.language import speaking
from tui.present.presenter import Close
from tui.present.review import ReviewPresenter
from tui.present.review_text import review_events
from tui.present.review_words import on_a_swing, on_luck, on_the_choices

A, B = Move("a"), Move("b")
ODD_NAME = "{x}%s[b]"


@pytest.fixture(scope="module")
def review(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WorkerPool, "do", judge_by_lot)
        with PooledReview(Home(tmp_path_factory.mktemp("home")), fixture("v2/terrible"), 0) as made:
            list(made)
    made.names = (ODD_NAME, "Ben")
    return made


@pytest.fixture
def presenter(review):
    return ReviewPresenter(review, str)


def do(presenter, id, **values):
    return presenter.act(presenter.present().step, id, values)


def test_it_is_plain_data_in_which_a_name_stays_text(presenter):
    for each in (presenter, do(presenter, "table"), do(presenter, "all")):
        shown = json.loads(json.dumps(asdict(each.present())))
        assert shown["title"] == f"Review · {ODD_NAME}"
    shown = presenter.present()
    assert [len(curve.chances) for curve in shown.curves] == [len(shown.choices) + 1] * 2


def test_it_opens_on_the_worst_choice_and_explains_the_grade(presenter):
    shown = presenter.present()
    assert shown.choices[shown.chosen].loss == max(choice.loss for choice in shown.choices)
    assert shown.reason[0].text.startswith("Better by 30 points: ")
    assert shown.reason[1].text == "A big mistake costs 20 points or more."
    assert shown.summary[-1].text.endswith("from 50% down to 40% is 10 points.")


def test_the_next_mistake_is_each_fault_and_turning_point_in_turn(presenter):
    shown, stops = presenter.present(), [0]
    do(presenter, "first")
    for _ in shown.choices:
        do(presenter, "next_mistake")
        stops.append(presenter.present().chosen)
    faults = (at for at, choice in enumerate(shown.choices) if choice.sign)
    assert set(stops) == {0, *faults, *shown.turning_points}


@pytest.mark.parametrize("text", ["", "0", "-1", "999", "x", "²"])
def test_a_number_that_no_choice_has_is_refused(presenter, text):
    before = presenter.present()
    with pytest.raises(Problem, match="No choice has that number"):
        do(presenter, "choice", text=text)
    assert presenter.present() == before


def test_an_action_for_another_choice_or_an_unknown_one_does_nothing(presenter, review):
    do(presenter, "first")
    stale = presenter.present().step
    do(presenter, "choice", text="3")
    with pytest.raises(Problem, match="Too late"):
        presenter.act(stale, "practise")
    with pytest.raises(Problem, match="cannot be done"):
        do(presenter, "nonsense")
    assert do(presenter, "practise").fork is review.forks[2]


def test_only_another_player_closes_it(presenter):
    question = do(presenter, "seat")
    assert [do(question, f"seat:{seat}") for seat in (0, 1)] == [None, Close(1)]


def test_the_json_is_english_in_any_language(review):
    with speaking(MadeUpLanguage()):
        events = list(review_events(review))
    assert events == list(review_events(review)) and events[0]["why"]


@pytest.mark.parametrize(
    ("chance", "loss", "end", "words"),
    [
        (0.504, 0.206, 0.0, "From 50% to 0%: your choices cost 21 points, and luck took 29."),
        (0.246, 0.104, 1.0, "From 25% to 100%: your choices cost 10 points, and luck gave 85."),
    ],
)
def test_the_figures_add_up_as_they_are_shown(chance, loss, end, words):
    only = Judgement((chance, 1 - chance), A, B, loss)
    assert on_luck(Timeline(0, [only], (end, 1 - end))) == words


def test_only_a_whole_review_finds_no_fault_or_names_turning_points():
    good = [Judgement((chance, 1 - chance), A, A) for chance in (0.2, 0.8)]
    whole, working = (Timeline(0, good, None, finished=done) for done in (True, False))
    assert on_the_choices(whole) == "2 choices, and no fault to find." and whole.turning_points
    assert on_the_choices(whole, in_part=True).startswith("Only 2 choices could be judged")
    assert on_the_choices(working) == "The review is not finished."
    assert on_luck(working) == "It has looked at 2 choices so far." and not working.turning_points


@pytest.mark.parametrize(
    ("after", "loss", "words"),
    [
        (0.2, 0.25, "From 50% to 20%, mostly by your own choice."),
        (0.2, 0.1, "From 50% to 20%, by your choice and bad luck."),
        (0.2, 0.01, "From 50% to 20%, by bad luck."),
        (0.8, 0.1, "From 50% to 80%, by good luck."),
    ],
)
def test_a_turning_point_is_put_down_to_choice_luck_or_both(review, after, loss, words):
    assert on_a_swing(review, Swing(0, 0.5, after, loss)).startswith(words)
