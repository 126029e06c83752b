"""Series between honest members: the formats, absences, and the ways out of one."""

from itertools import combinations

import pytest

from netcore.errors import Problem
from netcore.room import participation
from netcore.room.consent import PlayerKind
from netcore.room.delays import LEAST_WAIT_FOR_A_START, Awaited
from netcore.room.participation import ENDING
from netcore.room.plan import Format
from netcore.room.progress import MAX_DRAWS
from netcore.room.status import Part
from tests.support.town import BOO, DUEL
from tests.support.town_series import agree_to_forfeits, finish, series, tables, waits, wins

GRACE = DUEL.grace


@pytest.mark.parametrize("people", [2, 4, 5])
def test_in_a_round_robin_each_pair_plays_once_at_tables_side_by_side(people):
    town = series("round-robin", people)
    town.run(6)
    assert len(town.founder.room.tables()) == people // 2
    assert {played for _, played, _ in finish(town)} == {people - 1}
    assert sorted(tables(town)) == list(combinations([p.name for p in town.running], 2))


def test_first_to_seats_everyone_and_replays_a_draw():
    results = iter([None, 1, 0, 1])
    town = series("first-to:2", 3, BOO, winner=lambda charter: next(results))
    assert finish(town) == [("Ben", 3, 2), ("Ada", 3, 1), ("Cy", 3, 0)]
    assert tables(town) == [("Ada", "Ben", "Cy")] * 4


def test_a_pair_that_only_ever_draws_does_not_play_for_ever():
    town = series("round-robin", 2, winner=lambda charter: None)
    assert finish(town) == [("Ada", 0, 0), ("Ben", 0, 0)] and len(town.results) == MAX_DRAWS


def test_the_winner_stays_and_the_loser_goes_to_the_back():
    town = series("winner-stays:4", 3, winner=wins("Cy"))
    assert finish(town)[0] == ("Cy", 3, 3)
    assert tables(town) == [("Ada", "Ben"), ("Ada", "Cy"), ("Cy", "Ben"), ("Cy", "Ada")]


def test_bots_fill_places_on_their_opponents_machines_and_never_meet():
    town = series("round-robin", 2, bots=["Moth", "Newt"], winner=wins("Moth"))
    assert finish(town) == [("Moth", 2, 2), ("Ada", 3, 2), ("Ben", 3, 1), ("Newt", 2, 0)]
    assert ("Ben", "Newt") in tables(town) and len(town.results) == 5


@pytest.mark.parametrize(
    ("winners", "ranks"),
    [
        ("Ada Ada Dot Ben Ben Cy", {"Ada": 1, "Ben": 2, "Cy": 3, "Dot": 4}),
        ("Ada Cy Ada Ben Ben Cy", {"Ada": 1, "Ben": 1, "Cy": 1, "Dot": 4}),
    ],
)
def test_a_tie_goes_to_whoever_won_between_the_tied_and_is_otherwise_shared(winners, ranks):
    beats = dict(zip(combinations(ranks, 2), winners.split(), strict=True))
    town = series("round-robin", 4, winner=lambda charter: wins(beats[charter.names])(charter))
    finish(town)
    assert {row.name: row.rank for row in town.founder.progress.standings} == ranks


@pytest.mark.parametrize("format_", ["round-robin", "first-to:3", "winner-stays:4"])
def test_it_goes_on_with_no_host_and_whoever_has_gone_forfeits(format_):
    town = series(format_, 3, BOO)
    town.run(8)
    town.founder.crash()
    assert ("Ada", 0) in [row[::2] for row in finish(town)] and not town.hosts
    assert any("Ada" not in table for table in tables(town))


def test_a_host_who_loses_and_is_then_cut_off_wins_nothing_by_it():
    town = series("winner-stays:6", 3, winner=wins("Ben"))
    ada, *others = town.running
    assert town.run(60, until=lambda: len(ada.progress.outcomes) == 1)
    town.split(ada)
    for _ in range(30):
        agree_to_forfeits(town)
        town.run(10)
    assert others[0].progress.is_complete and len(ada.progress.outcomes) == 1
    assert waits(ada) == {("Ben", Awaited.TO_COME_BACK), ("Cy", Awaited.TO_COME_BACK)}
    town.cut.clear()
    assert finish(town) == [("Ben", 6, 6), ("Ada", 3, 0), ("Cy", 3, 0)]


def test_a_round_robin_that_is_split_in_two_waits_and_finishes_as_one():
    town = series("round-robin", 4, player_kind=PlayerKind.BOT)
    ada, _, _, dot = town.running
    town.run(0.5, until=lambda: len(town.games) == 2)
    town.split(ada, dot)
    town.run(20 * GRACE)
    assert {len(person.progress.outcomes) for person in town.running} == {1}
    town.cut.clear()
    assert {played for _, played, _ in finish(town)} == {3} and len(town.results) == 6


def test_with_two_machines_it_waits_and_is_never_complete():
    town = series("first-to:3", 2)
    ada, ben = town.running
    ben.crash()
    town.run(10 * GRACE)
    assert waits(ada) == {("Ben", Awaited.TO_COME_BACK)} and not ada.room.series.forfeits
    ada.leave(for_tonight=True)
    town.run(1)
    assert not ada.open().progress.withdrawn, "going to bed would reward a staller"
    ben.open()
    town.run(10)
    assert waits(ben) == {("Ada", Awaited.TO_TAKE_IT_UP)} and ada.room.series.aside


def test_leaving_while_the_other_is_still_looking_at_the_result_withdraws():
    town = series("first-to:3", 2)
    ada, ben = town.running
    assert town.run(60, until=lambda: town.results)
    ada.act(lambda room: room.set_ready(False))
    town.run(5)
    ben.leave(for_tonight=True)
    assert finish(town)[0] == ("Ada", 3, 3)


def test_a_program_stays_in_a_stalled_series_only_so_long(monkeypatch):
    monkeypatch.setattr(participation, "PROGRAMS_PATIENCE", 200)
    town = series("first-to:3", 2, player_kind=PlayerKind.BOT)
    ada, ben = town.running
    ben.crash()
    assert not town.run(180, until=lambda: not ada.room.series.playing)
    assert town.run(60, until=lambda: ada.room.series.aside) and not ada.progress.is_complete


def test_ssh_guests_count_as_their_hosts_machine_and_withdraw_with_it():
    town = series("round-robin", 2, ssh_guests=2)
    ada, ben, *guests = town.running
    town.split(ben)
    town.run(10 * GRACE)
    assert not any(person.room.series.forfeits for person in town.running)
    ada.save()
    for each in (ada, *guests):
        each.crash()
    town.cut.clear()
    ada.open()
    finish(town)
    assert ben.progress.withdrawn == {2, 3}


def test_a_forfeit_needs_the_grace_time_and_each_signers_word_and_costs_one_game():
    town = series("first-to:3", 3, BOO, winner=wins("Cy"))
    ada, ben, cy = town.running
    cy.save(), cy.crash()
    assert not town.run(GRACE - 2, until=lambda: ada.room.series.forfeits)
    town.run(5 * GRACE)
    ada.act(lambda room: room.series.agree_to_forfeits())
    town.run(30)
    assert not town.games
    ben.act(lambda room: room.series.agree_to_forfeits())
    town.run(5 * GRACE)
    cy.open()
    assert finish(town, agreeing=False) == [("Cy", 4, 3), ("Ada", 4, 1), ("Ben", 4, 0)]
    assert tables(town) == [("Ada", "Ben"), *[("Ada", "Ben", "Cy")] * 3]
    assert ada.notes[-1:] == cy.notes == ["Cy forfeited a game."]


def test_time_without_a_majority_counts_against_nobody():
    town = series("first-to:3", 3, BOO)
    ada, ben, cy = town.running
    town.split(ada), town.split(ben)
    town.run(10 * GRACE)
    town.cut.remove(frozenset((ada, ben)))
    assert not town.run(GRACE - 1, until=lambda: ada.room.series.forfeits)
    assert town.run(10, until=lambda: ada.room.series.forfeits) and not cy.room.series.forfeits


def test_the_pairings_that_can_be_played_come_before_any_forfeit():
    town = series("round-robin", 4)
    town.game_time = lambda: 3 * GRACE
    ada, *_, dot = town.running
    dot.crash()
    assert town.run(1_000, until=lambda: ada.room.series.forfeits)
    assert len(town.results) == 3


def test_a_forfeit_that_cannot_be_saved_is_not_sent():
    town = series("first-to:1", 3, BOO)
    ada, ben, cy = town.running
    cy.crash()
    ada.disk_is_full = True
    town.run(2 * GRACE)
    agree_to_forfeits(town)
    assert not town.run(30, until=lambda: ben.progress.rests_on_forfeits)
    ada.disk_is_full = False
    assert town.run(2, until=lambda: ben.progress.rests_on_forfeits)


def test_a_pair_who_cannot_reach_each_other_have_their_game_left_out():
    town = series("round-robin", 3)
    _, ben, cy = town.running
    town.cut.add(frozenset((ben, cy)))
    town.run(LEAST_WAIT_FOR_A_START - 5)
    assert waits(ben) == {("Ben", Awaited.TO_START), ("Cy", Awaited.TO_START)}
    assert finish(town) == [("Ada", 2, 2), ("Ben", 1, 0), ("Cy", 1, 0)]


def test_one_ready_covers_the_series_even_after_a_crash():
    town = series("first-to:3", 2)
    _, ben = town.running
    assert town.run(60, until=lambda: town.results)
    town.run(3)
    ben.crash(), ben.open()
    assert finish(town, agreeing=False)[0] == ("Ada", 3, 3)


def test_nobody_waits_for_someone_who_has_left_for_tonight():
    town = series("round-robin", 3)
    town.running[2].leave(for_tonight=True)
    town.run(1)
    assert town.run(GRACE, until=lambda: town.founder.progress.is_complete)
    assert finish(town) == [("Ada", 2, 2), ("Ben", 2, 1), ("Cy", 2, 0)]


def test_a_series_that_is_put_aside_holds_up_no_game_and_can_be_taken_up_again():
    town = series("first-to:2", 2)
    ada, ben = town.running
    assert town.run(60, until=lambda: town.results)
    for person in (ada, ben):
        person.act(lambda room: room.series.set_aside())
    first = ada.room.series.aside
    town.run(3)
    ben.act(lambda room: room.set_ready(True))
    town.run(1)
    ada.act(lambda room: room.as_host.start(town.now))
    town.run(1)
    assert finish(town)[0] == ("Ada", 2, 2) and ada.progress.series != first
    for person in (ada, ben):
        person.act(lambda room: room.series.enter(room.series.aside))
    assert finish(town)[0] == ("Ada", 2, 2) and len(town.results) == 4


def test_it_ends_early_only_if_all_who_remain_agree():
    town = series("first-to:9", 3, BOO)
    ada, ben, cy = town.running
    assert town.run(60, until=lambda: town.results)
    for person in (ada, ben):
        person.act(lambda room: room.series.agree(ENDING))
    town.run(60)
    assert cy.room.series.question == ENDING and len(town.results) == 1, "it waits for an answer"
    cy.act(lambda room: room.set_ready(True))
    assert town.run(30, until=lambda: len(town.results) == 2)
    for person in (ada, ben, cy):
        person.act(lambda room: room.series.agree(ENDING))
    town.run(60)
    assert {(p.room.series.part, p.progress.is_complete) for p in town.running} == {
        (Part.NONE, False)
    }


@pytest.mark.parametrize(
    ("format_", "standings"),
    [
        ("first-to:2", [("Dot", 2, 2), ("Ada", 3, 1), ("Ben", 3, 0), ("Cy", 3, 0)]),
        ("round-robin", [("Dot", 3, 3), ("Ada", 3, 2), ("Ben", 3, 1), ("Cy", 3, 0)]),
        ("winner-stays:4", [("Ada", 3, 2), ("Dot", 2, 2), ("Cy", 1, 0), ("Ben", 2, 0)]),
    ],
)
def test_a_late_friend_gets_a_seat_in_the_next_game_and_the_wins_stand(format_, standings):
    town = series(format_, 3, BOO, winner=wins("Dot"))
    entrants = town.running
    town.run(6)
    dot = town.join()
    town.run(3)
    dot.act(lambda room: room.set_ready(True))
    town.run(60)
    assert len(town.results) == 1 and {p.room.series.question for p in entrants} == {dot.key}
    for person in entrants:
        person.act(lambda room: room.series.agree(dot.key))
    town.run(1)
    assert sorted(finish(town)) == sorted(standings)


def test_nobody_is_forfeited_while_all_are_deciding_about_a_late_friend():
    town = series("first-to:2", 3, BOO)
    dot = town.join()
    town.run(2)
    dot.act(lambda room: room.set_ready(True))
    town.run(5 * GRACE)
    assert not (town.games or any(person.room.series.forfeits for person in town.running))


def test_one_no_keeps_a_late_friend_out_and_the_series_moving():
    town = series("first-to:2", 2, BOO)
    ada, ben = town.running
    town.run(6)
    cy = town.join()
    town.run(3)
    cy.act(lambda room: room.set_ready(True))
    town.run(20)
    ada.act(lambda room: room.series.agree(cy.key))
    ben.act(lambda room: room.set_ready(True))
    assert len(finish(town)) == 2


def test_ready_ends_with_the_series():
    town = series("first-to:1", 2)
    finish(town)
    town.run(5)
    town.founder.act(lambda room: room.as_host.start(town.now))
    town.run(60)
    assert len(town.games) == 1


def test_a_program_that_joins_a_series_late_is_not_seated():
    town = series("first-to:2", 2, BOO)
    town.join(PlayerKind.BOT)
    town.run(2)
    assert len(finish(town)) == 2


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("best-of:3", "is not a series"),
        ("first-to", "takes a number from 1 to 20"),
        ("first-to:0", "takes a number"),
        ("first-to:-1", "takes a number"),
        ("first-to:²", "takes a number"),
        ("winner-stays:51", "from 1 to 50"),
        ("round-robin:2", "leave the number out"),
        ("\x1b[2J", "is not a series"),
    ],
)
def test_a_format_that_makes_no_sense_is_explained(text, complaint):
    with pytest.raises(Problem, match=complaint) as raised:
        Format.parse(text)
    assert str(raised.value).isprintable()
