"""python -m tests.tuning.check [CHECK[:GAMES]]...: holds the review against arena games."""

import sys
from collections import defaultdict
from functools import partial
from math import hypot, sqrt
from random import Random
from statistics import fmean, stdev

from netcore.analysis.review.judge import Grade, advise, judge
from netcore.arena import play_out
from netcore.bots.levels import LEVELS
from netcore.catalog import GAMES, make_bot
from netcore.games.open_dealer import OpenDealer
from netcore.pieces import finish
from tests.tuning.games import (
    analyst_of,
    boo_share,
    decisions,
    duel_share,
    forecasts,
    on_every_core,
)

PURPOSE = "checking"
SHORT = {"length": "short"}
TENTHS = range(1, 10)


def calibration(key, table, share, games, chosen=None):
    job = partial(forecasts, key, table, share, PURPOSE, chosen=chosen)
    played = list(on_every_core(job, games))
    print("  given    won  error  positions")
    for tenth in TENTHS:
        by_game = [[each for each in game if round(10 * each.chance) == tenth] for game in played]
        if whole := sum(each.weight for game in by_game for each in game):
            won = sum(each.weight * each.won for game in by_game for each in game) / whole
            # The positions of one game share its result, so it is games that are independent.
            misses = (sum(each.weight * (each.won - won) for each in game) for game in by_game)
            error, positions = hypot(*misses) / whole, sum(map(len, by_game))
            print(f"  {tenth / 10:5.0%} {won:6.1%} {error:6.1%} {positions:10,}")


def losses(key, number):
    """Monster Boo seats the three levels together. A duel takes each pair in turn."""
    levels = [LEVELS[(number + seat) % 3] for seat in range(min(3, GAMES[key].seat_counts[-1]))]
    by_level = defaultdict(list)
    for view, move in decisions(key, levels, f"{PURPOSE} losses {key} {number}")[0]:
        by_level[levels[view.seat]].append(finish(judge(analyst_of(view), move)))
    return by_level


def mean_losses(key, games):
    played = list(on_every_core(partial(losses, key), games))
    for level in LEVELS:
        reviews = [game[level] for game in played if game[level]]
        means = [fmean(each.loss for each in review) for review in reviews]
        good = fmean(each.grade is Grade.GOOD for review in reviews for each in review)
        error = stdev(means) / sqrt(len(means))
        print(f"  {level:7} mean loss {fmean(means):.4f} ± {error:.4f}, {good:.1%} good")


class Follower:
    """Does what every hint says."""

    def choose(self, view):
        return finish(advise(analyst_of(view))).move


def follows_hints(key, chosen, number):
    rules, seed = GAMES[key], f"{PURPOSE} hints {key} {number}"
    others = [make_bot(rules, "hard", Random(f"{seed}/{n}")) for n in range(1, rules.usual_seats)]
    dealer = OpenDealer(rules(rules.usual_seats, chosen or {}), Random(seed))
    return play_out(dealer, [Follower(), *others]).winner == 0


def hints(key, games, chosen=None):
    won = on_every_core(partial(follows_hints, key, chosen), games)
    print(f"  wins {fmean(won):.1%} against hard")


CHECKS = {
    "boo": (partial(calibration, "boo", None, boo_share), 3_000),
    "duel": (partial(calibration, "terrible", ["normal"] * 2, duel_share), 3_000),
    "boo-easy": (partial(calibration, "boo", ["easy"] * 4, boo_share), 400),
    "boo-short": (partial(calibration, "boo", None, boo_share, chosen=SHORT), 1_500),
    "duel-hard": (partial(calibration, "terrible", ["hard"] * 2, duel_share), 200),
    "boo-loss": (partial(mean_losses, "boo"), 200),
    "duel-loss": (partial(mean_losses, "terrible"), 200),
    "boo-hints": (partial(hints, "boo"), 200),
    "boo-short-hints": (partial(hints, "boo", chosen=SHORT), 200),
    "duel-hints": (partial(hints, "terrible"), 100),
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or CHECKS:
        name, _, count = wanted.partition(":")
        check, usual = CHECKS[name]
        print(f"{name}, over {int(count or usual):,} games", flush=True)
        check(int(count or usual))
