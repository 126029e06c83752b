"""The arena, and the figures that the rules and the bots are held to. All games are seeded.

With FULL_ARENA=1, as in `make soak`, there are more games and every size of table.
"""

import os

import pytest

from netcore.arena import run_arena
from netcore.bots.terrible import hard

FULL = bool(os.environ.get("FULL_ARENA"))
SCALE = 3 if FULL else 1

# The mean plays and Boos in a game, by the number of seats.
MODEL = {2: (48, 7.1), 3: (105, 21.5), 4: (72, 20.6), 5: (56, 19.9), 6: (45, 19.0)}


@pytest.mark.parametrize("seats", MODEL if FULL else [2, 5])
def test_easy_bots_match_an_independent_model_of_the_rules(seats):
    """So few games leave a standard error of about 3%. Over 6,000 the bound is 5%."""
    plays, boos = MODEL[seats]
    result = run_arena("boo", ["easy"] * seats, 150, seed=1)
    assert result.means == pytest.approx({"mean_plays": plays, "mean_boos": boos}, rel=0.10)


@pytest.mark.parametrize(
    ("game", "levels", "games", "share"),
    [
        ("boo", "normal,easy,easy,easy", 70, 0.45),
        ("boo", "hard,easy,easy,easy", 20, 0.60),
        ("boo", "hard,normal,normal,normal", 15, 0.55),
        ("terrible", "normal,easy", 100, 0.90),
    ],
)
def test_each_level_beats_the_ones_below(game, levels, games, share):
    games *= SCALE
    assert run_arena(game, levels.split(","), games, seed=1).wins[0] >= share * games


def test_normal_bots_have_a_boo_at_least_every_six_plays():
    means = run_arena("boo", ["normal"] * 4, 20 * SCALE, seed=1).means
    assert means["mean_plays"] <= 6 * means["mean_boos"]


def test_even_a_small_search_beats_the_normal_duellist(monkeypatch):
    monkeypatch.setattr(hard, "TRIALS", 25)
    assert run_arena("terrible", ["hard", "normal"], 10, seed=1).wins[0] >= 7


def test_the_seed_and_the_options_decide_the_result():
    def run(seed, flip):
        return run_arena("boo", ["easy", "normal"], 10, seed, {"flip": flip})

    assert run(1, "boo") == run(1, "boo")
    assert run(2, "boo") != run(1, "boo") != run(1, "never")


def test_a_duel_reports_no_boos():
    result = run_arena("terrible", ["easy", "easy"], 10, seed=0)
    assert (result.games, sum(result.wins) + result.draws) == (10, 10)
    assert list(result.means) == ["mean_plays"]
