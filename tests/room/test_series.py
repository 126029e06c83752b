"""Series, as the host runs them."""

from dataclasses import replace
from itertools import combinations

import pytest

from netcore.errors import Problem
from netcore.room.agenda import Bot, Plan
from netcore.room.consent import Habit
from netcore.room.series import MAX_REPLAYS, End, Format
from netcore.room.umpire import APART_AFTER, Umpire
from tests.support.town import BOO, DUEL, Town


def series(format_, people, terms=DUEL, bots=(), winner=lambda charter: 0):
    plan = Plan(terms, Format.parse(format_), bots=tuple(Bot(name, "easy") for name in bots))
    town = Town(plan=plan)
    town.choose_winner, town.game_time = winner, lambda: 10
    for person in town.gather(people):
        person.act(lambda room: room.set_ready(True))
    town.run(1)
    town.founder.act(lambda room: room.chair.start(town.now))
    town.run(1)
    return town


def finish(town):
    """Gives the standings, which everyone has."""
    assert town.run(3_000, until=lambda: all(p.room.agenda.series.is_over for p in town.running))
    (ended,) = {person.room.agenda.series for person in town.running}
    assert ended.is_complete and set(town.signatures.values()) == {1}
    return [(row.name, row.played, row.won) for row in ended.standings()]


def tables(town):
    return [tuple(seat.name for seat in log.seats) for log in town.results.values()]


def wins(name):
    return lambda charter: charter.names.index(name) if name in charter.names else 0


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
    assert finish(town) == [("Ada", 0, 0), ("Ben", 0, 0)] and len(town.results) == MAX_REPLAYS + 1


def test_the_winner_stays_and_the_loser_goes_to_the_back():
    town = series("winner-stays:4", 3, winner=wins("Cy"))
    assert finish(town)[0] == ("Cy", 3, 3)
    assert tables(town) == [("Ada", "Ben"), ("Ada", "Cy"), ("Cy", "Ben"), ("Cy", "Ada")]


def test_bots_fill_places_on_their_opponents_machines_and_never_meet():
    town = series("round-robin", 2, bots=["Moth", "Newt"], winner=wins("Moth"))
    assert finish(town) == [("Moth", 2, 2), ("Ada", 3, 2), ("Ben", 3, 1), ("Newt", 2, 0)]
    assert ("Ben", "Newt") in tables(town) and len(town.results) == 5


@pytest.mark.parametrize("format_", ["round-robin", "first-to:3", "winner-stays:4"])
def test_it_goes_on_under_a_new_host_and_whoever_has_gone_forfeits(format_):
    town = series(format_, 3, BOO)
    town.run(8)
    ada, ben, _ = town.running
    ada.crash()
    assert town.run(30, until=lambda: ben.room.can_take_over)
    ben.act(lambda room: room.take_over())
    rows = finish(town)
    assert rows[-1][::2] == ("Ada", 0) and any("Ada" not in table for table in tables(town))


def test_the_last_one_left_wins_by_forfeit():
    town = series("first-to:3", 2)
    town.running[1].crash()
    assert town.run(60, until=lambda: town.founder.room.agenda.series.is_over)
    assert town.founder.room.agenda.series.standings()[0].won == 3 and not town.results


def test_only_an_unbroken_time_apart_leaves_a_game_out():
    chair = series("round-robin", 3).founder.room.chair
    notes, running = [], replace(chair.agenda.series, bouts=())
    umpire, (fixture, *_) = Umpire(None, notes.append), running.due()
    for now, apart in ((0, [fixture]), (1, []), (100, [fixture]), (99 + APART_AFTER, [fixture])):
        assert umpire.apart(running, apart, now) == running
    (bout,) = umpire.apart(running, [fixture], 100 + APART_AFTER).bouts
    assert bout.end is End.VOID and "cannot reach each other" in notes[0]


def test_ready_ends_with_the_series():
    town = series("first-to:1", 2)
    finish(town)
    town.run(5)
    town.founder.act(lambda room: room.chair.start(town.now))
    town.run(60)
    assert len(town.games) == 1


def test_a_program_that_joins_a_series_late_is_not_seated():
    town = series("first-to:2", 2, BOO)
    town.join(Habit.BOT)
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
