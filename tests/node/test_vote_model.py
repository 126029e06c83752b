"""The exhaustive search for two winners, and that it finds them when a guard is taken out."""

import pytest

from netcore.node.votes_seen import VotesSeen
from tests.support.vote_model import Model, Split, check_lemmas

BOTH_LIMITS = {Split.LIAR_SIGNED_A_RESULT, Split.LIAR_SIGNED_BOTH_BALLOTS}


@pytest.mark.parametrize("people", [2, 3, 4, 5])
def test_with_no_liar_there_is_one_winner_at_most(people):
    assert not Model(people, liar=False).search().splits


@pytest.mark.parametrize(
    ("people", "limits"),
    [(2, set()), (3, BOTH_LIMITS), (4, {Split.LIAR_SIGNED_A_RESULT}), (5, BOTH_LIMITS)],
)
def test_two_winners_need_the_liars_signature_on_a_result_or_on_both_ballots(people, limits):
    assert Model(people, liar=True).search().splits.keys() == limits


@pytest.mark.parametrize(
    ("people", "limit"),
    [
        *((people, Split.LIAR_SIGNED_A_RESULT) for people in (3, 4, 5)),
        *((people, Split.LIAR_SIGNED_BOTH_BALLOTS) for people in (3, 5)),
    ],
)
def test_limit_a_liar_really_can_give_two_winners(people, limit):
    assert limit in Model(people, liar=True, quitters_answer=False).search(limit).splits


def test_closing_on_an_earlier_ballot_would_give_two_winners_with_no_liar(monkeypatch):
    def on_any_ballot(seen, person, ballot):
        return ballot is not None or not seen.open_votes(person)

    monkeypatch.setattr(VotesSeen, "may_close", on_any_ballot)
    found = Model(5, liar=False, quitters_answer=False).search()
    assert {len(standing.branch) for standing in found.splits[Split.UNEXPLAINED]} >= {1, 2}


def test_closing_on_the_moves_with_a_vote_open_would_give_two_winners(monkeypatch):
    monkeypatch.setattr(VotesSeen, "may_close", lambda *_: True)
    assert Split.UNEXPLAINED in Model(3, liar=False, quitters_answer=False).search().splits


@pytest.mark.parametrize(("people", "liar"), [(3, False), (3, True), (4, True)])
def test_leaving_out_the_votes_that_carry_no_ballot_hides_no_split(people, liar):
    every, useful = (Model(people, liar, every_vote=every).search() for every in (True, False))
    assert every.splits.keys() == useful.splits.keys() and every.states > useful.states


@pytest.mark.parametrize(("people", "rounds", "views"), [(3, 2, 429), (5, 1, 431)])
def test_the_guards_obey_the_lemmas_that_the_search_relies_on(people, rounds, views):
    assert check_lemmas(people, rounds) == views


def test_a_guard_that_forbids_more_on_seeing_more_is_caught(monkeypatch):
    monkeypatch.setattr(VotesSeen, "may_sign", lambda seen, *_: len(seen.signed) < 2)
    with pytest.raises(AssertionError):
        check_lemmas(3, 1)
