"""A bot for a real table, where the time that it takes must say nothing of its cards."""

import secrets
from collections.abc import Callable

from netcore.bots.base import Bot
from netcore.catalog import make_bot
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.ports.clock import Clock

THINKING_TIME = 0.6  # for a bot that searches; at the usual pace, no pause is shorter
SEARCH_SHARE = 0.9  # of that; the rest absorbs the last trial, whose length depends on the cards
LEAST_TIME = 0.005  # for any other choice; it is more than a bot needs


class FixedTimeBot(Bot[Game]):
    """Plays as the bot of a level does, and takes one of two fixed times over each choice."""

    def __init__(self, clock: Clock, rules: type[Game], level: str) -> None:
        super().__init__(secrets.SystemRandom())
        self._clock = clock
        self._bot = make_bot(rules, level, self.rng, search=self._search)
        self._began = self._ends = 0.0

    def choose(self, view: View[Game]) -> Move:
        self._began = self._clock.now()
        self._ends = self._began + LEAST_TIME
        move = self._bot.choose(view)
        self._clock.block_until(self._ends)
        return move

    def _search(self, trial: Callable[[], None]) -> None:
        self._ends = self._began + THINKING_TIME
        self._clock.repeat_until(self._began + SEARCH_SHARE * THINKING_TIME, trial)
