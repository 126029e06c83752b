"""When the local seats answer."""

from random import Random
from statistics import mean

import pytest

from netcore.games.needs import Move
from netcore.node.local_seats import PlayStyle
from netcore.pace import PACES
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("fast")

WINDOW = 3


class Trusting:
    def choose(self, view):
        if view.prompt.topic == "boo":
            return Move("pass")
        return bot_for("boo", "easy", Random(0)).choose(view)


def paused_in_a_window(people, turn_clock):
    """Seat 0 pauses one second into its time to shout."""
    terms = Terms("boo", window=WINDOW, turn_clock=turn_clock)
    world = World(terms, people, bots=2, style=PlayStyle(), bot=lambda level: Trusting())
    node = world.nodes[0]

    def in_window():
        for each in world.nodes.values():
            view = each.table.play.view(each.person, each.table.step.number)
            if (ask := each.local_seats.ask(world.now)) and view.prompt.topic == "play":
                each.move(ask.step, view.moves()[0])
        return node.local_seats.ask(world.now) and node.table.play.round.prompt.topic == "boo"

    world.run(until=in_window)
    window, began = node.table.step, world.now
    world.run(until=lambda: world.now >= began + 1)
    node.local_seats.hold(True, world.now)
    world.run(until=lambda: world.now >= began + 10)
    return world, window


def test_a_pause_against_bots_costs_none_of_the_time_to_shout():
    world, window = paused_in_a_window(people=1, turn_clock=0)
    assert not window.said
    world.nodes[0].local_seats.hold(False, resumed := world.now)
    world.run(until=lambda: window.record)
    assert world.now - resumed == pytest.approx(WINDOW - 1, abs=0.6)


@pytest.mark.parametrize(("people", "turn_clock"), [(2, 0), (1, 60)])
def test_neither_people_nor_a_turn_clock_can_be_paused(people, turn_clock):
    _, window = paused_in_a_window(people, turn_clock)
    assert window.record


def waits_for_a_turn(pace, seed, bot):
    """The seconds from each of seat 0's plays to its next, at a table with five bots."""
    terms = Terms("boo", window=PACES[pace].window, turn_clock=0)
    world = World(terms, 1, seed, bots=5, style=PlayStyle(pace=pace), bot=lambda level: bot)
    node, played, waits = world.nodes[0], None, []
    while not node.over:
        while node.work():
            pass
        view = node.table.play.view(0, node.table.step.number)
        if (ask := node.local_seats.ask(world.now)) and view.prompt.topic != "boo":
            if view.prompt.topic == "play":
                waits += [world.now - played] if played else []
                played = world.now
            node.move(ask.step, bot.choose(view))
        else:
            world.now = node.deadline()
    return waits


@pytest.mark.parametrize(("pace", "seconds"), [("normal", 17), ("fast", 9)])
def test_a_turn_comes_round_in_good_time_for_a_player_who_presses_nothing(pace, seconds):
    assert seconds / 2 < max(waits_for_a_turn(pace, 0, Trusting())) <= seconds
    bot = bot_for("boo", "normal", Random(0))
    assert mean(w for seed in range(4) for w in waits_for_a_turn(pace, seed, bot)) <= seconds
