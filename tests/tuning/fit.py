"""python -m tests.tuning.fit [boo] [terrible]: fits the review's weights, and writes them."""

import sys
from collections import defaultdict
from random import Random

import numpy as np

from netcore.bots.boo.memory import Memory
from netcore.games import boo, terrible
from netcore.review.boo import prospects as boo_prospects
from netcore.review.boo.analyst import suspicion
from netcore.review.odds import Prospects
from netcore.review.terrible import prospects as duel_prospects
from tests.support.processes import ROOT
from tests.tuning.games import boo_table, on_every_core, prompts

BOO_GAMES, DUELS = 8_000, 30_000
KEPT = 0.25  # of the turns of Monster Boo, which say much the same as their neighbours
NEARLY_OUT = 3  # cards; turns with such a seat are all kept
RIDGE = 1.0
NEWTON_STEPS = 12


def boo_lessons(number):
    """For each table of weights: the rivals' prospects, and which of them came true."""
    rng = Random(f"tuning {number}")
    turns, claims = [], []
    for dealer, _ in prompts("boo", boo_table(rng), f"tuning boo {number}"):
        game = dealer.game
        if min(game.standing()) > NEARLY_OUT and rng.random() > KEPT:
            continue
        if game.phase is boo.Phase.PLAY:
            viewer = rng.choice([None, game.turn, *range(game.seats)])
            turns.append(boo_prospects.prospects(game, dealer.faces, viewer))
        elif game.phase is boo.Phase.WINDOW:
            case = suspicion(Memory(dealer.view(rng.choice(game.need.seats))), game.play)
            lie = not game.play.is_true(dealer.faces[game.play.card])
            claims.append(({True: case, False: Prospects(case.stage, {})}, lie))
    return {"WEIGHTS": [(turn, game.outcome.winner) for turn in turns], "LYING": claims}


def duel_lessons(number):
    turns = {}
    for dealer, _ in prompts("terrible", ["normal", "normal"], f"tuning duel {number}"):
        game = dealer.game
        if game.phase is terrible.Phase.PLAY and game.turn_number not in turns:
            turns[game.turn_number] = duel_prospects.prospects(game, dealer.faces, None)
    return {"WEIGHTS": [(turn, game.outcome.winner) for turn in list(turns.values())[1:12]]}


def fit(lessons):
    """The conditional logit's most likely weights, by Newton's method."""
    lessons = [(rivals, winner) for rivals, winner in lessons if winner is not None]
    rows = [own for rivals, _ in lessons for own in rivals.values()]
    assets = list(dict.fromkeys(asset for row in rows for asset in row.assets))
    amounts = np.array([[row.assets.get(asset, 0) for asset in assets] for row in rows], float)
    stages = np.array([row.stage for row in rows], float)
    x = (amounts[:, :, None] * stages[:, None, :]).reshape(len(rows), -1)
    won = np.array([seat == winner for rivals, winner in lessons for seat in rivals], float)
    sizes = np.array([len(rivals) for rivals, _ in lessons])
    starts = np.cumsum(sizes) - sizes
    weights = np.zeros(x.shape[1])
    for _ in range(NEWTON_STEPS):
        shares = np.exp(x @ weights)
        chances = shares / np.repeat(np.add.reduceat(shares, starts), sizes)
        weighted = x * chances[:, None]
        means = np.add.reduceat(weighted, starts)
        curvature = weighted.T @ x - means.T @ means + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (won - chances) - RIDGE * weights)
    print(f"{len(lessons):,} positions, log loss {-np.log(chances[won == 1]).mean():.4f}")
    return dict(sorted(zip(assets, weights.reshape(len(assets), -1), strict=True)))


def tune(key, job, games):
    lessons = defaultdict(list)
    for game in on_every_core(job, games):
        for name, own in game.items():
            lessons[name] += own
    lines = ['"""Written by `make tune`. Each asset has a weight for each number of a stage."""']
    for name, own in lessons.items():
        rows = (
            f'    "{asset}": ({", ".join(f"{round(weight, 3) + 0:.3f}" for weight in weights)}),'
            for asset, weights in fit(own).items()
        )
        lines += ["", f"{name} = {{", *rows, "}"]
    (ROOT / "netcore" / "review" / key / "weights.py").write_text("\n".join([*lines, ""]))


if __name__ == "__main__":
    jobs = {"boo": (boo_lessons, BOO_GAMES), "terrible": (duel_lessons, DUELS)}
    for key in sys.argv[1:] or jobs:
        tune(key, *jobs[key])
