"""Removal in version 1 of Monster Boo's rules, which deals again."""

from functools import partial

import pytest

from netcore.games.boo import Phase
from netcore.games.boo.version1 import MonsterBooVersion1
from tests.games import tables
from tests.games.test_boo import BOO, MOTH, NEWT, PASS, WISP, heads

BooTable = partial(tables.BooTable, rules=MonsterBooVersion1)

STEPS_OF_A_BOO = (
    lambda table: table.play("Pink Blob"),
    lambda table: table.shout(1),
    lambda table: table.do("gift", "Red Troll"),
)


@pytest.mark.parametrize("steps", range(len(STEPS_OF_A_BOO) + 1))
def test_a_removal_goes_back_to_the_start_of_the_turn(steps):
    table = BooTable(MOTH, NEWT, WISP, left_pile="Grey Bat, Pink Worm", side="colour", plays=9)
    for step in STEPS_OF_A_BOO[:steps]:
        step(table)
    table.remove([2])
    table.settle()
    game = table.game
    assert heads(game) == ["Red Bat", "Gold Ghost", "Teal Worm"]
    assert [len(pile.cards) for pile in game.piles] == [2, 0, 0]
    assert (game.standing(), len(game.aside), game.plays) == ((7, 7, 0), 35, 9)
    assert (game.side, table.asked) == ("colour", ("play", 0))


def test_the_turn_of_a_removed_player_passes_left_even_during_a_redeal():
    table = BooTable(MOTH, NEWT, WISP, "Fairy", "Fairy")
    table.remove([0, 1])
    table.step()
    table.remove([2])
    table.settle()
    assert (table.asked, table.game.standing()) == (("play", 3), (0, 0, 0, 1, 1))


@pytest.mark.parametrize(
    ("gone", "said", "winner"),
    [
        ([2], {1: PASS}, 0),
        ([1, 2], {}, 0),
        ([0], {1: PASS, 2: PASS}, 0),
        ([0, 2], {1: BOO}, 1),
        ([0, 1, 2], {}, None),  # or walking out with one's bots would win any game
    ],
)
def test_a_removed_seat_counts_as_passing_on_a_last_card(gone, said, winner):
    table = BooTable("Red Blob", NEWT, WISP)
    table.play("Red Blob")
    table.remove(gone, said)
    assert table.game.outcome.winner == winner


@pytest.mark.parametrize("said", [{1: BOO}, {}])
def test_a_last_card_that_a_remaining_seat_has_not_passed_is_undone(said):
    table = BooTable("Red Blob", NEWT, WISP)
    table.play("Red Blob")
    table.remove([2], said)
    table.settle()
    assert (table.game.phase, table.game.standing()) == (Phase.PLAY, (1, 7, 0))
