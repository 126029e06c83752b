"""Entrants and hosts who lie about a series, stall it or flood it."""

from dataclasses import replace

import pytest

from netcore.room.consent import PlayerKind
from netcore.room.delays import Awaited
from netcore.room.limits import MAX_SERIES_KNOWN
from netcore.room.log_summary import LogStage
from netcore.room.participation import ENDING
from netcore.room.plan import Format, Plan
from netcore.room.series import Change, Entrant, FixtureOutcome, Forfeit, Series
from netcore.room.statements import StatementKind
from netcore.table.charter import SeriesGame
from tests.room.test_room import get_ready
from tests.support.room_sim import BOO, DUEL, RoomSim
from tests.support.series_sim import agree_to_forfeits, finish, series, tables, waits, wins


def played(sim, count):
    assert sim.run(200, until=lambda: len(sim.results) == count)
    sim.run(2.5)


def test_a_host_has_no_tally_to_falsify():
    sim = series("first-to:2", 2, winner=wins("Ben"))
    ada, ben = sim.running
    played(sim, 1)
    won = replace(ada.progress.series, earlier=(FixtureOutcome((0, 1), 0),) * 2)
    ada.room.as_host.agenda = replace(ada.room.as_host.agenda, series=won)
    ada.send(ben.key, ["series", won.wire(), []])
    assert finish(sim) == [("Ben", 2, 2), ("Ada", 2, 0)]


@pytest.mark.parametrize(
    "trick",
    [
        lambda true: true,
        lambda true: replace(true, earlier=(FixtureOutcome((0, 1), 0),)),
        lambda true: replace(true, plan=replace(true.plan, terms=replace(DUEL, grace=1))),
        lambda true: replace(
            true, entrants=(*true.entrants, Entrant("Kid", bytes(32), "", bytes(32)))
        ),
        lambda true: replace(
            true,
            entrants=(true.entrants[0], replace(true.entrants[1], machine=true.entrants[0].key)),
        ),
    ],
    ids=["no trick", "a head start", "other terms", "a stranger", "us on its machine"],
)
def test_nobody_enters_a_series_that_is_not_as_agreed(trick):
    sim = RoomSim(plan=Plan(DUEL, Format.parse("round-robin")))
    ada, ben = sim.gather(2)
    get_ready(sim, ben)
    entrants = tuple(ada.room.gossip.entrant(each.key, each.name) for each in (ada, ben))
    true = Series(ada.room.agenda.plan, entrants, bytes(16))
    ada.room.as_host.agenda = replace(ada.room.as_host.agenda, series=trick(true))
    assert sim.run(5, until=lambda: ben.room.series.playing is not None) == (trick(true) == true)


def test_a_series_with_made_up_wins_is_shown_to_nobody():
    sim = series("first-to:2", 2)
    ada, ben = sim.running
    ben.act(lambda room: room.series.set_aside())
    won = replace(
        ada.progress.series, earlier=(FixtureOutcome((0, 1), 0),), nonce=ada.progress.series.id
    )
    ada.room.gossip.series.keep(won)
    ada.act(lambda room: room.series.enter(won))
    cy = sim.join()
    sim.run(3)
    assert all(won.id in each.room.gossip.series.records for each in (ben, cy))
    assert not (ben.room.series.shown or cy.room.series.shown or ben.room.series.enter(won))


def test_a_loser_who_is_never_ready_forfeits_to_a_majority():
    sim = series("first-to:2", 3, BOO)
    played(sim, 1)
    sim.running[2].act(lambda room: room.set_ready(False))
    sim.run(2)
    assert waits(sim.founder) == {("Cy", Awaited.TO_BE_READY)}
    assert finish(sim)[0] == ("Ada", 2, 2)


def test_being_ready_for_a_moment_or_dropping_out_again_and_again_buys_no_time():
    sim = series("first-to:1", 3, BOO)
    ada, _, cy = sim.running
    for _ in range(12):
        cy.act(lambda room: room.set_ready(False))
        cy.crash(), sim.run(3), cy.open().act(lambda room: room.set_ready(False))
        sim.run(10)
        cy.act(lambda room: room.set_ready(True))
        sim.run(1)
    cy.act(lambda room: room.set_ready(False))
    assert sim.run(1, until=lambda: ada.room.series.forfeits) and not sim.games


def test_one_who_is_ready_and_never_signs_wins_nothing_by_it():
    sim = series("round-robin", 3, winner=wins("Cy"))
    sim.running[2].room.consent._has_counted_down = lambda *_: False
    sim.running[2].room.consent.counting = None
    assert finish(sim) == [("Ada", 1, 1), ("Cy", 0, 0), ("Ben", 1, 0)]


@pytest.mark.parametrize("format_", ["first-to:2", "round-robin"])
def test_one_who_never_signs_does_not_win_when_the_other_goes_to_bed(format_):
    sim = series(format_, 2)
    ada, ben = sim.running
    ben.room.consent._has_counted_down, ben.room.consent.counting = lambda *_: False, None
    sim.run(40)
    ada.leave(for_tonight=True)
    sim.run(5)
    assert not ben.progress.outcomes


def test_a_host_who_is_behind_can_only_give_the_series_up():
    sim = series("first-to:3", 2, winner=wins("Ben"))
    ada, ben = sim.running
    played(sim, 2)
    ada.act(lambda room: room.series.agree(ENDING))
    sim.run(100)
    assert ben.room.series.playing
    ada.act(lambda room: room.series.withdraw())
    assert finish(sim) == [("Ben", 3, 3), ("Ada", 3, 0)]


def test_an_offer_to_end_cannot_be_taken_up_once_the_standings_have_changed():
    sim = series("first-to:4", 2)
    ada, ben = sim.running
    played(sim, 1)
    ada.act(lambda room: room.series.agree(ENDING))
    sim.run(2)
    then = ada.progress.hash
    ben.act(lambda room: room.set_ready(True))
    played(sim, 2)
    ben.sign_in_series(StatementKind.CHANGE, Change(then, None).wire())
    assert finish(sim)[0] == ("Ada", 4, 4)


@pytest.mark.parametrize(("signers", "stands"), [(2, False), (3, True)])
def test_half_of_the_machines_cannot_forfeit_anyone(signers, stands):
    sim = series("first-to:1", 4, BOO)
    for person in sim.running[:signers]:
        person.sign_in_series(StatementKind.FORFEIT, Forfeit(1, (), (3,)).wire())
    sim.run(1)
    assert {person.progress.rests_on_forfeits for person in sim.running} == {stands}


def test_nobody_can_withdraw_another_or_sign_from_outside():
    sim = series("first-to:2", 2, BOO)
    ada, ben = sim.running
    cy = sim.join()
    sim.run(2)
    for cheat, kind, said in (
        (ben, StatementKind.WITHDRAWAL, 0),
        (cy, StatementKind.FORFEIT, [1, [], [0]]),
    ):
        statement = cheat.room.gossip.sign(kind, [ada.progress.series.id, said])
        cheat.send(ada.key, ["series", ada.progress.series.wire(), [statement.wire()]])
    sim.run(0.5)
    assert sim.dropped == [(ada, ben), (ada, cy)] and not ada.progress.rests_on_forfeits


@pytest.mark.parametrize("format_", ["first-to:2", "winner-stays:2", "round-robin"])
def test_a_game_that_two_play_out_of_turn_counts_for_nothing(format_):
    sim = series(format_, 3, BOO, winner=wins("Ada"))
    ada, ben, cy = sim.running
    ada.act(lambda room: room.set_ready(False))
    sim.run(30)
    before = ada.standings
    for number in (1, 2, 3):
        if (format_, number) != ("round-robin", 1):  # which really is theirs
            sim.play_privately((ben, cy), SeriesGame(ada.progress.series.id, number))
    sim.run(3)
    assert ada.scoreboard.games >= 3 and ada.standings == before


def test_a_late_log_overrides_a_forfeit_in_the_wins_and_changes_no_pairing():
    sim = series("winner-stays:3", 3, winner=wins("Ben"))
    ada, ben, cy = sim.running
    ada.crash()
    assert finish(sim)[0] == ("Ben", 3, 3) and tables(sim) == [("Ben", "Cy")]
    ada.open()
    sim.run(10)
    sim.play_privately((ada, ben), SeriesGame(ada.progress.series.id, 1))
    sim.run(3)
    assert cy.standings == ada.standings == [("Ben", 3, 2), ("Ada", 2, 1), ("Cy", 1, 0)]


def test_two_results_under_one_number_are_disputed_and_count_for_nobody():
    sim = series("round-robin", 3)
    ada, ben, cy = sim.running
    finish(sim)
    sim.play_privately((ben, cy), SeriesGame(ada.progress.series.id, 1), winner=1)
    sim.run(3)
    assert ada.progress.disputed == 1 and ada.standings[1:] == [("Ben", 1, 0), ("Cy", 1, 0)]


def test_a_cheat_who_spoils_a_game_is_left_out_of_its_replay():
    sim = series("first-to:1", 3, BOO)
    sim.spoil = lambda log: replace(log, stage=LogStage.STOPPED, winner=None, cheats=frozenset({2}))
    assert sim.run(30, until=lambda: sim.results)
    sim.spoil = lambda log: log
    assert finish(sim, agreeing=False)[0] == ("Ada", 1, 1) and tables(sim)[1] == ("Ada", "Ben")


def test_a_flood_of_statements_is_a_withdrawal_for_everyone_alike(monkeypatch):
    monkeypatch.setattr("netcore.room.series.MAX_SERIES_STATEMENTS", 10)
    sim = series("round-robin", 3)
    ada, ben, cy = sim.running
    definition = ada.progress.series
    for victim, first in ((ada, 100), (ben, 200)):
        flood = ([definition.id, Forfeit(n, (), (0,)).wire()] for n in range(first, first + 30))
        signed = [cy.room.gossip.sign(StatementKind.FORFEIT, said).wire() for said in flood]
        cy.send(victim.key, ["series", definition.wire(), signed])
    assert finish(sim) == [("Ada", 2, 2), ("Ben", 2, 1), ("Cy", 2, 0)]
    assert len(ada.room.gossip.series.records[definition.id].statements) == 10


def test_a_flood_of_series_is_not_passed_on_and_pushes_out_no_true_one():
    sim = series("first-to:2", 2, BOO)
    ada, ben = sim.running
    eve = sim.join()
    sim.run(2)
    for nonce in range(5 * MAX_SERIES_KNOWN):
        made_up = replace(ada.progress.series, nonce=nonce.to_bytes(16))
        eve.send(ada.key, ["series", made_up.wire(), []])
    assert finish(sim)[0] == ("Ada", 2, 2)
    known = [len(person.room.gossip.series.records) for person in (ada, ben)]
    assert known == [MAX_SERIES_KNOWN + 1, 1]


def test_a_program_never_agrees_to_end_a_series():
    sim = series("first-to:2", 2, player_kind=PlayerKind.BOT)
    ada, ben = sim.running
    played(sim, 1)
    ada.sign_in_series(StatementKind.CHANGE, Change(ada.progress.hash, None).wire())
    agree_to_forfeits(sim)
    assert finish(sim)[0] == ("Ada", 2, 2) and not ben.progress.agreed
