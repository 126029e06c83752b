"""Each seat's chance of winning, read off a position with fitted weights.

A seat's strength is a weighted sum of what it has, and chances go as e to the strength: a
conditional logit. `make tune` fits the weights to arena games.
"""

from collections.abc import Mapping, Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from netcore.games.base import Outcome
from netcore.games.needs import Seat

CERTAIN = 1e-9

Chances = tuple[float, ...]  # by seat
Stage = tuple[float, ...]
Weights = Mapping[str, Sequence[float]]  # for each asset, one for each number of a stage


class Prospects(NamedTuple):
    """What a seat has, and how far it has come, which decides what each asset is worth."""

    stage: Stage
    assets: Mapping[str, float]

    def strength(self, weights: Weights) -> float:
        return sum(
            amount * sum(map(mul, weights[asset], self.stage))
            for asset, amount in self.assets.items()
            if amount
        )


def chances_of(prospects: Mapping[Seat, Prospects], weights: Weights, seats: int) -> Chances:
    """A seat with no prospects is out of the game."""
    shares = {seat: exp(own.strength(weights)) for seat, own in prospects.items()}
    whole = sum(shares.values())
    return tuple(shares.get(seat, 0.0) / whole for seat in range(seats))


def likelihood(case: Prospects, weights: Weights) -> float:
    """Of a thing whose only rival is that it does not happen."""
    return 1 / (1 + exp(-case.strength(weights)))


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def hope(chance: float, kind: Stage) -> Prospects:
    """The case for a win, given the chance that a search has found at some kind of choice."""
    return Prospects(kind, {"a choice": 1.0, "the search's odds": log_odds(chance)})


def sobered(chances: Chances, seat: Seat, kind: Stage, weights: Weights) -> Chances:
    """A search expects its own seat to find the best move. Players do not always."""
    if not CERTAIN < (own := chances[seat]) < 1 - CERTAIN:
        return chances
    sober = likelihood(hope(own, kind), weights)
    rest = (1 - sober) / (1 - own)
    return tuple(sober if at == seat else chance * rest for at, chance in enumerate(chances))


def settled(outcome: Outcome, seats: int) -> Chances:
    return tuple(float(seat == outcome.winner) for seat in range(seats))


def either(chance: float, then: Chances, otherwise: Chances) -> Chances:
    return tuple(chance * a + (1 - chance) * b for a, b in zip(then, otherwise, strict=True))


def average(trials: Sequence[Chances]) -> Chances:
    return tuple(sum(own) / len(trials) for own in zip(*trials, strict=True))
