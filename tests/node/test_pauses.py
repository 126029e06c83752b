"""Pauses, stand-ins and go-betweens, at tables in virtual time."""

from operator import methodcaller
from random import Random

import pytest

from netcore.errors import Malformed
from netcore.games.needs import Manner
from netcore.node.local_seats import PlayStyle
from netcore.node.pauses import LONGEST_PAUSE, MAX_PAUSES, Pause
from netcore.table.terms import Terms
from tests.node.test_tricks import hush
from tests.support.bots import bot_for
from tests.support.world import World
from tui.present.ending import dilemma_in_words

pytestmark = pytest.mark.usefixtures("fast")

TERMS = Terms("boo", turn_clock=10, grace=10)


def table(people=3, manner=Manner.TURN, **how):
    """Nobody presses a key, so each move waits for the turn clock."""
    bot = bot_for("boo", "easy", Random(0))
    world = World(TERMS, people, style=PlayStyle(), bot=lambda level: bot, **how)

    def is_open(node):
        round_ = node.table.play.round
        return round_ and round_.prompt and round_.prompt.manner is manner

    return world.run(until=lambda: all(map(is_open, world.nodes.values())))


def tell(world, person, command):
    world.act(person, command)


def wait(world, seconds):
    return world.run(limit=world.now + seconds, until=lambda: False)


def steps(world):
    return {node.table.step.number for node in world.nodes.values()}


def chooser_of(world):
    (chooser,) = world.nodes[0].table.awaited()
    return chooser


def paused(world):
    """For each node, whose pauses hold the table up."""
    return [set(world.nodes[person].paused) for person in world.people]


@pytest.mark.parametrize("protocol", [1, 2, 3])
def test_a_pause_at_its_callers_turn_stops_the_table_for_five_minutes_at_most(protocol):
    world = table(protocol=protocol)
    before, chooser = steps(world), chooser_of(world)
    tell(world, chooser, methodcaller("call_pause", True))
    assert steps(wait(world, LONGEST_PAUSE - 1)) == before
    assert {node.pauses.current(world.now).by for node in world.nodes.values()} == {chooser}
    assert all(node.turn_ends(world.now) is None for node in world.nodes.values())
    assert steps(wait(world, 5)) == before, "the turn clock has its time left"
    assert steps(wait(world, 15)) != before
    assert not any(node.table.removals or node.dilemma for node in world.nodes.values())


def test_each_person_has_two_even_across_a_resume():
    world = table()
    chooser = chooser_of(world)
    for used in range(MAX_PAUSES + 1):
        tell(world, chooser, methodcaller("call_pause", True))
        assert paused(wait(world, 1)) == [{chooser} if used < MAX_PAUSES else set()] * 3
        world.crash(chooser)
        world.start(chooser)
        assert not any(paused(wait(world, 2)))


def test_a_pause_waits_for_its_callers_turn_and_stops_nobody_elses_clock():
    world = table()
    before, caller = steps(world), (chooser_of(world) + 1) % 3
    tell(world, caller, methodcaller("call_pause", True))
    assert not any(paused(wait(world, 1)))
    assert {node.pauses.current(world.now) for node in world.nodes.values()} == {
        Pause(caller, None)
    }
    assert steps(wait(world, TERMS.turn_clock)) != before
    world.run(until=lambda: all(paused(world)), limit=world.now + 3 * TERMS.turn_clock)
    assert paused(world) == [{caller}] * 3 and chooser_of(world) == caller


def test_a_pause_never_holds_up_a_boo_window():
    world = table(manner=Manner.RACE)
    before, caller = steps(world), (world.nodes[0].table.play.game.turn + 1) % 3
    tell(world, caller, methodcaller("call_pause", True))
    wait(world, 0.5)
    assert world.nodes[0].pauses.current(world.now).until is None
    assert steps(wait(world, TERMS.window + 1)) != before
    assert paused(world) == [{caller}] * 3


def pause_report(world, person, number, which, seconds):
    said = [person, number, which, 1000 * seconds, 0]
    return [
        "aside",
        said,
        world.keys[person].signer.sign("aside", world.signed.charter.game_id, said),
    ]


def test_nobody_can_pause_in_anothers_name():
    world = table()
    _, said, _ = pause_report(world, 1, 5, 1, 300)
    forged = ["aside", said, world.keys[2].signer.sign("aside", world.signed.charter.game_id, said)]
    with pytest.raises(Malformed):
        world.nodes[0].receive(2, forged)


def test_a_cheat_cannot_pause_for_ever():
    world = table()
    cheat = chooser_of(world)
    hush(world.nodes[cheat])
    world.nodes[cheat].pauses.due = lambda now: None
    honest = world.nodes[(cheat + 1) % 3]
    for number in range(70):
        world.carry(cheat, honest.person, pause_report(world, cheat, 10 + number, 1, 300))
        wait(world, 5)
        assert number >= 60 or not honest.table.removals
    assert [removal.seat for removal in honest.table.removals] == [cheat]


def test_a_cheat_cannot_leave_one_player_paused_while_the_other_plays_on():
    world = table()
    cheat = chooser_of(world)
    first, second = (person for person in world.people if person != cheat)
    world.act(first, lambda node: node.receive(cheat, pause_report(world, cheat, 5, 1, 300)))
    assert world.nodes[first].paused
    world.act(second, lambda node: node.receive(cheat, pause_report(world, cheat, 5, 1, 0)))
    assert not any(paused(wait(world, 1)))


@pytest.mark.parametrize("protocol", [1, 3])
def test_a_stand_in_plays_until_it_is_sent_away_and_the_others_see_it(protocol):
    world = table(protocol=protocol)
    (chooser,), before = world.nodes[0].table.awaited(), steps(world)
    tell(world, chooser, methodcaller("stand_in", True))
    tell(world, chooser, methodcaller("stand_in", False))
    assert steps(wait(world, 3)) == before and world.nodes[chooser].local_seats.ask(world.now)
    tell(world, chooser, methodcaller("stand_in", True))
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
    assert f"only through {world.signed.charter.names[0]}, who has left" in dilemma_in_words(told)
    assert "own link" not in dilemma_in_words(told)
