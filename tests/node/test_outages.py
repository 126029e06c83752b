"""Nobody loses to an outage. Each of these is one scripted scene, in virtual time."""

from dataclasses import replace
from itertools import combinations

import pytest

from netcore.formats.report import Status
from netcore.node.ending import EndReason
from netcore.node.local_seats import PlayStyle
from netcore.node.replica import IncompleteJournal
from netcore.table.events import TimedOut
from netcore.table.messages import MessageKind
from tests.node.test_removal import CLOCK, GRACE, TERMS, at_turn_of, removed
from tests.node.test_tricks import hush, scene_of

pytestmark = pytest.mark.usefixtures("fast")


def wait(world, seconds):
    return world.run(limit=world.now + seconds, until=lambda: False)


def votes(world):
    return [
        message.vote.against for message in world.sent.values() if message.kind is MessageKind.VOTE
    ]


@pytest.mark.parametrize("outage", ["no network", "asleep"])
@pytest.mark.parametrize("last_is_back", [True, False])
def test_time_in_which_a_node_was_itself_out_counts_against_nobody(outage, last_is_back):
    world = at_turn_of(2, 3)

    def cut_off(*people):
        world.asleep = set(people) if outage == "asleep" else set()
        pairs = combinations(world.people, 2) if outage == "no network" else ()
        world.sever(*(pair for pair in pairs if set(pair) & set(people)))

    cut_off(0, 1, 2)
    wait(world, GRACE + 1)
    cut_off(2)
    wait(world, GRACE - 3)
    assert not votes(world) and not world.nodes[0].dilemma

    if last_is_back:
        cut_off()
    world.run(until=lambda: world.nodes[0].settled, limit=world.now + GRACE)
    assert world.report(0).status is Status.FINISHED
    assert removed(world.report(0)) == ([] if last_is_back else [(2, "silent")])


@pytest.mark.parametrize("noticed_at_once", [True, False])
def test_the_time_before_an_outage_still_counts(noticed_at_once):
    world = at_turn_of(2, 3)
    world.crash(2)
    wait(world, GRACE - 5)
    world.sever(*[(0, 1)] * noticed_at_once)
    world.conditions.loss = 1
    wait(world, GRACE)
    world.sever()
    world.conditions.loss = 0
    back = world.now
    world.run(until=lambda: world.nodes[0].table.removals)
    assert world.now - back == pytest.approx(6.5, abs=1.5)


def test_sleep_does_not_run_out_the_sleepers_own_clock():
    world = at_turn_of(0, 3, style=PlayStyle())
    wait(world, 1)
    world.asleep = {0}
    wait(world, 2 * CLOCK)
    world.asleep = set()
    wait(world, CLOCK - 2)
    assert world.nodes[0].local_seats.ask(world.now)
    assert TimedOut(0) in wait(world, 2).nodes[0].table.play.history


@pytest.mark.parametrize("carried", [False, True])
def test_a_voter_who_falls_asleep_just_before_the_vote_is_removed_too(carried):
    world = at_turn_of(1, 5)
    world.sever(*[(0, 4)] * carried)
    world.crash(1)
    world.at(world.now + GRACE - 3, world.asleep.add, 4)
    world.run(until=lambda: world.nodes[0].settled)
    assert set(votes(world)) == {frozenset({1, 4})}
    assert (world.report(0).status, removed(world.report(0))) == (
        Status.FINISHED,
        [(1, "silent"), (4, "silent")],
    )


def test_a_voter_who_is_heard_only_through_another_still_counts_as_awake():
    world = at_turn_of(1, 4)
    world.sever((0, 3))
    world.crash(1)
    assert removed(world.run().report(0)) == [(1, "silent")]


def test_nobody_can_vouch_that_an_absent_player_has_the_result():
    world = at_turn_of(2, 3)
    ada = world.nodes[0]
    world.run(until=lambda: ada.table.play.game.turns == 6)
    world.crash(2)
    world.run(until=lambda: ada.over)
    step = ada.table.step
    world.carry(1, 0, ["head", step.number, step.previous, b"", [0], [0, 1, 2]])
    wait(world, GRACE / 2)
    assert not ada.settled and scene_of(ada).ending.lacking == ("Cy",)
    world.start(2)
    assert world.run().report(2) == world.report(0) and ada.settled


@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize("back_in_time", [True, False])
def test_a_notice_is_served_until_someone_who_plays_on_holds_it(people, back_in_time):
    world = at_turn_of(1, people)
    ada = world.nodes[0]
    world.watch()
    world.sever(*((0, other) for other in world.people[1:]))
    world.act(0, lambda node: node.leave())
    wait(world, GRACE / 2)
    assert not ada.settled and len(scene_of(ada).ending.lacking) == people - 1
    if back_in_time:
        world.sever(*[(0, 2)] * (people == 3))
    wait(world, 2 if back_in_time else GRACE / 2 + 1)
    assert ada.settled
    assert ((0, "left") in removed(world.report(people - 1))) == back_in_time


def test_a_journal_that_lacks_what_the_log_holds_is_refused_before_anything_is_signed():
    world = at_turn_of(1, 3)
    world.crash(0)
    del world.journals[0].records[-2:]
    sent = len(world.sent)
    with pytest.raises(IncompleteJournal):
        world.start(0)
    assert len(world.sent) == sent


def test_a_node_that_is_shown_a_message_which_it_has_forgotten_stops():
    world = at_turn_of(1, 3)
    world.crash(0)
    own = next(filter(None, (step.move(0) for step in reversed(world.nodes[1].table.steps))))
    del world.journals[0].records[-1]
    world.logs[0].records.clear()
    world.start(0)
    with pytest.raises(IncompleteJournal):
        world.act(0, lambda node: node.replica.take(own))
    assert not world.signed_twice


@pytest.mark.parametrize("resumer", [0, 1], ids=["the chooser", "another"])
@pytest.mark.parametrize("carried", [False, True])
def test_after_a_resume_every_screen_shows_one_turn_clock(resumer, carried):
    world = at_turn_of(0, 3, replace(TERMS, turn_clock=15), PlayStyle())
    world.sever(*[(0, 1)] * carried)
    world.watch()
    wait(world, 10)
    world.crash(resumer)
    wait(world, 2)
    world.start(resumer)
    wait(world, 2.5)
    clocks = [scene_of(node).turn_ends for node in world.nodes.values()]
    assert clocks == pytest.approx([scene_of(world.nodes[0]).ask.deadline] * 4, abs=0.1)


def test_a_false_clock_moves_no_deadline():
    world = at_turn_of(0, 3, style=PlayStyle())
    node = world.nodes[1]
    deadline = node.attendance.deadline(0)
    world.act(1, lambda node: node.receive(0, ["clock", node.table.step.number, 10**9]))
    assert node.attendance.deadline(0) == deadline
    assert scene_of(node).turn_ends <= world.now + CLOCK


@pytest.mark.parametrize("voucher", ["has left", "sends no more heads"])
def test_old_word_that_someone_is_there_does_not_hold_up_the_vote(voucher):
    world = at_turn_of(1, 5)
    if voucher == "has left":
        world.act(1, lambda node: node.leave())
        world.run(until=lambda: all(node.table.removals for node in world.nodes.values()))
    else:
        world.asleep = {1}
        for second in range(3 * GRACE):
            world.at(world.now + second, world.carry, 1, 0, ["probe", 0, 0, bytes(32)])
    world.crash(4)
    world.run(until=lambda: world.nodes[0].settled)
    assert [seat for seat, _ in removed(world.report(0))] == [1, 4]


@pytest.mark.parametrize("people", [2, 4])
@pytest.mark.parametrize("how", ["drops the link", "goes quiet"])
def test_stallers_who_stage_outages_cannot_keep_a_player_from_being_asked(people, how):
    world = at_turn_of(1, people)
    stallers = world.people[1::2]
    for staller in stallers:
        hush(world.nodes[staller])
    for second in range(0, 20 * GRACE, 10):
        away, back = world.now + second, world.now + second + 9.5
        if how == "drops the link":
            world.at(away, world.partition, stallers)
            world.at(back, world.sever)
        else:
            world.at(away, setattr, world, "asleep", set(stallers))
            world.at(back, setattr, world, "asleep", set())
    node = world.nodes[0]
    world.run(until=lambda: node.over, limit=world.now + 4 * GRACE)
    assert node.over is EndReason.STOPPED and not votes(world)


@pytest.mark.parametrize("frozen", [3, 10, 3 * GRACE])
def test_frozen_time_is_excused_once(frozen):
    world = at_turn_of(2, 3)
    world.crash(2)
    began = world.now
    wait(world, 2).asleep = {0, 1}
    wait(world, frozen).asleep = set()
    world.run(until=lambda: world.nodes[0].table.removals)
    assert world.now - began == pytest.approx(GRACE + frozen + 1, abs=1.5)
