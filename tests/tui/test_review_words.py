"""What a review says of luck and skill."""

import pytest

from netcore.analysis.review.judge import Judgement
from netcore.analysis.review.timeline import Swing, Timeline
from netcore.analysis.study.review import Review
from netcore.platform.home import Home
from tests.support.logs import fixture
from tui.review_words import on_a_swing, on_luck, on_the_choices


@pytest.mark.parametrize(
    ("chance", "loss", "end", "words"),
    [
        (0.504, 0.206, 0.0, "From 50% to 0%: your choices cost 21 points, and luck took 29."),
        (0.246, 0.104, 1.0, "From 25% to 100%: your choices cost 10 points, and luck gave 85."),
    ],
)
def test_the_figures_add_up_as_they_are_shown(chance, loss, end, words):
    only = Judgement((chance, 1 - chance), "A", "B", "", loss)
    assert on_luck(Timeline(0, [only], (end, 1 - end))) == words


def test_only_a_whole_review_finds_no_fault_or_names_turning_points():
    good = [Judgement((chance, 1 - chance), "A", "A") for chance in (0.2, 0.8)]
    whole, working = (Timeline(0, good, None, finished=done) for done in (True, False))
    assert on_the_choices(whole) == "2 choices, and no fault to find." and whole.turning_points
    assert on_the_choices(whole, in_part=True).startswith("Only 2 choices could be judged")
    assert on_the_choices(working) == "The review is not finished."
    assert on_luck(working) == "It has looked at 2 choices so far." and not working.turning_points


def test_a_turning_point_is_put_down_to_choice_luck_or_both(tmp_path):
    with Review(Home(tmp_path), fixture("v2/terrible"), 0, workers=1) as review:
        next(iter(review))
        for after, loss, words in [
            (0.2, 0.25, "from 50% to 20%, mostly by your own choice."),
            (0.2, 0.1, "from 50% to 20%, by your choice and bad luck."),
            (0.2, 0.01, "from 50% to 20%, by bad luck."),
            (0.8, 0.1, "from 50% to 80%, by good luck."),
        ]:
            assert on_a_swing(review, Swing(0, 0.5, after, loss)).startswith(words)
