"""python -m tests.tuning.check [CHECK[:GAMES]]...: holds the review against arena games."""

import sys
from collections import defaultdict
from functools import partial
from math import sqrt
from random import Random
from statistics import fmean, stdev

from netcore.arena import play_out
from netcore.bots.base import LEVELS
from netcore.catalog import GAMES, analyst_for, make_bot
from netcore.games.open_dealer import OpenDealer
from netcore.review.analyst import options
from netcore.review.judge import Grade, advise, judge
from tests.tuning.games import NAMES, boo_table, on_every_core, prompts

TENTHS = range(1, 10)


def decisions(key, levels, seed):
    """Each choice with more than one option, and the winner."""
    found = []
    for dealer, moves in prompts(key, levels, seed):
        views = ((dealer.view(seat), move) for seat, move in moves.items())
        found += [(view, move) for view, move in views if len(options(view)) > 1]
    return found, dealer.game.outcome.winner


def judged(view, move):
    return judge(analyst_for(type(view.game))(view, NAMES), move)


def forecasts(key, table, share, number):
    """Every choice is as likely to be taken, or short games would count for too much."""
    rng = Random(f"testing {number}")
    found, winner = decisions(key, table or boo_table(rng), f"testing {key} {number}")
    taken = [(view, move) for view, move in found if rng.random() < share]
    return [(judged(view, move).chances[view.seat], view.seat == winner) for view, move in taken]


def calibration(key, table, share, games):
    bins = defaultdict(list)
    for game in on_every_core(partial(forecasts, key, table, share), games):
        for chance, won in game:
            bins[round(10 * chance)].append(won)
    print("  given    ", *(f"{10 * tenth:5}%" for tenth in TENTHS))
    print("  won      ", *(f"{fmean(bins[tenth] or [0]):6.1%}" for tenth in TENTHS))
    print("  positions", *(f"{len(bins[tenth]):6}" for tenth in TENTHS))


def losses(key, number):
    """Monster Boo seats the three levels together. A duel takes each pair in turn."""
    levels = [LEVELS[(number + seat) % 3] for seat in range(min(3, GAMES[key].seat_counts[-1]))]
    by_level = defaultdict(list)
    for view, move in decisions(key, levels, f"losses {key} {number}")[0]:
        by_level[levels[view.seat]].append(judged(view, move))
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
        return advise(analyst_for(type(view.game))(view, NAMES)).move


def follows_hints(key, level, number):
    rules, seed = GAMES[key], f"hints {key} {number}"
    others = [make_bot(rules, level, Random(f"{seed}/{n}")) for n in range(1, rules.usual_seats)]
    dealer = OpenDealer(rules(rules.usual_seats, {}), Random(seed))
    return play_out(dealer, [Follower(), *others]).winner == 0


def hints(key, games):
    for level in ("normal", "hard"):
        won = fmean(on_every_core(partial(follows_hints, key, level), games))
        print(f"  wins {won:.1%} against {level}")


CHECKS = {
    "boo": (partial(calibration, "boo", None, 0.05), 2_000),
    "duel": (partial(calibration, "terrible", ["normal"] * 2, 0.1), 2_000),
    "boo-easy": (partial(calibration, "boo", ["easy"] * 4, 0.02), 500),
    "duel-hard": (partial(calibration, "terrible", ["hard"] * 2, 0.15), 200),
    "boo-loss": (partial(mean_losses, "boo"), 200),
    "duel-loss": (partial(mean_losses, "terrible"), 200),
    "boo-hints": (partial(hints, "boo"), 200),
    "duel-hints": (partial(hints, "terrible"), 100),
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or CHECKS:
        name, _, count = wanted.partition(":")
        check, usual = CHECKS[name]
        print(f"{name}, over {int(count or usual):,} games", flush=True)
        check(int(count or usual))
