"""What every bot provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Generic, TypeVar

from netcore.games.base import Game, View
from netcore.games.needs import Move

TimedSearch = Callable[[Callable[[], None]], None]  # repeats a trial until the time is up
G = TypeVar("G", bound=Game)


class Bot(ABC, Generic[G]):
    """Chooses from a View alone. It keeps no memory, so a resumed bot is as good as before."""

    def __init__(self, rng: Random, search: TimedSearch | None = None) -> None:
        self.rng = rng
        self.search = search

    @abstractmethod
    def choose(self, view: View[G]) -> Move:
        """Return one of `view.moves()`."""


class RandomBot(Bot[Game]):
    """Plays any game: each legal move is as likely as the next."""

    def choose(self, view: View[Game]) -> Move:
        return self.rng.choice(view.moves())
