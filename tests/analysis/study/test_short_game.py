"""The log of a short game verifies, says what it is, and can be replayed and tried again."""

from random import Random

import netcore
from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.practice import Practice
from netcore.pieces import finish
from netcore.platform.home import Home
from netcore.table.terms import Terms
from tests.analysis.study.test_forks import forks_in
from tests.support.bots import bot_for
from tests.support.logs import fixture, written
from tests.support.tables import NAMES, Solitaire
from tui.present.review_text import review_lines
from tui.web.summary import for_chat


def test_a_short_game_with_a_removal(tmp_path, fast):
    play = Solitaire(Terms("boo", {"length": "short"}), 3, 0, bot_for("boo", "normal", Random(0)))
    play.until(lambda table: table.play.game.plays == 2 and table.awaited())
    play.remove(2)
    path = written(tmp_path, play.finish())

    replay = netcore.load_replay(path)
    assert (replay.report.status, replay.report.variant) == (netcore.Status.FINISHED, "short")
    assert replay.standings[0] == (7, 7, 7)
    assert "replace" in [event["event"] for event in replay.events()]
    assert for_chat(replay)[0].startswith("Monster Boo (short), ")
    with PooledReview(Home(tmp_path), path) as review:
        assert next(review_lines(review, every_choice=False)).startswith("Monster Boo (short), ")

    practice = Practice(forks_in(path, 0)[-1], NAMES[:3], "hard", Random(0))
    while not (view := practice.view()).game.outcome:
        practice.go_on(finish(practice.hint(view)).move if view.prompt else None)
    assert view.game.variant == "short"


def test_a_log_whose_terms_have_no_length_is_of_a_full_game():
    replay = netcore.load_replay(fixture("v3/boo"))
    assert "length" not in replay.options
    assert (replay.report.status, replay.report.variant) == (netcore.Status.FINISHED, None)
    assert min(replay.standings[0]) > 7
