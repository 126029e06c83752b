"""python -m tests.tuning.fit [GAME.TABLE]...: fits the review's weights, and writes them."""

import sys
from collections import namedtuple
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random

import numpy as np

from netcore.analysis.review.boo import features as boo_features
from netcore.analysis.review.odds import CERTAIN, Features, calibration_features
from netcore.analysis.review.terrible import features as duel_features
from netcore.bots.boo.memory import Memory
from netcore.bots.levels import LEVELS
from netcore.games import boo, terrible
from tests.tuning.games import boo_share, boo_table, duel_share, forecasts, on_every_core, prompts

KEPT = 0.25  # of the turns of Monster Boo, which say much the same as their neighbours
NEARLY_OUT = 3  # cards; turns with such a seat are all kept
AS_FOUND = {"a_choice": (0.0,), "the_search_odds": (1.0,)}  # any other weights are 0
RIDGE = 1.0
NEWTON_STEPS = 12

# The features of some rivals, which of them came true, and how many such cases it stands for.
Example = namedtuple("Example", "rivals winner weight", defaults=[1.0])


def yes_or_no(case, happened, weight=1.0):
    return Example({True: case, False: Features(case.situation, {})}, happened, weight)


def is_kept(game, rng):
    return min(game.standing()) <= NEARLY_OUT or rng.random() <= KEPT


def boo_turns(number):
    rng, turns = Random(f"tuning {number}"), []
    for dealer, _ in prompts("boo", boo_table(rng), f"tuning boo {number}"):
        game = dealer.game
        if game.phase is boo.Phase.PLAY and is_kept(game, rng):
            viewer = rng.choice([None, game.turn, *range(game.seats)])
            turns.append(boo_features.win_features(game, dealer.faces, viewer))
    return [Example(turn, game.outcome.winner) for turn in turns]


def boo_claims(number):
    rng, claims = Random(f"tuning {number}"), []
    for dealer, _ in prompts("boo", boo_table(rng, LEVELS), f"tuning claims {number}"):
        game = dealer.game
        if game.phase is boo.Phase.WINDOW and is_kept(game, rng):
            case = boo_features.lie_features(game, Memory(dealer.view(rng.choice(game.need.seats))))
            claims.append(yes_or_no(case, not game.play.is_true(dealer.faces[game.play.card])))
    return claims


def duel_turns(number):
    turns = {}
    for dealer, _ in prompts("terrible", ["normal", "normal"], f"tuning duel {number}"):
        game = dealer.game
        if game.phase is terrible.Phase.PLAY and game.turn_number not in turns:
            turns[game.turn_number] = duel_features.win_features(game, dealer.faces)
    return [Example(turn, game.outcome.winner) for turn in list(turns.values())[1:12]]


def searches(key, levels, share, number):
    given = forecasts(key, levels, share, "tuning hopes", number, AS_FOUND)
    open_ended = (each for each in given if CERTAIN < each.chance < 1 - CERTAIN)
    return [
        yes_or_no(calibration_features(each.chance, each.kind), each.won, each.weight)
        for each in open_ended
    ]


def fit(examples):
    """Find the conditional logit's most likely weights, by Newton's method."""
    examples = [each for each in examples if each.winner is not None]
    rows = [own for each in examples for own in each.rivals.values()]
    names = list(dict.fromkeys(name for row in rows for name in row.values))
    amounts = np.array([[row.values.get(name, 0) for name in names] for row in rows], float)
    situations = np.array([row.situation for row in rows], float)
    x = (amounts[:, :, None] * situations[:, None, :]).reshape(len(rows), -1)
    won = np.array([seat == each.winner for each in examples for seat in each.rivals], float)
    sizes = np.array([len(each.rivals) for each in examples])
    worth = np.array([each.weight for each in examples])
    worth /= worth.mean()
    row_worth = np.repeat(worth, sizes)[:, None]
    starts = np.cumsum(sizes) - sizes
    weights = np.zeros(x.shape[1])
    for _ in range(NEWTON_STEPS):
        shares = np.exp(x @ weights)
        chances = shares / np.repeat(np.add.reduceat(shares, starts), sizes)
        weighted = x * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = (row_worth * weighted).T @ x - (worth[:, None] * means).T @ means
        slope = (row_worth * x).T @ (won - chances) - RIDGE * weights
        weights += np.linalg.solve(curvature + RIDGE * np.eye(len(weights)), slope)
    print(f"{len(examples):,} positions, log loss {-np.log(chances[won == 1]).mean():.4f}")
    rounded = (weights.round(3) + 0.0).reshape(len(names), -1).tolist()
    return dict(sorted(zip(names, map(tuple, rounded), strict=True)))


def write(module):
    lines = [f'"""{module.__doc__}"""']
    for name in filter(str.isupper, vars(module)):
        rows = (f'    "{feature}": {own},' for feature, own in vars(module)[name].items())
        lines += ["", f"{name} = {{", *rows, "}"]
    Path(module.__file__).write_text("\n".join([*lines, ""]))


TABLES = {  # each rests on those above it
    "boo.WEIGHTS": (boo_turns, 8_000),
    "boo.LYING": (boo_claims, 3_000),
    "boo.CALIBRATION": (partial(searches, "boo", None, boo_share), 3_000),
    "terrible.WEIGHTS": (duel_turns, 30_000),
    "terrible.CALIBRATION": (
        partial(searches, "terrible", ["normal"] * 2, duel_share),
        2_000,
    ),
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or TABLES:
        key, name = wanted.split(".")
        module = import_module(f"netcore.analysis.review.{key}.weights")
        fitted = fit([example for game in on_every_core(*TABLES[wanted]) for example in game])
        vars(module)[name].clear()  # in place, since the analyst has imported it
        vars(module)[name].update(fitted)
        write(module)
