"""Seeded arena games, stopped at every prompt. A seed's name keeps tuning and testing apart."""

from concurrent.futures import ProcessPoolExecutor
from random import Random

from netcore.catalog import GAMES, make_bot
from netcore.games.open_dealer import OpenDealer

NAMES = ("Moth", "Newt", "Wisp", "Toad", "Crow", "Mole")


def prompts(key, levels, seed):
    """Gives the dealer, and the moves that it is about to be given. At the end, none."""
    rules = GAMES[key]
    dealer = OpenDealer(rules(len(levels), {}), Random(seed))
    bots = [make_bot(rules, level, Random(f"{seed}/{n}")) for n, level in enumerate(levels)]
    while prompt := dealer.settle():
        moves = {seat: bots[seat].choose(dealer.view(seat)) for seat in prompt.seats}
        yield dealer, moves
        dealer.step(moves)
    yield dealer, {}


def boo_table(rng):
    """2 to 6 seats: all normal, all hard, or a mixture of the two."""
    levels = rng.choice([["normal"], ["hard"], ["normal", "hard"]])
    return [rng.choice(levels) for _ in range(rng.randint(2, 6))]


def on_every_core(job, count):
    with ProcessPoolExecutor() as pool:
        yield from pool.map(job, range(count), chunksize=5)
