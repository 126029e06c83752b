"""The bots of each game, by level."""

from collections.abc import Mapping
from random import Random
from typing import Any

from netcore.bots.base import Bot
from netcore.bots.boo import easy as boo_easy
from netcore.bots.boo import hard as boo_hard
from netcore.bots.boo import normal as boo_normal
from netcore.bots.terrible import easy as duel_easy
from netcore.bots.terrible import hard as duel_hard
from netcore.bots.terrible import normal as duel_normal

LEVELS = ("easy", "normal", "hard")

_BOTS: Mapping[str, Mapping[str, type[Bot[Any]]]] = {
    "boo": {"easy": boo_easy.Easy, "normal": boo_normal.Normal, "hard": boo_hard.Hard},
    "terrible": {"easy": duel_easy.Easy, "normal": duel_normal.Normal, "hard": duel_hard.Hard},
}


def make_bot(game_key: str, level: str, rng: Random, *, seconds: float | None = None) -> Bot[Any]:
    """With `seconds`, a bot that searches takes exactly that long over every move of its turn.

    Without it, the search has a fixed size, so that `rng` alone decides the move.
    """
    return _BOTS[game_key][level](rng, seconds)
