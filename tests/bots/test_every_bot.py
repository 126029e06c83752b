"""What holds for every level of every game."""

from itertools import combinations
from random import Random

import pytest

from netcore.bots.levels import LEVELS
from netcore.bots.terrible import hard
from netcore.catalog import GAMES
from netcore.client.fixed_time_bot import LEAST_TIME, THINKING_TIME, FixedTimeBot
from netcore.games.needs import Manner
from netcore.platform.clock import SystemClock
from tests.games.tables import BooTable, DuelTable, random_game
from tests.support.bots import bot_for

every_level = pytest.mark.parametrize("level", LEVELS)


@pytest.fixture(autouse=True)
def short_search(monkeypatch):
    monkeypatch.setattr(hard, "TRIALS", 8)


def views(rules, games, removals=0.0):
    """Every prompt of some random games, as the seat that is asked sees it."""
    seen = []
    for seed in range(games):
        seats = rules.seat_counts[seed % len(rules.seat_counts)]
        random_game(
            rules, seats, seed, removals=removals, watch=lambda d, m: seen.extend(map(d.view, m))
        )
    return seen


@every_level
@pytest.mark.parametrize("key", GAMES)
def test_a_bot_moves_legally_from_any_position(key, level):
    bot = bot_for(key, level, Random(0))
    for view in views(GAMES[key], 6, removals=0.01):
        before = vars(view.game.copy())
        assert bot.choose(view) in view.moves()
        assert vars(view.game) == before


@every_level
@pytest.mark.parametrize("key", GAMES)
def test_a_new_bot_is_as_good_as_one_that_has_played_all_along(key, level):
    veteran = bot_for(key, level, Random())
    for number, view in enumerate(views(GAMES[key], 2)):
        veteran.rng.seed(number)
        assert veteran.choose(view) == bot_for(key, level, Random(number)).choose(view)


def boo_play(hidden):
    mine = f"Blue Bat, Red Blob, Pink Blob, Grey Blob, Gold Spike / {hidden[0]}"
    return BooTable(mine, f"{hidden[1]}, {hidden[2]}", hidden[3], left_pile=hidden[4])


def boo_shout(hidden):
    table = BooTable(
        f"{hidden[0]}, {hidden[1]}", "Red Blob, Blue Bat, Pink Blob", ", ".join(hidden[2:])
    )
    table.play(hidden[0])
    return table


def duel(hidden):
    """The first two cards are in the opponent's hand, and the others in the deck."""
    mine = "Fireball, Divination, Transform, Cute Beast, Seek"
    return DuelTable.of_16(mine, ", ".join(hidden[:2]), chips=(2, 1))


BOO_HIDDEN = ("Grey Bat", "Fairy", "Red Troll", "Pink Worm", "Lime Squid")
DUEL_HIDDEN = ("Terrible Monster", "Revive", "Mirror Wall", "Banish")


@every_level
@pytest.mark.parametrize(
    ("position", "hidden"), [(boo_play, BOO_HIDDEN), (boo_shout, BOO_HIDDEN), (duel, DUEL_HIDDEN)]
)
def test_a_choice_does_not_change_when_unseen_cards_are_swapped(position, hidden, level):
    def choices(cards):
        table = position(cards)
        view = table.view(table.game.need.seats[0])
        return [bot_for(table.game.key, level, Random(seed)).choose(view) for seed in range(6)]

    expected = choices(hidden)
    for first, second in combinations(range(len(hidden)), 2):
        swapped = list(hidden)
        swapped[first], swapped[second] = hidden[second], hidden[first]
        assert choices(swapped) == expected


class SlowTime:
    """Stands in for the `time` module. Every look at it takes one tick."""

    def __init__(self, tick):
        self.now, self.tick = 0.0, tick

    def monotonic(self):
        self.now += self.tick
        return self.now

    def sleep(self, seconds):
        self.now += seconds


def test_a_search_takes_the_same_time_whatever_the_cards(monkeypatch):
    positions = views(GAMES["terrible"], 1)
    assert {len(view.moves()) > 1 for view in positions} == {True, False}
    for number, view in enumerate(positions):
        searches = view.prompt.manner is Manner.TURN
        allowed = THINKING_TIME if searches else LEAST_TIME
        time = SlowTime(tick=allowed / (22 + number % 7))
        monkeypatch.setattr("netcore.platform.clock.time", time)
        assert FixedTimeBot(SystemClock(), GAMES["terrible"], "hard").choose(view) in view.moves()
        assert time.now - time.tick == pytest.approx(allowed)
