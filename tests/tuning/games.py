"""Seeded arena games, stopped at every prompt. A seed's name keeps tuning and testing apart."""

from collections import namedtuple
from concurrent.futures import ProcessPoolExecutor
from random import Random

from netcore.analysis.review.analyst import options
from netcore.analysis.review.judge import judge
from netcore.catalog import GAMES, analyst_for, make_bot
from netcore.games.open_dealer import OpenDealer
from netcore.pieces import finish

Forecast = namedtuple("Forecast", "chance won weight kind")


def prompts(key, levels, seed, chosen=None):
    """Yield the dealer, and the moves that it is about to be given. At the end there are none."""
    rules = GAMES[key]
    dealer = OpenDealer(rules(len(levels), chosen or {}), Random(seed))
    bots = [make_bot(rules, level, Random(f"{seed}/{n}")) for n, level in enumerate(levels)]
    while prompt := dealer.settle():
        moves = {seat: bots[seat].choose(dealer.view(seat)) for seat in prompt.seats}
        yield dealer, moves
        dealer.step(moves)
    yield dealer, {}


def boo_table(rng, levels=("normal", "hard")):
    """Choose the levels of 2 to 6 seats: all of one level, or a mixture."""
    levels = rng.choice([*zip(levels), levels])
    return [rng.choice(levels) for _ in range(rng.randint(2, 6))]


def decisions(key, levels, seed, chosen=None):
    """Play a game. Return each choice that had more than one option, and the winner."""
    found = []
    for dealer, moves in prompts(key, levels, seed, chosen):
        views = ((dealer.view(seat), move) for seat, move in moves.items())
        found += [(view, move) for view, move in views if len(options(view)) > 1]
    return found, dealer.game.outcome.winner


def analyst_of(view):
    return analyst_for(type(view.game))(view)


def boo_share(view):
    """High chances are rare, so the choices of a seat that is nearly out are taken more often."""
    return {1: 0.6, 2: 0.3, 3: 0.1}.get(view.game.count(view.seat), 0.03)


def duel_share(view):
    return 0.06


def forecasts(key, levels, share, purpose, number, calibration=None, chosen=None):
    """Judge a sample of one game's choices, with weights that make every choice count alike."""
    rng = Random(f"{purpose} {number}")
    found, winner = decisions(key, levels or boo_table(rng), f"{purpose} {key} {number}", chosen)
    given = []
    for view, move in found:
        if rng.random() < (odds := share(view)):
            analyst = analyst_of(view)
            analyst.calibration = calibration or analyst.calibration
            chance = finish(judge(analyst, move)).chances[view.seat]
            given.append(Forecast(chance, view.seat == winner, 1 / odds, analyst.kind_of_choice()))
    return given


def on_every_core(job, count):
    with ProcessPoolExecutor() as pool:
        yield from pool.map(job, range(count), chunksize=5)
