"""Each seat's chance of winning, read off a position with fitted weights.

A seat's strength is a weighted sum of its features, and chances go as e to the strength: a
conditional logit. `make tune` fits the weights to arena games.
"""

from collections.abc import Mapping, Sequence
from math import exp, log
from operator import mul
from typing import NamedTuple

from netcore.games.needs import Seat

CERTAIN = 1e-9

Chances = tuple[float, ...]  # by seat
Situation = tuple[float, ...]  # numbers that describe how far the game has come, or the choice
Weights = Mapping[str, Sequence[float]]  # for each feature, one for each number of a situation


class Features(NamedTuple):
    """The inputs of the model for one seat, or for one thing that may be so.

    The weight of each named value depends on the situation, such as how many cards are left.
    """

    situation: Situation
    values: Mapping[str, float]

    def strength(self, weights: Weights) -> float:
        return sum(
            amount * sum(map(mul, weights[name], self.situation))
            for name, amount in self.values.items()
            if amount
        )


def chances_of(features: Mapping[Seat, Features], weights: Weights, seats: int) -> Chances:
    """Return each seat's chance of winning. A seat with no features is out of the game."""
    shares = {seat: exp(own.strength(weights)) for seat, own in features.items()}
    whole = sum(shares.values())
    return tuple(shares.get(seat, 0.0) / whole for seat in range(seats))


def likelihood(case: Features, weights: Weights) -> float:
    """Return the chance that something is so, when the only alternative is that it is not."""
    return 1 / (1 + exp(-case.strength(weights)))


def log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def calibration_features(chance: float, kind: Situation) -> Features:
    """Return the features of a win, given the chance that a search found at a kind of choice."""
    return Features(kind, {"a_choice": 1.0, "the_search_odds": log_odds(chance)})


def calibrate(chances: Chances, seat: Seat, kind: Situation, weights: Weights) -> Chances:
    """Correct a search's chances, which assume that its seat always finds the best move."""
    if not CERTAIN < (own := chances[seat]) < 1 - CERTAIN:
        return chances
    calibrated = likelihood(calibration_features(own, kind), weights)
    rest = (1 - calibrated) / (1 - own)
    return tuple(calibrated if at == seat else chance * rest for at, chance in enumerate(chances))


def settled(winner: Seat | None, seats: int) -> Chances:
    """Return the chances in a game that is over: 1 for the winner, and 0 for all others."""
    return tuple(float(seat == winner) for seat in range(seats))


def blend(chance: float, then: Chances, otherwise: Chances) -> Chances:
    """Weigh two cases, of which the first has this `chance`."""
    return tuple(chance * a + (1 - chance) * b for a, b in zip(then, otherwise, strict=True))


def average(trials: Sequence[Chances]) -> Chances:
    return tuple(sum(own) / len(trials) for own in zip(*trials, strict=True))
