"""What one dishonest or absent person can do to a table: votes, pauses, shouts and strays."""

from dataclasses import replace

import pytest

from netcore.formats import log
from netcore.formats.report import Status
from netcore.games.needs import Move
from netcore.node.ending import EndReason
from netcore.node.pauses import LONGEST_PAUSE
from netcore.node.questions import Decision
from netcore.table.messages import MAX_ROUNDS, MessageKind
from netcore.table.terms import Terms
from tests.node.test_outages import wait
from tests.node.test_pauses import pause_report
from tests.node.test_removal import CLOCK, GRACE, TERMS, at_turn_of, removed
from tests.node.test_tricks import hush, last_card, say
from tests.support.tables import Solitaire, report_of

pytestmark = pytest.mark.usefixtures("fast")

ADA, BEN, CY, DOT, EVE = range(5)


def never_vote(node):
    node.voter.vote = lambda now: []


def tell_all(world, message):
    for person in set(world.people) - {message.seat}:
        world.whisper(message.seat, person, message)


def votes_of(step, person):
    return [set(vote.against) for message, vote in step.votes() if message.seat == person]


# Widened votes


def five_with_ben_gone_and_eve_yet_to_vote():
    world = at_turn_of(BEN, 5)
    never_vote(world.nodes[EVE])
    world.crash(BEN)
    world.run(until=lambda: all(world.nodes[p].voter.holding() for p in (ADA, CY, DOT)))
    return world, world.nodes[ADA].table.step


def test_a_voter_who_vanishes_in_mid_vote_is_added_to_it_after_another_grace_time():
    world, step = five_with_ben_gone_and_eve_yet_to_vote()
    world.crash(EVE)
    assert votes_of(step, ADA) == [{BEN}] and not wait(world, GRACE - 1).nodes[ADA].table.removals
    assert world.run(limit=world.now + GRACE).report(ADA).status is Status.FINISHED
    assert votes_of(step, ADA) == [{BEN}, {BEN, EVE}]
    assert removed(world.report(ADA)) == [(BEN, "silent"), (EVE, "silent")]
    assert world.report(ADA) == world.report(CY) == world.report(DOT)


def test_a_voter_who_is_cut_off_in_mid_vote_never_widens_it_to_a_minoritys():
    world, step = five_with_ben_gone_and_eve_yet_to_vote()
    world.partition([ADA, CY])
    ada = world.nodes[ADA]
    world.run(until=lambda: ada.over, limit=world.now + 4 * GRACE)
    assert ada.over is EndReason.STOPPED and not ada.table.removals
    assert all(len(against) < 3 for against in votes_of(step, ADA))


def test_nobody_closes_on_an_earlier_ballot_while_their_wider_vote_is_open():
    """Eve closes on the first ballot, and Cy and Dot on the second. Ada sees only the first."""
    world, step = five_with_ben_gone_and_eve_yet_to_vote()
    ada, eve, wants = world.nodes[ADA], world.nodes[EVE], world.nodes[ADA].replica.wants
    world.lets_through = lambda sender, receiver: sender != EVE
    del eve.voter.vote
    ada.replica.wants = lambda m: wants(m) and not (m.vote and m.vote.round == 1)
    world.run(until=lambda: all(world.nodes[p].table.removals for p in (CY, DOT, EVE)))
    assert [removal.seat for removal in eve.table.removals] == [BEN]

    world.partition([ADA, EVE])
    world.lets_through = lambda sender, receiver: True
    wait(world, 3)
    assert [ballot.against for ballot in step.ballots()] == [{BEN}]
    assert ada.table.step is step

    ada.replica.wants = wants
    world.sever()
    assert world.run().report(ADA) == world.report(CY) and eve.over is EndReason.REMOVED
    assert removed(world.report(ADA)) == [(BEN, "silent"), (EVE, "silent")]
    assert (world.report(ADA).status, world.report(EVE).winner) == (Status.FINISHED, None)


@pytest.mark.parametrize("dot", ["is honest", "votes late", "spoils the first round"])
def test_a_player_who_waits_longer_declines_the_vote_and_is_not_added_to_it(dot):
    """A dishonest Dot signs whatever Ada does, except as stated."""
    world = at_turn_of(BEN, 5)
    step, began = world.nodes[ADA].table.step, world.now
    world.crash(BEN)
    for second in range(0, 4 * GRACE, GRACE // 2):
        world.at(began + second, world.act, EVE, lambda node: node.decide(Decision.WAIT))
    signed = set()

    def vote_with_ada(person, node):
        early = dot == "votes late" and world.now < began + 2 * GRACE + 3
        for message, vote in [] if early else list(step.votes()):
            if message.seat == ADA and vote.round not in signed:
                signed.add(vote.round)
                spoilt = dot == "spoils the first round" and vote.round == 0
                tell_all(
                    world,
                    world.forge(DOT, MessageKind.VOTE, step, [0, []] if spoilt else vote.body()),
                )

    if dot != "is honest":
        never_vote(world.nodes[DOT])
        world.nodes[DOT].voter.answers = lambda step: []
        world.nodes[DOT].voter.dilemma = lambda cut_off, now: None
        world.after_work = vote_with_ada
    wait(world, 3 * GRACE + 5)
    assert not world.nodes[ADA].table.removals
    assert set(map(frozenset, votes_of(step, EVE))) == {frozenset()}

    world.start(BEN)
    report = world.run().report(EVE)
    assert (report.status, report.removed) == (Status.FINISHED, ())


@pytest.mark.parametrize("sides", [([ADA], [BEN]), ([ADA, BEN], [CY, DOT])], ids=["3", "5"])
def test_limit_a_liar_who_votes_with_both_halves_of_a_split_gives_two_results(sides):
    """The liar has the last seat, and signs neither result."""
    for ours, theirs in (sides, sides[::-1]):
        play = Solitaire(Terms("tiny"), 2 * len(ours) + 1)
        play.remove(*theirs)
        report = play.finish(signers=ours).report()
        assert (report.status, [each.seat for each in report.removed]) == (Status.FINISHED, theirs)


# The shielded voter


def test_whoever_holds_an_honest_vote_is_not_voted_out_for_it():
    """Cy comes back just too late. Ada votes against Ben, and answers him only once he is due."""
    world = at_turn_of(CY, 3)
    ada, ben, cy = (world.nodes[person] for person in (ADA, BEN, CY))
    step, vote = ada.table.step, ada.voter.vote
    ada.voter.vote = lambda now: [] if ada.table.step is step else vote(now)
    ada.voter.answers, ada.voter._awaits_vote_answers = lambda step: [], lambda person: False
    world.partition([CY])
    world.run(until=ben.voter.holding)
    world.sever()
    wait(world, 2 * GRACE)
    assert votes_of(ada.table.steps[step.number + 1], ADA) == [{BEN}]
    assert not cy.table.removals and cy.dilemma.choices == (Decision.WAIT, Decision.STOP)

    tell_all(world, world.forge(ADA, MessageKind.VOTE, step, [0, []]))
    report = world.run().report(BEN)
    assert (report.status, report.removed) == (Status.FINISHED, ())


@pytest.mark.parametrize("where", ["the open step", "a closed step"])
def test_a_staller_who_keeps_voting_is_voted_out_on_time(where):
    world = at_turn_of(BEN, 3)
    hush(world.nodes[BEN])
    table, began = world.nodes[ADA].table, world.now
    step = table.steps[-1 if where == "the open step" else -2]
    for round_ in range(MAX_ROUNDS):
        vote = world.forge(BEN, MessageKind.VOTE, step, [round_, [CY]])
        world.at(began + CLOCK + GRACE - 3 + round_ / 4, world.whisper, BEN, CY, vote)
    world.run(until=lambda: table.removals, limit=began + CLOCK + GRACE + 3)
    assert votes_of(step, BEN) and removed(world.report(ADA)) == [(BEN, "silent")]


def test_a_staller_is_not_shielded_by_a_vote_that_only_removed_players_could_answer():
    world = at_turn_of(DOT, 5)
    ada, ben, step = world.nodes[ADA], world.nodes[BEN], world.nodes[ADA].table.step
    world.crash(DOT)
    world.crash(EVE)
    hush(ben)
    world.run(until=lambda: ada.table.removals)
    tell_all(world, world.forge(BEN, MessageKind.VOTE, step, [1, [ADA, CY]]))
    report = world.run(limit=world.now + 3 * GRACE).report(ADA)
    assert votes_of(step, BEN) == [{DOT, EVE}, {ADA, CY}]
    assert (report.status, removed(report)[-1]) == (Status.FINISHED, (BEN, "silent"))


# Pauses


def test_a_pause_that_reaches_two_players_at_different_steps_gets_neither_voted_out():
    """Cy hears of Ada's pause before her move, and Ben after it. Then her bot takes its time."""
    terms, pause = replace(TERMS, window=GRACE), 5 * GRACE
    world = at_turn_of(ADA, 3, terms, bots=1)
    ada, cy, began = world.nodes[ADA], world.nodes[CY], world.now
    ada.pauses.due = lambda now: None
    world.act(
        ADA, lambda node: node._speak(world.now, hurry=True) and hush_for_a_while(world, node)
    )
    world.act(CY, lambda node: node.receive(ADA, pause_report(world, ADA, 1, 1, pause)))
    world.run(limit=began + 2 * pause, until=lambda: cy.table.play.game.turns == 2)
    assert cy.table.steps[-2].move(BEN) and not cy.table.removals


def hush_for_a_while(world, node):
    """For as long as a race allows."""
    terms = node.table.charter.terms
    until = world.now + terms.window + terms.turn_clock + terms.grace - 2
    hush(node, lambda: world.now < until)


def test_a_pause_that_nobody_ends_runs_out_and_removes_nobody():
    world = at_turn_of(BEN, 3)
    world.act(ADA, lambda node: node.call_pause(True))
    report = world.run().report(BEN)
    assert (report.status, report.removed) == (Status.FINISHED, ()) and world.now > LONGEST_PAUSE


def test_a_pause_covers_for_no_accomplice():
    world = at_turn_of(BEN, 5)
    hush(world.nodes[BEN])
    world.act(CY, lambda node: node.call_pause(True))
    assert removed(wait(world, CLOCK + GRACE + 2).report(ADA)) == [(BEN, "silent")]


# Shouts


def test_a_liar_who_leaves_on_hearing_the_shout_does_not_cancel_the_shouters_win():
    """Ada's bot has yet to answer, so her notice takes effect in the window itself."""
    world = last_card(true=False, bots=1)
    window = world.nodes[ADA].table.step
    say(world, CY, Move("pass"))
    say(world, BEN, Move("boo"))
    world.run(until=lambda: window.move(BEN))
    world.act(ADA, lambda node: node.leave())
    table = wait(world, 2).nodes[BEN].table
    assert {(r.seat, r.step) for r in table.removals} == {(ADA, window.number), (3, window.number)}
    assert table.play.game.verdict and table.play.game.verdict.shouter == BEN

    say(world, BEN, table.play.view(BEN, table.step.number).moves()[0])
    assert world.run().report(CY).winner == "Ben"


def test_a_loser_who_leaves_in_the_window_does_not_undo_a_shout_at_a_true_last_card():
    world = last_card(true=True)
    say(world, BEN, Move("boo"))
    world.act(CY, lambda node: node.leave())
    report = world.run(limit=world.now + 5).report(BEN)
    assert (report.status, report.winner, removed(report)) == (
        Status.FINISHED,
        "Ada",
        [(CY, "left")],
    )


# Stray messages

STRAYS = {
    "a notice that makes no sense": (MessageKind.LEAVE, "x"),
    "a vote against oneself": (MessageKind.VOTE, [0, [BEN]]),
    "a vote that makes no sense": (MessageKind.VOTE, "x"),
    "a result too soon": (MessageKind.DONE, []),
    "a move out of turn": (MessageKind.MOVE, ["boo", 0, 0, []]),
}


@pytest.mark.parametrize("stray", STRAYS)
def test_a_loser_of_three_cannot_take_away_a_win_with_one_stray_message(stray):
    world = last_card(true=True)
    kind, body = STRAYS[stray]
    steps = world.nodes[ADA].table.steps
    step = next(step for step in reversed(steps) if BEN not in step.speakers)
    message = world.forge(BEN, kind, step, body)
    world.whisper(BEN, ADA, message)
    world.carry(BEN, CY, ["evidence", [message.wire()]])
    wait(world, 1)
    for person in (BEN, CY):
        say(world, person, Move("pass"))
    report = world.run().report(ADA)
    assert (report.status, report.winner) == (Status.FINISHED, "Ada") and not world.dropped
    assert report == world.report(CY)

    as_evidence = [*world.logs[ADA].read(), log.record_of("evidence", (message,))]
    assert report_of(as_evidence).status is Status.CORRUPT
