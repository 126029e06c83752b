"""The guided games in line mode."""

import pytest

from tests.tui.plain.in_process import InProcess

SAID = r"Coach: type ([\d ]+)|(Type count)|Press Enter|(You win)"


@pytest.fixture
def programs(tmp_path):
    with InProcess(tmp_path) as started:
        yield started


def begin(programs, game):
    learner = programs.monsterboo("Ada", "--plain", terminal=True)
    learner.type(learner.expect(r"(\d+)\. Learn to play")[1], game)
    learner.expect(r"Coach, 1 of \d+: .*(rid of all|Take all)")
    return learner


@pytest.mark.parametrize(
    ("game", "counted"), [(1, "Bat: of 7, 2 seen"), (2, "Their hand: .*Haste")]
)
def test_a_guided_game_can_be_followed_to_its_end(programs, game, counted):
    learner = begin(programs, game)
    while not (said := learner.expect(SAID))[3]:
        if said[2]:
            learner.expect("Press Enter")
            learner.type("count")
            learner.expect(counted)
        else:
            learner.type(said[1] or "")
    learner.expect("Press Enter")
    learner.type("")
    learner.expect("What would you like")
    assert "Not this time" not in learner.text and not programs.logs("Ada")


def test_a_slip_is_answered_and_loses_nothing(programs):
    learner = begin(programs, 1)
    for typed, answer in [
        ("what", "Type a choice's number"),
        ("", r"Coach: type \d \d"),
        ("b", "nothing to shout Boo at"),
        ("99", "Type a choice's number"),
        ("5", "On which pile"),
        ("0", r"Lay a card(?s:.*)Coach: type"),
        ("5 1", r"Not this time(?s:.*)Coach: type"),
        ("look", "The left pile"),
        ("leave", "What would you like"),
    ]:
        learner.type(typed)
        learner.expect(answer)
