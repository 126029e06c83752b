"""Members whose clocks are wrong."""

import pytest

from netcore.client.room_view import TONIGHT
from tests.room.test_room import play_one
from tests.support.room_sim import RoomSim

DAY = 86_400


def games_tonight(person):
    return person.room.scoreboard(person.wall_clock() - TONIGHT).games


def days_pass(sim, days):
    for person in sim.people.values():
        person.clock_is_off_by += days * DAY


@pytest.mark.parametrize("days", [-400, -1, 1, 400])
def test_the_hosts_clock_moves_no_game_into_or_out_of_tonight(days):
    sim = RoomSim()
    sim.choose_winner = lambda charter: 0
    ada, ben, onlooker = sim.gather(3)
    ada.clock_is_off_by, ben.clock_is_off_by = days * DAY, -2 * days * DAY
    play_one(sim, ben)
    days_pass(sim, 0.6)
    play_one(sim, ben)
    sim.run(60)
    onlooker.save()
    onlooker.crash()
    latecomer = sim.join()
    sim.run(10)
    everyone = [ada, ben, onlooker.open(), latecomer]
    assert [(each.scoreboard.games, games_tonight(each)) for each in everyone] == [(2, 1)] * 4


def test_a_member_whose_clock_was_put_back_passes_no_old_game_off_as_tonights():
    sim = RoomSim()
    sim.choose_winner = lambda charter: 0
    sim.gather(2)
    play_one(sim, sim.running[1])
    sim.run(60)
    days_pass(sim, -7)
    latecomer = sim.join()
    sim.run(10)
    assert (latecomer.scoreboard.games, games_tonight(latecomer)) == (1, 0)


def test_a_row_has_the_name_of_its_latest_game_whatever_the_hosts_clock_said():
    sim = RoomSim()
    sim.choose_winner = lambda charter: 0
    ada, ben = sim.gather(2)
    ada.clock_is_off_by = 400 * DAY
    play_one(sim, ben)
    ada.clock_is_off_by, ben.room.name = 0, "Benny"
    play_one(sim, ben)
    assert set(ben.rows) == {"Ada", "Benny"}
