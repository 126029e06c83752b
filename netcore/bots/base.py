"""What every bot provides."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic, TypeVar

from netcore.games.base import Game, View
from netcore.games.needs import Move

LEVELS = ("easy", "normal", "hard")

G = TypeVar("G", bound=Game)


class Bot(ABC, Generic[G]):
    """Chooses from a View alone. It keeps no memory, so a resumed bot is as good as before."""

    def __init__(self, rng: Random, seconds: float | None = None) -> None:
        self.rng = rng
        self.seconds = seconds  # how long a bot that searches takes over each move of its turn

    @abstractmethod
    def choose(self, view: View[G]) -> Move:
        """One of `view.moves()`."""


class RandomBot(Bot[Game]):
    """Plays any game: each legal move is as likely as the next."""

    def choose(self, view: View[Game]) -> Move:
        return self.rng.choice(view.moves())
