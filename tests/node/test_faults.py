"""Each rule of the table is taken out in turn, and the test of that rule has to fail."""

import pytest

from netcore.games.needs import Manner
from netcore.node.pauses import Pauses
from netcore.node.replica import Replica
from netcore.node.votes_seen import VotesSeen
from netcore.node.voting import Voter
from netcore.table.play import Play
from netcore.table.table import Table
from tests.node import test_catching_up as catching_up
from tests.node import test_claims as claims
from tests.node import test_debts as debts
from tests.node import test_table_rules as rules

pytestmark = pytest.mark.usefixtures("fast")


def on_any_ballot(seen, person, ballot):
    return ballot is not None or not seen.open_votes(person)


def for_everyone_from_the_next_turn(pauses, now):
    round_ = pauses._table.play.round
    if not (round_ and round_.prompt) or round_.prompt.manner is Manner.RACE:
        return frozenset()
    for seat, (which, seconds) in pauses._called.items():
        pauses._ends.setdefault((seat, which), now + seconds)
    return pauses._table.step.people if pauses.current(now) else frozenset()


WAITING_LONGER = rules.test_a_player_who_waits_longer_declines_the_vote_and_is_not_added_to_it

# What is replaced and by what, then the test and its arguments.
FAULTS = {
    "a vote is never widened": (
        (Voter, "_widened", lambda *_: frozenset()),
        rules.test_a_voter_who_vanishes_in_mid_vote_is_added_to_it_after_another_grace_time,
    ),
    "an earlier ballot closes the step": (
        (VotesSeen, "may_close", on_any_ballot),
        rules.test_nobody_closes_on_an_earlier_ballot_while_their_wider_vote_is_open,
    ),
    "nobody declines": ((Voter, "_decline", lambda *_: []), WAITING_LONGER, "is honest"),
    "a late answer leaves no time to decline": (
        (Voter, "_note_answers", lambda *_: None),
        WAITING_LONGER,
        "votes late",
    ),
    "no voter is shielded": (
        (Voter, "_awaits_vote_answers", lambda *_: False),
        rules.test_whoever_holds_an_honest_vote_is_not_voted_out_for_it,
    ),
    "a shield that lifts leaves no time to move": (
        (Voter, "_note_shields", lambda *_: None),
        rules.test_whoever_holds_an_honest_vote_is_not_voted_out_for_it,
    ),
    "a pause stops everyone": (
        (Pauses, "running", for_everyone_from_the_next_turn),
        rules.test_a_pause_that_reaches_two_players_at_different_steps_gets_neither_voted_out,
    ),
    "a removal drops a shout": (
        (Play, "_close_race", lambda *_: None),
        rules.test_a_liar_who_leaves_on_hearing_the_shout_does_not_cancel_the_shouters_win,
    ),
    "a stray message is evidence": (
        (Table, "_fault", Table._why_stray),
        rules.test_a_loser_of_three_cannot_take_away_a_win_with_one_stray_message,
        "a notice that makes no sense",
    ),
    "nobody claims": (
        (Table, "claimant", None),
        claims.test_a_resignation_ends_a_duel_at_once_whoever_is_to_move,
        claims.BEN,
    ),
    "a leaver never owes": (
        (Table, "playing", Table.staying),
        debts.test_a_notice_that_starts_after_a_move_which_never_comes_dodges_no_debt,
    ),
    "a seat signs while it is behind": (
        (Replica, "is_behind", False),
        catching_up.test_a_seat_that_has_lost_its_log_signs_nothing_on_another_branch,
        "a notice",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_fault_is_caught(fault, monkeypatch):
    replacement, test, *arguments = FAULTS[fault]
    monkeypatch.setattr(*replacement)
    with pytest.raises(AssertionError):
        test(*arguments)
