"""The last seat at a table claims the game that the others have left."""

from dataclasses import replace

import pytest

from netcore.codec import encode
from netcore.formats.report import Status
from netcore.node.local_seats import PlayStyle
from netcore.table.messages import MessageKind
from netcore.table.table import CLAIM
from netcore.table.terms import Terms
from tests.node.test_outages import wait
from tests.node.test_removal import CLOCK, GRACE, SLOW, TERMS, at_turn_of, removed
from tests.node.test_tricks import hush, say
from tests.support.tables import Solitaire, report_of
from tests.support.world import NetworkConditions, World

pytestmark = pytest.mark.usefixtures("fast")

ADA, BEN, CY = range(3)
AT_ONCE = 0.1  # seconds: a few trips over a link
NO_CLOCK = replace(TERMS, turn_clock=0)


def by_hand(people, **more):
    """It is Ada's turn, and nothing happens until someone presses a key."""
    return at_turn_of(ADA, people, NO_CLOCK, PlayStyle(), **more)


def any_move(world, person):
    table = world.nodes[person].table
    say(world, person, table.play.view(person, table.step.number).moves()[0])


def leave(world, *people):
    for person in people:
        world.act(person, lambda node: node.leave())


def claims(world):
    return [message.seat for message in world.sent.values() if message.body == encode(CLAIM)]


def moves(world):
    return {
        m.id for m in world.sent.values() if m.kind is MessageKind.MOVE and m.body != encode(CLAIM)
    }


def assert_ends_at_once(world, winner, leavers):
    """Nobody makes another move, and every log names the same ending."""
    world.watch()
    before = moves(wait(world, 2))
    leave(world, *leavers)
    report = wait(world, AT_ONCE).report(winner)
    assert (report.status, report.winner_seat) == (Status.FINISHED, winner)
    assert sorted(removed(report)) == [(leaver, "left") for leaver in leavers]
    assert moves(world) == before
    assert {world.run().report(each).final_hash for each in world.nodes} == {report.final_hash}


@pytest.mark.parametrize("leaver", [ADA, BEN], ids=["the mover", "the other"])
def test_a_resignation_ends_a_duel_at_once_whoever_is_to_move(leaver):
    world = by_hand(2)
    assert_ends_at_once(world, 1 - leaver, [leaver])
    assert claims(world) == [ADA] * (leaver == BEN)


@pytest.mark.parametrize("thrown", [None, ADA, BEN], ids=["nobody", "the stayer", "the leaver"])
def test_a_resignation_at_the_throw_ends_a_duel_at_once_whoever_has_thrown(thrown):
    world = World(Terms("terrible", turn_clock=0), 2, style=PlayStyle())
    world.run(until=lambda: all(node.local_seats.ask(world.now) for node in world.nodes.values()))
    if thrown is not None:
        any_move(world, thrown)
    assert_ends_at_once(world, ADA, [BEN])


def test_a_resignation_does_not_wait_for_the_end_of_a_pause():
    world = by_hand(2)
    world.act(ADA, lambda node: node.call_pause(True))
    assert_ends_at_once(world, ADA, [BEN])


@pytest.mark.parametrize("stayer", [ADA, CY], ids=["the mover", "another"])
def test_the_leaving_of_the_last_opponent_ends_a_larger_table_at_once(stayer):
    world = by_hand(4)
    leave(world, *(person for person in world.people if person != stayer))
    report = wait(world, AT_ONCE).report(stayer)
    assert (report.status, report.winner_seat) == (Status.FINISHED, stayer)
    assert [reason for _, reason in removed(report)] == ["left"] * 3


@pytest.mark.parametrize(("people", "bots"), [(2, 1), (3, 0)], ids=["her own bot", "Cy"])
def test_nobody_claims_while_another_seat_remains(people, bots):
    world = by_hand(people, bots=bots)
    leave(world, BEN)
    ada = wait(world, 5).nodes[ADA]
    assert BEN in ada.table.leaving and not claims(world) and ada.local_seats.ask(world.now)


def test_under_protocol_2_the_stayer_has_to_move_first():
    world = by_hand(2, protocol=2)
    leave(world, BEN)
    assert not wait(world, 5).nodes[ADA].table.ended and not claims(world)
    any_move(world, ADA)
    assert world.run().report(ADA).winner == "Ada"


@pytest.mark.parametrize("seed", range(16))
def test_winner_leaver_and_spectator_never_end_on_conflicting_chains(seed):
    conditions = NetworkConditions((0.005, 0.5), loss=0.2, duplication=0.1)
    world = World(TERMS, 2 + seed % 2, seed, conditions=conditions, style=SLOW)
    world.watch()
    stayer = world.rng.choice(world.people)
    when = world.rng.uniform(0, 8)
    for person in set(world.people) - {stayer}:
        world.at(when + world.rng.uniform(0, 1), leave, world, person)
    assert world.run().report(stayer).winner_seat == stayer
    chains = {p: [step.previous for step in n.table.steps] for p, n in world.nodes.items()}
    assert all(chain == chains[stayer][: len(chain)] for chain in chains.values())
    assert not any(world.report(each).cheats for each in world.nodes)


def claim_falsely(world, person):
    hush(world.nodes[person])
    step = world.nodes[ADA].table.step
    world.whisper(person, ADA, world.forge(person, MessageKind.MOVE, step, CLAIM))
    return step


def test_a_false_claim_in_a_duel_leaves_its_maker_owing():
    world = at_turn_of(BEN, 2)
    step = claim_falsely(world, BEN)
    report = world.run(until=lambda: world.nodes[ADA].over).report(ADA)
    assert step.move(BEN) and world.nodes[ADA].table.step is step
    assert (report.status, report.winner, report.owed_by_seat) == (Status.UNFINISHED, None, BEN)


def test_a_false_claim_at_a_larger_table_is_silence():
    world = at_turn_of(BEN, 3)
    claim_falsely(world, BEN)
    report = world.run(limit=world.now + CLOCK + 2 * GRACE).report(ADA)
    assert (report.status, removed(report)) == (Status.FINISHED, [(BEN, "silent")])


def test_a_claim_out_of_turn_is_dropped():
    world = at_turn_of(ADA, 2)
    world.whisper(BEN, ADA, world.forge(BEN, MessageKind.MOVE, world.nodes[ADA].table.step, CLAIM))
    report = world.run().report(ADA)
    assert (report.status, report.removed) == (Status.FINISHED, ())


@pytest.mark.parametrize(
    ("protocol", "delays", "valid"),
    [
        (3, {BEN: 0, CY: 1}, True),
        (3, {BEN: 0, CY: 2}, False),
        (3, {BEN: 0}, False),
        (3, {}, False),
        (2, {BEN: 0, CY: 0}, False),
    ],
)
def test_a_claim_in_a_log_needs_everyone_elses_notice_from_the_next_step(protocol, delays, valid):
    play = Solitaire(Terms("tiny"), 3, protocol=protocol).until(lambda t: t.play.round.prompt)
    start = play.table.step.number
    notices = [play.sign(p, [start + delay, []], MessageKind.LEAVE) for p, delay in delays.items()]
    record = ["step", [message.wire() for message in (play.sign(ADA, CLAIM), *notices)]]
    report = report_of([*play.records, record])
    expected = (Status.UNFINISHED, ADA) if valid else (Status.CORRUPT, None)
    assert (report.status, report.unconfirmed_winner_seat) == expected


def test_a_crash_just_after_claiming_loses_neither_the_notice_nor_the_win():
    world = at_turn_of(ADA, 2)
    ada = world.nodes[ADA]
    notice = world.forge(BEN, MessageKind.LEAVE, ada.table.step, [ada.table.step.number, []])
    world.crash(BEN)
    ada.replica.take(notice)
    assert ada.work() and ada.table.step.move(ADA).body == encode(CLAIM)
    del world.logs[ADA].records[world.logs[ADA].synced :]
    world.crash(ADA)
    world.start(ADA)
    assert world.run(limit=world.now + 5).report(ADA).winner == "Ada"


def test_leaving_just_after_the_opponent_did_is_still_a_win():
    world = by_hand(2)
    world.sever((ADA, BEN))
    leave(world, BEN)
    notice = world.nodes[BEN].table.notices[BEN]
    world.act(ADA, lambda node: (node.replica.take(notice), node.leave()))
    assert world.run().report(ADA).winner == "Ada" and ADA not in world.nodes[ADA].table.notices


def test_a_leaver_stays_until_the_last_move_has_arrived_as_well_as_the_notice():
    world = at_turn_of(BEN, 2)
    ada, ben, wants = world.nodes[ADA], world.nodes[BEN], world.nodes[ADA].replica.wants
    ada.replica.wants = lambda message: message.kind is MessageKind.LEAVE and wants(message)
    ben._speak(world.now, hurry=True)
    leave(world, BEN)
    assert BEN in wait(world, 3).nodes[ADA].table.notices and not ben.settled
    ada.replica.wants = wants
    assert wait(world, 3).report(ADA).winner == "Ada" and ben.settled


def test_a_nonsense_move_that_a_claim_leaves_out_of_the_log_is_charged_nowhere():
    world = World(Terms("terrible", turn_clock=0), 2, style=PlayStyle())
    ada = world.nodes[ADA]
    step = world.run(until=lambda: ada.local_seats.ask(world.now)).nodes[ADA].table.step
    world.watch()
    wait(world, 2).crash(BEN)
    for kind, body in ((MessageKind.MOVE, "x"), (MessageKind.LEAVE, [step.number + 1, []])):
        message = world.forge(BEN, kind, step, body)
        world.act(ADA, lambda node, m=message: (node.replica.take(m), node.gossip.pass_on()))
    report = world.run().report(ADA)
    assert report == world.report(-1) and (report.winner, report.cheats) == ("Ada", ())
    assert not world.nodes[-1].table.charges
