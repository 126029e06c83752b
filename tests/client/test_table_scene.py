"""What a player is shown of a node's table."""

from random import Random

import pytest

from netcore.client.table_scene import NodeScenes
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.world import World
from tests.tui.app.driver import player

pytestmark = pytest.mark.usefixtures("fast")

BLUFFS = 1  # the tally's column


def under_way(people, bots=0):
    bot = bot_for("boo", "easy", Random(0))
    world = World(Terms("boo"), people, bots=bots, bot=lambda level: bot)
    return world.run(until=lambda: world.nodes[0].table.play.game.plays > 12)


def bluffs_shown(node):
    players = tuple(map(player, node.table.charter.names))
    tally = NodeScenes(players, "log").scene_of(node).ending.tally
    return [str(row[BLUFFS]) for row in tally.rows]


def test_the_result_counts_everyones_bluffs_alike():
    world = under_way(2, bots=1).run()
    ours, theirs = map(bluffs_shown, world.nodes.values())
    assert ours == theirs and all(map(str.isdigit, ours))


def test_after_a_removal_the_result_counts_the_bluffs_that_can_be_known():
    world = under_way(3)
    world.act(2, lambda node: node.leave())
    world.run()
    own, other, gone = shown = bluffs_shown(world.nodes[0])
    assert own.isdigit() and other.isdigit() and not gone.isdigit()
    assert shown == bluffs_shown(world.nodes[1])


def test_a_game_with_no_outcome_gives_away_no_bluff_of_our_own_bot():
    world = under_way(3, bots=1)
    world.act(0, lambda node: node.leave())
    own, *others = bluffs_shown(world.nodes[0])
    assert own.isdigit() and not any(map(str.isdigit, others))
