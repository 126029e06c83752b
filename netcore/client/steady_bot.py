"""A bot for a real table, where the time that it takes must say nothing of its cards."""

import secrets
import time

from netcore.bots.base import Bot
from netcore.catalog import make_bot
from netcore.games.base import Game, View
from netcore.games.needs import Move

THINKING_TIME = 0.6  # for a bot that searches; at the usual pace, no pause is shorter
GLANCE = 0.005  # for any other bot; it is more than they need


class SteadyBot(Bot[Game]):
    def __init__(self, rules: type[Game], level: str) -> None:
        super().__init__(secrets.SystemRandom())
        self._bot = make_bot(rules, level, self.rng, seconds=THINKING_TIME)

    def choose(self, view: View[Game]) -> Move:
        ready = time.monotonic() + GLANCE
        move = self._bot.choose(view)
        time.sleep(max(0.0, ready - time.monotonic()))
        return move
