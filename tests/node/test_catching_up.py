"""A resumed seat whose log is behind its journal, or behind another player's log."""

from dataclasses import replace

import pytest

from netcore.codec import decode
from netcore.formats import log
from netcore.formats.report import Status
from netcore.node.ending import EndReason
from netcore.node.questions import Decision, Stall
from netcore.table.messages import MessageKind
from tests.node.test_claims import leave
from tests.node.test_outages import wait
from tests.node.test_removal import GRACE, at_turn_of, removed

pytestmark = pytest.mark.usefixtures("fast")

ADA, BEN, CY = range(3)


def messages_in(world, person):
    records = list(world.logs[person].read())[1:]
    charter = world.signed.charter
    return tuple(message for record in records for message in log.read_record(charter, record)[1])


def catch_up(world, person, messages):
    world.act(person, lambda node: node.catch_up(tuple(messages)))


def on_another_branch():
    """Ada has lost her log. Ben sends her the game up to his turn, and then a different move."""
    world = at_turn_of(BEN, 2)
    turn, before = world.nodes[ADA].table.step, messages_in(world, ADA)
    world.run(until=lambda: world.nodes[ADA].replica.last_signed > turn.number)
    world.crash(ADA)
    world.crash(BEN)
    world.logs[ADA].records.clear()
    world.start(ADA)
    ada = world.nodes[ADA]
    catch_up(world, ADA, before)
    return world, ada, turn


def another_move(world, turn):
    """A second valid move of Ben's for that step: the same card, on another number."""
    action, target, *rest = decode(turn.move(BEN).body)
    return world.forge(BEN, MessageKind.MOVE, turn, [action, (target + 1) % 50, *rest])


@pytest.mark.parametrize("how", ["another move", "a notice"])
def test_a_seat_that_has_lost_its_log_signs_nothing_on_another_branch(how):
    world, ada, turn = on_another_branch()
    signed = len(ada.replica.signed)
    notice = world.forge(BEN, MessageKind.LEAVE, turn, [turn.number, []])
    catch_up(world, ADA, [notice if how == "a notice" else another_move(world, turn)])
    assert wait(world, GRACE / 2).nodes[ADA].table.step.number > turn.number
    assert len(ada.replica.signed) == signed


def test_on_another_branch_the_player_is_told_and_quitting_keeps_the_seat():
    world, ada, turn = on_another_branch()
    catch_up(world, ADA, [another_move(world, turn)])
    assert ada.dilemma.stall is Stall.LOG_BEHIND and not ada.local_seats.owing()
    assert ada.dilemma.choices == (Decision.WAIT, Decision.STOP)
    leave(world, ADA)
    assert ada.over is EndReason.STOPPED and not ada.replica.has_signed(MessageKind.LEAVE, ADA)


def test_a_seat_that_has_lost_its_log_plays_on_once_it_has_its_own_branch():
    world, ada, _ = on_another_branch()
    assert ada.replica.is_behind
    world.start(BEN)
    assert world.run().report(ADA) == world.report(BEN) and not ada.replica.is_behind
    assert world.report(ADA).status is Status.FINISHED and not world.signed_twice


def ben_has_missed_adas_move():
    """Then she stops, so that only her log can tell him."""
    world = at_turn_of(ADA, 2)
    turn = world.nodes[ADA].table.step
    world.partition([BEN])
    world.run(until=lambda: turn.record)
    world.act(ADA, lambda node: node.stop())
    return world, messages_in(world, ADA)


def test_a_debtor_who_is_handed_the_log_can_pay_with_the_opponent_away():
    world, messages = ben_has_missed_adas_move()
    assert (world.report(ADA).owed_by_seat, world.report(BEN).owed_by_seat) == (BEN, ADA)
    catch_up(world, BEN, messages)
    wait(world, 5)
    assert world.report(BEN).steps > world.report(ADA).steps
    assert world.report(BEN).owed_by_seat == ADA

    world.crash(ADA)
    world.start(ADA)
    catch_up(world, ADA, messages_in(world, BEN))
    assert world.nodes[ADA].table.step.number >= world.report(BEN).steps
    world.sever()
    assert world.run().report(ADA) == world.report(BEN)
    assert world.report(ADA).status is Status.FINISHED


def test_catching_up_twice_changes_nothing():
    world, messages = ben_has_missed_adas_move()
    catch_up(world, BEN, messages)
    records = list(world.logs[BEN].records)
    catch_up(world, BEN, messages)
    assert world.logs[BEN].records == records and not world.nodes[BEN].table.evidence


@pytest.mark.parametrize(
    "damage",
    [{"signature": bytes(64)}, {"game_id": bytes(32)}, {"seat": 5}, {"step": 10**9}],
    ids=str,
)
def test_a_damaged_message_in_a_handed_log_is_not_taken(damage):
    world, messages = ben_has_missed_adas_move()
    ben, step = world.nodes[BEN], world.nodes[BEN].table.step
    catch_up(world, BEN, [*messages[:-1], replace(messages[-1], **damage)])
    assert ben.table.step is step and not step.said and not ben.table.evidence


def test_a_handed_log_tells_a_player_who_was_away_of_their_removal():
    world = at_turn_of(BEN, 3)
    world.crash(BEN)
    world.run().partition([BEN])
    world.start(BEN)
    catch_up(world, BEN, messages_in(world, ADA))
    assert world.nodes[BEN].over is EndReason.REMOVED and removed(world.report(BEN)) == [
        (BEN, "silent")
    ]


def test_a_handed_log_cannot_stop_the_game_with_evidence_by_someone_who_was_removed():
    world = at_turn_of(BEN, 3)
    leave(world, BEN)
    world.run(until=lambda: world.nodes[ADA].table.removals)
    catch_up(
        world, ADA, [world.forge(BEN, MessageKind.LEAVE, world.nodes[ADA].table.step, [10**9, []])]
    )
    assert world.run().report(ADA).status is Status.FINISHED
