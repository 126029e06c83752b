"""Pauses, stand-ins and go-betweens, at tables in virtual time."""

from random import Random

import pytest

from netcore.errors import Malformed
from netcore.games.needs import Manner
from netcore.node.commands import CallPause, StandIn
from netcore.node.pauses import LONGEST_PAUSE, MAX_PAUSES
from netcore.node.pilots import Style
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.world import World

pytestmark = pytest.mark.usefixtures("fast")

TERMS = Terms("boo", turn_clock=10, grace=10)


def table(people=3, manner=Manner.TURN, **how):
    """Nobody presses a key, so each move waits for the turn clock."""
    bot = bot_for("boo", "easy", Random(0))
    world = World(TERMS, people, style=Style(), bot=lambda level: bot, **how)

    def is_open(node):
        round_ = node.table.play.round
        return round_ and round_.prompt and round_.prompt.manner is manner

    return world.run(until=lambda: all(map(is_open, world.nodes.values())))


def tell(world, person, command):
    world.act(person, lambda node: node.obey(command))


def wait(world, seconds):
    return world.run(limit=world.now + seconds, until=lambda: False)


def steps(world):
    return {node.table.step.number for node in world.nodes.values()}


def test_a_pause_stops_every_clock_for_five_minutes_at_most():
    world = table()
    before = steps(world)
    tell(world, 1, CallPause(True))
    assert steps(wait(world, LONGEST_PAUSE - 1)) == before
    assert {node.pauses.current(world.now).by for node in world.nodes.values()} == {1}
    assert steps(wait(world, 5)) == before, "the turn clock has its time left"
    assert steps(wait(world, 15)) != before
    assert not any(node.table.removals or node.dilemma for node in world.nodes.values())


def test_each_person_has_two_even_across_a_resume():
    world = table()
    for used in range(MAX_PAUSES + 1):
        tell(world, 1, CallPause(True))
        wait(world, 1)
        assert world.nodes[0].pilots.paused == world.nodes[1].pilots.paused == (used < MAX_PAUSES)
        world.crash(1)
        world.start(1)
        wait(world, 2)
        assert not world.nodes[0].pilots.paused


def test_a_pause_never_holds_up_a_boo_window():
    world = table(manner=Manner.RACE)
    before = steps(world)
    tell(world, 1, CallPause(True))
    wait(world, 0.5)
    assert world.nodes[0].pauses.current(world.now).until is None
    assert steps(wait(world, TERMS.window + 1)) != before
    assert all(node.pilots.paused for node in world.nodes.values())


def aside(world, person, number, which, seconds):
    said = [person, number, which, 1000 * seconds, 0]
    return [
        "aside",
        said,
        world.keys[person].signer.sign("aside", world.signed.charter.game_id, said),
    ]


def test_nobody_can_pause_in_anothers_name():
    world = table()
    _, said, _ = aside(world, 1, 5, 1, 300)
    forged = ["aside", said, world.keys[2].signer.sign("aside", world.signed.charter.game_id, said)]
    with pytest.raises(Malformed):
        world.nodes[0].receive(2, forged)


def test_a_cheat_cannot_pause_for_ever():
    world = table()
    before = steps(world)
    for number in range(70):
        world.act(0, lambda node, n=number: node.receive(2, aside(world, 2, 10 + n, 1, 300)))
        wait(world, 5)
    assert steps(world) != before


def test_a_cheat_cannot_leave_one_player_paused_while_the_other_plays_on():
    world = table()
    for person, seconds in ((0, 300), (1, 0)):
        world.act(person, lambda node, s=seconds: node.receive(2, aside(world, 2, 5, 1, s)))
    wait(world, 1)
    assert not (world.nodes[0].pilots.paused or world.nodes[1].pilots.paused)


def test_on_protocol_1_nothing_is_said_and_nobody_pauses():
    world = table(protocol=1)
    tell(world, 1, CallPause(True))
    tell(world, 1, StandIn(True))
    wait(world, 1)
    assert not world.nodes[1].pilots.paused and not world.nodes[0].pauses.stand_ins


def test_a_stand_in_plays_until_it_is_sent_away_and_the_others_see_it():
    world = table()
    (chooser,), before = world.nodes[0].table.awaited(), steps(world)
    tell(world, chooser, StandIn(True))
    tell(world, chooser, StandIn(False))
    assert steps(wait(world, 3)) == before and world.nodes[chooser].pilots.ask(world.now)
    tell(world, chooser, StandIn(True))
    assert steps(wait(world, 3)) != before
    assert all(node.pauses.stand_ins == {chooser} for node in world.nodes.values())


def test_a_go_between_knows_it_and_those_it_leaves_are_told_what_happened():
    world = table()
    assert wait(world, 2).nodes[0].gossip.depend_on_us(world.now) == []
    world.cut.add(frozenset((1, 2)))
    world._relink()
    wait(world, 3)
    assert world.nodes[0].gossip.depend_on_us(world.now) == [1, 2]
    world.act(0, lambda node: node.leave())
    wait(world, 0.5).crash(0)
    world.run(until=lambda: world.nodes[1].dilemma or world.nodes[2].dilemma)
    told = world.nodes[1].dilemma or world.nodes[2].dilemma
    assert f"only through {world.signed.charter.names[0]}, who has left" in told.text
    assert "own link" not in told.text
