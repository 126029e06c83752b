"""With two people left, the log of an unfinished game says who owes the next message."""

import pytest

from netcore.formats import log
from netcore.formats.report import Status
from netcore.node.ending import EndReason
from netcore.node.local_seats import PlayStyle
from netcore.node.questions import Decision
from netcore.table.messages import MessageKind
from netcore.table.terms import Terms
from tests.node.test_claims import any_move, leave
from tests.node.test_outages import votes, wait
from tests.node.test_removal import GRACE, at_turn_of
from tests.node.test_tricks import hush
from tests.support.tables import Solitaire, report_of
from tests.support.world import World
from tui.present.ending import dilemma_in_words

pytestmark = pytest.mark.usefixtures("fast")

ADA, BEN, CY, DOT = range(4)


def tags(world, person):
    return [tag for tag, _ in world.logs[person].read()]


def only_ada_has_thrown(protocol=3):
    """Ben's client never hears of it."""
    world = World(
        Terms("terrible", turn_clock=0, grace=GRACE), 2, style=PlayStyle(), protocol=protocol
    )
    world.run(until=lambda: all(node.local_seats.ask(world.now) for node in world.nodes.values()))
    world.partition([BEN])
    any_move(world, ADA)
    return world


def test_the_log_keeps_the_open_step_once_the_opponent_is_missed():
    world = only_ada_has_thrown()
    assert world.report(ADA).owed_by_seat is None, "by its closed steps, both owe"
    report = wait(world, 5).report(ADA)
    assert world.nodes[ADA].silent_opponent(world.now) == BEN
    assert (report.status, report.winner, report.owed_by_seat) == (Status.UNFINISHED, None, BEN)
    assert "owed by Ben" in report.problem
    assert tags(wait(world, GRACE), ADA).count("open") == 1
    assert world.report(BEN).owed_by_seat is None, "and whoever is cut off gains no claim on her"


def test_the_log_keeps_the_open_step_when_a_linked_opponent_stalls_with_no_turn_clock():
    world = only_ada_has_thrown()
    world.sever()
    assert wait(world, GRACE - 2).report(ADA).owed_by_seat is None
    assert wait(world, 4).report(ADA).owed_by_seat == BEN


def test_stopping_writes_the_open_step_at_once_keeps_the_seat_and_signs_no_notice():
    world = only_ada_has_thrown()
    ada = world.nodes[ADA]
    ada.stop()
    assert world.report(ADA).owed_by_seat == BEN
    assert ada.over is EndReason.STOPPED and not ada.is_final and not ada.table.notices


@pytest.mark.parametrize("paying", ["plays on", "resigns"])
def test_a_game_with_an_open_step_in_its_log_resumes_and_finishes(paying):
    world = only_ada_has_thrown()
    for _ in range(2):
        world.act(ADA, lambda node: node.stop())
        world.logs[ADA].synced = len(world.logs[ADA].records)
        world.crash(ADA)
        world.start(ADA)
    assert tags(world, ADA).count("open") == 1
    world.sever()
    if paying == "resigns":
        leave(world, BEN)
    else:
        world.style = PlayStyle(auto="any", pauses=False)
        for person in (ADA, BEN):
            world.crash(person)
            world.start(person)
    report = wait(world.run(), 2).report(ADA)
    assert (report.status, report.owed_by_seat) == (Status.FINISHED, None)
    assert report.final_hash == world.report(BEN).final_hash and "open" in tags(world, ADA)


@pytest.mark.parametrize("protocol", [1, 2])
def test_older_logs_keep_no_open_step_and_name_no_debtor(protocol):
    world = only_ada_has_thrown(protocol)
    wait(world, 5).act(ADA, lambda node: node.stop())
    report = world.report(ADA)
    assert "open" not in tags(world, ADA) and report.status is Status.UNFINISHED
    assert report.owed_by_seat is None
    record = log.record_of("open", [world.nodes[ADA].table.step.move(ADA)])
    assert report_of([*world.logs[ADA].read(), record]).status is Status.CORRUPT


def race_of_three():
    """Ben and Cy are to answer Ada."""
    return Solitaire(Terms("tiny"), 3).until(lambda table: table.step.speakers == (BEN, CY))


PASS, OBJECT = ["pass", 0, 0, []], ["object", 0, 0, []]
MISPLACED = {
    "nothing": lambda play: [],
    "a move twice": lambda play: [play.sign(BEN, PASS)] * 2,
    "two moves of one seat": lambda play: [play.sign(BEN, PASS), play.sign(BEN, OBJECT)],
    "a move out of turn": lambda play: [play.sign(ADA, PASS)],
    "a move of a closed step": lambda play: list(play.table.steps[-2].record),
    "a vote": lambda play: [play.sign(BEN, [0, [CY]], MessageKind.VOTE)],
    "a result": lambda play: [play.sign(BEN, [], MessageKind.DONE)],
    "chat": lambda play: [play.sign(BEN, "hello", MessageKind.CHAT)],
    "a notice for later": lambda play: [play.sign(BEN, [10**9, []], MessageKind.LEAVE)],
}


@pytest.mark.parametrize("what", MISPLACED)
def test_an_open_record_of_anything_else_is_corrupt_and_blames_nobody(what):
    play = race_of_three()
    report = report_of([*play.records, log.record_of("open", MISPLACED[what](play))])
    assert (report.status, report.cheats, report.owed_by_seat) == (Status.CORRUPT, (), None)


def test_an_open_record_changes_no_ending_and_has_to_agree_with_its_step():
    play = race_of_three()
    at, answers = len(play.records), [play.sign(BEN, body) for body in (PASS, OBJECT)]
    play.table.admit(answers[0])
    records = play.finish().records

    def with_open(message, position):
        return report_of(
            [*records[:position], log.record_of("open", [message]), *records[position:]]
        )

    assert with_open(answers[0], at) == play.report()
    for message, position in ((answers[1], at), (answers[0], at - 1), (answers[0], at + 1)):
        assert with_open(message, position).status is Status.CORRUPT
    notice = play.sign(BEN, [play.table.step.number, []], MessageKind.LEAVE)
    assert with_open(notice, len(records)).status is Status.CORRUPT, "not after the outcome"


def test_nobody_owes_a_game_in_which_they_never_moved():
    world = World(Terms("tiny"), 2)
    world.crash(BEN)
    world.run(until=lambda: world.nodes[ADA].over)
    assert "open" in tags(world, ADA) and world.report(ADA).owed_by_seat is None


def test_a_notice_that_starts_after_a_move_which_never_comes_dodges_no_debt():
    world = at_turn_of(BEN, 2)
    ada, step = world.nodes[ADA], world.nodes[ADA].table.step
    hush(world.nodes[BEN])
    world.whisper(BEN, ADA, world.forge(BEN, MessageKind.LEAVE, step, [step.number + 1, []]))
    world.run(until=lambda: ada.dilemma)
    assert ada.silent_opponent(world.now) == BEN and "your win, unless Ben" in dilemma_in_words(
        ada.dilemma
    )
    assert wait(world, 1).report(ADA).owed_by_seat == BEN


@pytest.mark.parametrize("protocol", [2, 3])
@pytest.mark.parametrize("people", [2, 3], ids=["a duel", "the third has left"])
def test_with_two_people_left_nobody_can_go_on_alone(people, protocol):
    world = at_turn_of(BEN, people, protocol=protocol)
    ada = world.nodes[ADA]
    world.crash(BEN)
    leave(world, *world.people[2:])
    world.run(until=lambda: ada.dilemma)
    assert ada.dilemma.choices == (Decision.WAIT, Decision.STOP)
    assert ("your win, unless Ben" in dilemma_in_words(ada.dilemma)) == (protocol == 3)
    world.act(ADA, lambda node: node.decide(Decision.GO_ON))
    report = wait(world, 5).report(ADA)
    assert not votes(world) and report.status is Status.UNFINISHED
    assert report.owed_by_seat == (BEN if protocol == 3 else None)


def test_half_of_a_larger_table_may_go_on_for_fun_and_nobody_owes():
    world = at_turn_of(BEN, 4)
    world.crash(BEN)
    world.crash(DOT)
    world.run(until=lambda: all(node.dilemma for node in world.nodes.values()))
    assert wait(world, 1).report(ADA).owed_by_seat is None
    for person in (ADA, CY):
        world.act(person, lambda node: node.decide(Decision.GO_ON))
    world.run(until=lambda: world.nodes[ADA].table.removals)
    world.crash(CY)
    report = world.run().report(ADA)
    assert (report.status, report.owed_by_seat) == (Status.ABANDONED, None)
