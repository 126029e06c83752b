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
from netcore.room.status import SeriesPart
from tests.support.room_sim import BOO, DUEL
from tests.support.series_sim import agree_to_forfeits, finish, series, tables, waits, wins

GRACE = DUEL.grace


@pytest.mark.parametrize("people", [2, 4, 5])
def test_in_a_round_robin_each_pair_plays_once_at_tables_side_by_side(people):
    sim = series("round-robin", people)
    sim.run(6)
    assert len(sim.founder.room.tables()) == people // 2
    assert {played for _, played, _ in finish(sim)} == {people - 1}
    assert sorted(tables(sim)) == list(combinations([p.name for p in sim.running], 2))


def test_first_to_seats_everyone_and_replays_a_draw():
    results = iter([None, 1, 0, 1])
    sim = series("first-to:2", 3, BOO, winner=lambda charter: next(results))
    assert finish(sim) == [("Ben", 3, 2), ("Ada", 3, 1), ("Cy", 3, 0)]
    assert tables(sim) == [("Ada", "Ben", "Cy")] * 4


def test_a_pair_that_only_ever_draws_does_not_play_for_ever():
    sim = series("round-robin", 2, winner=lambda charter: None)
    assert finish(sim) == [("Ada", 0, 0), ("Ben", 0, 0)] and len(sim.results) == MAX_DRAWS


def test_the_winner_stays_and_the_loser_goes_to_the_back():
    sim = series("winner-stays:4", 3, winner=wins("Cy"))
    assert finish(sim)[0] == ("Cy", 3, 3)
    assert tables(sim) == [("Ada", "Ben"), ("Ada", "Cy"), ("Cy", "Ben"), ("Cy", "Ada")]


def test_bots_fill_places_on_their_opponents_machines_and_never_meet():
    sim = series("round-robin", 2, bots=["Moth", "Newt"], winner=wins("Moth"))
    assert finish(sim) == [("Moth", 2, 2), ("Ada", 3, 2), ("Ben", 3, 1), ("Newt", 2, 0)]
    assert ("Ben", "Newt") in tables(sim) and len(sim.results) == 5


@pytest.mark.parametrize(
    ("winners", "ranks"),
    [
        ("Ada Ada Dot Ben Ben Cy", {"Ada": 1, "Ben": 2, "Cy": 3, "Dot": 4}),
        ("Ada Cy Ada Ben Ben Cy", {"Ada": 1, "Ben": 1, "Cy": 1, "Dot": 4}),
    ],
)
def test_a_tie_goes_to_whoever_won_between_the_tied_and_is_otherwise_shared(winners, ranks):
    beats = dict(zip(combinations(ranks, 2), winners.split(), strict=True))
    sim = series("round-robin", 4, winner=lambda charter: wins(beats[charter.names])(charter))
    finish(sim)
    assert {row.name: row.rank for row in sim.founder.progress.standings} == ranks


@pytest.mark.parametrize("format_", ["round-robin", "first-to:3", "winner-stays:4"])
def test_it_goes_on_with_no_host_and_whoever_has_gone_forfeits(format_):
    sim = series(format_, 3, BOO)
    sim.run(8)
    sim.founder.crash()
    assert ("Ada", 0) in [row[::2] for row in finish(sim)] and not sim.hosts
    assert any("Ada" not in table for table in tables(sim))


def test_a_host_who_loses_and_is_then_cut_off_wins_nothing_by_it():
    sim = series("winner-stays:6", 3, winner=wins("Ben"))
    ada, *others = sim.running
    assert sim.run(60, until=lambda: len(ada.progress.outcomes) == 1)
    sim.split(ada)
    for _ in range(30):
        agree_to_forfeits(sim)
        sim.run(10)
    assert others[0].progress.is_complete and len(ada.progress.outcomes) == 1
    assert waits(ada) == {("Ben", Awaited.TO_COME_BACK), ("Cy", Awaited.TO_COME_BACK)}
    sim.cut.clear()
    assert finish(sim) == [("Ben", 6, 6), ("Ada", 3, 0), ("Cy", 3, 0)]


def test_a_round_robin_that_is_split_in_two_waits_and_finishes_as_one():
    sim = series("round-robin", 4, player_kind=PlayerKind.BOT)
    ada, _, _, dot = sim.running
    sim.run(0.5, until=lambda: len(sim.games) == 2)
    sim.split(ada, dot)
    sim.run(20 * GRACE)
    assert {len(person.progress.outcomes) for person in sim.running} == {1}
    sim.cut.clear()
    assert {played for _, played, _ in finish(sim)} == {3} and len(sim.results) == 6


def test_with_two_machines_it_waits_and_is_never_complete():
    sim = series("first-to:3", 2)
    ada, ben = sim.running
    ben.crash()
    sim.run(10 * GRACE)
    assert waits(ada) == {("Ben", Awaited.TO_COME_BACK)} and not ada.room.series.forfeits
    ada.leave(for_tonight=True)
    sim.run(1)
    assert not ada.open().progress.withdrawn, "going to bed would reward a staller"
    ben.open()
    sim.run(10)
    assert waits(ben) == {("Ada", Awaited.TO_TAKE_IT_UP)} and ada.room.series.aside


def test_leaving_while_the_other_is_still_looking_at_the_result_withdraws():
    sim = series("first-to:3", 2)
    ada, ben = sim.running
    assert sim.run(60, until=lambda: sim.results)
    ada.act(lambda room: room.set_ready(False))
    sim.run(5)
    ben.leave(for_tonight=True)
    assert finish(sim)[0] == ("Ada", 3, 3)


def test_a_program_stays_in_a_stalled_series_only_so_long(monkeypatch):
    monkeypatch.setattr(participation, "PROGRAMS_PATIENCE", 200)
    sim = series("first-to:3", 2, player_kind=PlayerKind.BOT)
    ada, ben = sim.running
    ben.crash()
    assert not sim.run(180, until=lambda: not ada.room.series.playing)
    assert sim.run(60, until=lambda: ada.room.series.aside) and not ada.progress.is_complete


def test_door_guests_count_as_their_hosts_machine_and_withdraw_with_it():
    sim = series("round-robin", 2, door_guests=2)
    ada, ben, *guests = sim.running
    sim.split(ben)
    sim.run(10 * GRACE)
    assert not any(person.room.series.forfeits for person in sim.running)
    ada.save()
    for each in (ada, *guests):
        each.crash()
    sim.cut.clear()
    ada.open()
    finish(sim)
    assert ben.progress.withdrawn == {2, 3}


def test_a_forfeit_needs_the_grace_time_and_each_signers_word_and_costs_one_game():
    sim = series("first-to:3", 3, BOO, winner=wins("Cy"))
    ada, ben, cy = sim.running
    cy.save(), cy.crash()
    assert not sim.run(GRACE - 2, until=lambda: ada.room.series.forfeits)
    sim.run(5 * GRACE)
    ada.act(lambda room: room.series.agree_to_forfeits())
    sim.run(30)
    assert not sim.games
    ben.act(lambda room: room.series.agree_to_forfeits())
    sim.run(5 * GRACE)
    cy.open()
    assert finish(sim, agreeing=False) == [("Cy", 4, 3), ("Ada", 4, 1), ("Ben", 4, 0)]
    assert tables(sim) == [("Ada", "Ben"), *[("Ada", "Ben", "Cy")] * 3]
    assert ada.notes[-1:] == cy.notes == ["Cy forfeited a game."]


def test_time_without_a_majority_counts_against_nobody():
    sim = series("first-to:3", 3, BOO)
    ada, ben, cy = sim.running
    sim.split(ada), sim.split(ben)
    sim.run(10 * GRACE)
    sim.cut.remove(frozenset((ada, ben)))
    assert not sim.run(GRACE - 1, until=lambda: ada.room.series.forfeits)
    assert sim.run(10, until=lambda: ada.room.series.forfeits) and not cy.room.series.forfeits


def test_the_pairings_that_can_be_played_come_before_any_forfeit():
    sim = series("round-robin", 4)
    sim.game_time = lambda: 3 * GRACE
    ada, *_, dot = sim.running
    dot.crash()
    assert sim.run(1_000, until=lambda: ada.room.series.forfeits)
    assert len(sim.results) == 3


def test_a_forfeit_that_cannot_be_saved_is_not_sent():
    sim = series("first-to:1", 3, BOO)
    ada, ben, cy = sim.running
    cy.crash()
    ada.disk_is_full = True
    sim.run(2 * GRACE)
    agree_to_forfeits(sim)
    assert not sim.run(30, until=lambda: ben.progress.rests_on_forfeits)
    ada.disk_is_full = False
    assert sim.run(2, until=lambda: ben.progress.rests_on_forfeits)


def test_a_pair_who_cannot_reach_each_other_have_their_game_left_out():
    sim = series("round-robin", 3)
    _, ben, cy = sim.running
    sim.cut.add(frozenset((ben, cy)))
    sim.run(LEAST_WAIT_FOR_A_START - 5)
    assert waits(ben) == {("Ben", Awaited.TO_START), ("Cy", Awaited.TO_START)}
    assert finish(sim) == [("Ada", 2, 2), ("Ben", 1, 0), ("Cy", 1, 0)]


def test_one_ready_covers_the_series_even_after_a_crash():
    sim = series("first-to:3", 2)
    _, ben = sim.running
    assert sim.run(60, until=lambda: sim.results)
    sim.run(3)
    ben.crash(), ben.open()
    assert finish(sim, agreeing=False)[0] == ("Ada", 3, 3)


def test_nobody_waits_for_someone_who_has_left_for_tonight():
    sim = series("round-robin", 3)
    sim.running[2].leave(for_tonight=True)
    sim.run(1)
    assert sim.run(GRACE, until=lambda: sim.founder.progress.is_complete)
    assert finish(sim) == [("Ada", 2, 2), ("Ben", 2, 1), ("Cy", 2, 0)]


def test_a_series_that_is_put_aside_holds_up_no_game_and_can_be_taken_up_again():
    sim = series("first-to:2", 2)
    ada, ben = sim.running
    assert sim.run(60, until=lambda: sim.results)
    for person in (ada, ben):
        person.act(lambda room: room.series.set_aside())
    first = ada.room.series.aside
    sim.run(3)
    ben.act(lambda room: room.set_ready(True))
    sim.run(1)
    ada.act(lambda room: room.as_host.start(sim.now))
    sim.run(1)
    assert finish(sim)[0] == ("Ada", 2, 2) and ada.progress.series != first
    for person in (ada, ben):
        person.act(lambda room: room.series.enter(room.series.aside))
    assert finish(sim)[0] == ("Ada", 2, 2) and len(sim.results) == 4


def test_it_ends_early_only_if_all_who_remain_agree():
    sim = series("first-to:9", 3, BOO)
    ada, ben, cy = sim.running
    assert sim.run(60, until=lambda: sim.results)
    for person in (ada, ben):
        person.act(lambda room: room.series.agree(ENDING))
    sim.run(60)
    assert cy.room.series.question == ENDING and len(sim.results) == 1, "it waits for an answer"
    cy.act(lambda room: room.set_ready(True))
    assert sim.run(30, until=lambda: len(sim.results) == 2)
    for person in (ada, ben, cy):
        person.act(lambda room: room.series.agree(ENDING))
    sim.run(60)
    assert {(p.room.series.part, p.progress.is_complete) for p in sim.running} == {
        (SeriesPart.NONE, False)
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
    sim = series(format_, 3, BOO, winner=wins("Dot"))
    entrants = sim.running
    sim.run(6)
    dot = sim.join()
    sim.run(3)
    dot.act(lambda room: room.set_ready(True))
    sim.run(60)
    assert len(sim.results) == 1 and {p.room.series.question for p in entrants} == {dot.key}
    for person in entrants:
        person.act(lambda room: room.series.agree(dot.key))
    sim.run(1)
    assert sorted(finish(sim)) == sorted(standings)


def test_nobody_is_forfeited_while_all_are_deciding_about_a_late_friend():
    sim = series("first-to:2", 3, BOO)
    dot = sim.join()
    sim.run(2)
    dot.act(lambda room: room.set_ready(True))
    sim.run(5 * GRACE)
    assert not (sim.games or any(person.room.series.forfeits for person in sim.running))


def test_one_no_keeps_a_late_friend_out_and_the_series_moving():
    sim = series("first-to:2", 2, BOO)
    ada, ben = sim.running
    sim.run(6)
    cy = sim.join()
    sim.run(3)
    cy.act(lambda room: room.set_ready(True))
    sim.run(20)
    ada.act(lambda room: room.series.agree(cy.key))
    ben.act(lambda room: room.set_ready(True))
    assert len(finish(sim)) == 2


def test_ready_ends_with_the_series():
    sim = series("first-to:1", 2)
    finish(sim)
    sim.run(5)
    sim.founder.act(lambda room: room.as_host.start(sim.now))
    sim.run(60)
    assert len(sim.games) == 1


def test_a_program_that_joins_a_series_late_is_not_seated():
    sim = series("first-to:2", 2, BOO)
    sim.join(PlayerKind.BOT)
    sim.run(2)
    assert len(finish(sim)) == 2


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
