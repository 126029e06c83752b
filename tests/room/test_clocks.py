"""Members whose clocks are wrong."""

import pytest

from netcore.client.room_scene import TONIGHT
from tests.room.test_room import play_one
from tests.support.town import Town

DAY = 86_400


def games_tonight(person):
    return person.room.board(person.wall_clock() - TONIGHT).games


def days_pass(town, days):
    for person in town.people.values():
        person.clock_is_off_by += days * DAY


@pytest.mark.parametrize("days", [-400, -1, 1, 400])
def test_the_hosts_clock_moves_no_game_into_or_out_of_tonight(days):
    town = Town()
    town.choose_winner = lambda charter: 0
    ada, ben, onlooker = town.gather(3)
    ada.clock_is_off_by, ben.clock_is_off_by = days * DAY, -2 * days * DAY
    play_one(town, ben)
    days_pass(town, 0.6)
    play_one(town, ben)
    town.run(60)
    onlooker.save()
    onlooker.crash()
    latecomer = town.join()
    town.run(10)
    everyone = [ada, ben, onlooker.open(), latecomer]
    assert [(each.board.games, games_tonight(each)) for each in everyone] == [(2, 1)] * 4


def test_a_member_whose_clock_was_put_back_passes_no_old_game_off_as_tonights():
    town = Town()
    town.choose_winner = lambda charter: 0
    town.gather(2)
    play_one(town, town.running[1])
    town.run(60)
    days_pass(town, -7)
    latecomer = town.join()
    town.run(10)
    assert (latecomer.board.games, games_tonight(latecomer)) == (1, 0)


def test_a_row_has_the_name_of_its_latest_game_whatever_the_hosts_clock_said():
    town = Town()
    town.choose_winner = lambda charter: 0
    ada, ben = town.gather(2)
    ada.clock_is_off_by = 400 * DAY
    play_one(town, ben)
    ada.clock_is_off_by, ben.room.name = 0, "Benny"
    play_one(town, ben)
    assert set(ben.rows) == {"Ada", "Benny"}
