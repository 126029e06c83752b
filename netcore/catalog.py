"""The games that can be played: every version of their rules, and the bots and analyst for each."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any

from netcore.analysis.review.analyst import Analyst
from netcore.analysis.review.boo.analyst import BooAnalyst
from netcore.analysis.review.terrible.analyst import DuelAnalyst
from netcore.bots.base import Bot, RandomBot, TimedSearch
from netcore.bots.boo import easy as boo_easy
from netcore.bots.boo import hard as boo_hard
from netcore.bots.boo import normal as boo_normal
from netcore.bots.levels import LEVELS
from netcore.bots.terrible import hard as duel_hard
from netcore.bots.terrible import normal as duel_normal
from netcore.games.base import Game
from netcore.games.boo import MonsterBoo
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.limits import MAX_OPTIONS, MAX_SEATS
from netcore.games.terrible import TerribleMonster
from netcore.text import WORD

GAMES: dict[str, type[Game]] = {}  # the newest rules of each
_BOTS: dict[type[Game], Mapping[str, type[Bot[Any]]]] = {}  # for every version, oldest first
_ANALYSTS: dict[type[Game], type[Analyst[Any]] | None] = {}


def register(
    *versions: type[Game], analyst: type[Analyst[Any]] | None = None, **bots: type[Bot[Any]]
) -> None:
    """Add the versions of one game, oldest first, with their analyst and their bots by level."""
    for rules in versions:
        _check(rules, bots)
        GAMES[rules.key], _BOTS[rules], _ANALYSTS[rules] = rules, bots, analyst


def find(key: str, version: int) -> type[Game] | None:
    """The rules that a charter names, or None if this program does not have them."""
    return next((rules for rules in _BOTS if (rules.key, rules.version) == (key, version)), None)


def make_bot(
    rules: type[Game], level: str, rng: Random, *, search: TimedSearch | None = None
) -> Bot[Any]:
    """A level with no bot of its own gets the best one below it, or else the random bot.

    Without `search`, a bot that searches does a fixed number of trials, so that `rng` alone
    decides its move.
    """
    own = (_BOTS[rules].get(each) for each in LEVELS[LEVELS.index(level) :: -1])
    return next(filter(None, own), RandomBot)(rng, search)


def analyst_for(rules: type[Game]) -> type[Analyst[Any]] | None:
    return _ANALYSTS.get(rules)


def _check(rules: type[Game], bots: Mapping[str, object]) -> None:
    """Raise ValueError, for the programmer, if a game is beyond what a table can hold."""
    values = (value for option in rules.options.values() for value in option.values)
    words, name = (rules.key, *rules.options, *values), rules.__name__
    if rules.key in GAMES and (newest := GAMES[rules.key].version) >= rules.version:
        raise ValueError(f"{name}: {rules.key} has a version {newest} already")
    if rules.seat_counts[0] < 2 or rules.seat_counts[-1] > MAX_SEATS:
        raise ValueError(f"{name}: a table has 2 to {MAX_SEATS} seats")
    if len(rules.options) > MAX_OPTIONS:
        raise ValueError(f"{name}: a game has at most {MAX_OPTIONS} options")
    if not all(re.fullmatch(f"[a-z0-9_-]{{1,{WORD.cells}}}", word) for word in words):
        raise ValueError(f"{name}: a key and options are words of up to {WORD.cells} of a-z0-9_-")
    if bots.keys() - LEVELS:
        raise ValueError(f"{name}: the levels of bots are {', '.join(LEVELS)}")


register(
    MonsterBooVersion1,
    MonsterBoo,
    analyst=BooAnalyst,
    easy=boo_easy.Easy,
    normal=boo_normal.Normal,
    hard=boo_hard.Hard,
)
register(TerribleMonster, analyst=DuelAnalyst, normal=duel_normal.Normal, hard=duel_hard.Hard)
