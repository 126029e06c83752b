"""When the local seats answer."""

from random import Random

import pytest

from netcore.games.needs import Move
from netcore.node.pilots import Style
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
    world = World(terms, people, bots=2, style=Style(), bot=lambda level: Trusting())
    node = world.nodes[0]

    def in_window():
        for each in world.nodes.values():
            view = each.table.play.view(each.person, each.table.step.number)
            if (ask := each.pilots.ask(world.now)) and view.prompt.topic == "play":
                each.move(ask.step, view.moves()[0])
        return node.pilots.ask(world.now) and node.table.play.round.prompt.topic == "boo"

    world.run(until=in_window)
    window, began = node.table.step, world.now
    world.run(until=lambda: world.now >= began + 1)
    node.pilots.hold(True, world.now)
    world.run(until=lambda: world.now >= began + 10)
    return world, window


def test_a_pause_against_bots_costs_none_of_the_time_to_shout():
    world, window = paused_in_a_window(people=1, turn_clock=0)
    assert not window.said
    world.nodes[0].pilots.hold(False, resumed := world.now)
    world.run(until=lambda: window.record)
    assert world.now - resumed == pytest.approx(WINDOW - 1, abs=0.6)


@pytest.mark.parametrize(("people", "turn_clock"), [(2, 0), (1, 60)])
def test_neither_people_nor_a_turn_clock_can_be_paused(people, turn_clock):
    _, window = paused_in_a_window(people, turn_clock)
    assert window.record
