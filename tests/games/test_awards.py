"""Every award is held against the game's own tally, which is worked out another way."""

import re
from collections import Counter

import pytest

from netcore.games.awards import Award, leader, share_out
from netcore.games.boo import MonsterBoo
from netcore.games.needs import Move
from netcore.games.terrible import TerribleMonster
from tests.games.tables import BooTable, random_game
from tui.games.catalog import presenter_for

# The tally's figure that an award names, and whether it has to be the most of anyone's.
FIGURES = {
    "Sharpest ear": (lambda row: row["right"], True),
    "Good ear": (lambda row: row["right"], False),
    "Poker face": (lambda row: row["got_away"], True),
    "Worst liar": (lambda row: row["caught"], True),
    "Jumpiest": (lambda row: row["boos"] - row["right"], True),
    "Pack mule": (lambda row: row["picked_up"], True),
    "Honest soul": (lambda row: row["plays"] * (not row["bluffs"]), False),
    "Clean hands": (lambda row: row["plays"] * (not row["picked_up"]), False),
    "Steady hand": (lambda row: row["plays"], False),
    "Spoilsport": (lambda row: row["counters"], True),
    "Busy hands": (lambda row: row["plays"], False),
}


@pytest.mark.parametrize(
    ("rules", "seats", "options"),
    [(MonsterBoo, 6, {}), (MonsterBoo, 6, {"length": "short"}), (TerribleMonster, 2, {})],
)
def test_everyone_gets_an_award_that_is_true(rules, seats, options):
    given = Counter()
    for seed in range(25):
        dealer = random_game(rules, seats, seed, options)
        tally = rules.tally(seats, dealer.history, dealer.faces)
        rows = [dict(zip(tally.columns, row, strict=True)) for row in tally.rows]
        for row, award in zip(rows, rules.awards(seats, dealer.history, dealer.faces), strict=True):
            title, reason = presenter_for(rules).award_words(award)
            given[title] += 1
            assert len(reason) <= 45
            if title in FIGURES:
                figure, is_a_record = FIGURES[title]
                assert int(re.search(r"\d+", reason)[0]) == figure(row), award
                assert not is_a_record or sum(figure(r) >= figure(row) for r in rows) == 1
    assert len(given) >= 6 and given.keys() & FIGURES.keys()


def in_words(awards):
    return map(presenter_for(MonsterBoo).award_words, awards)


def two_bluffs():
    table = BooTable("Blue Bat, Red Blob, Fairy", "Red Troll, Gold Troll, Fairy")
    for name, pile in (("Blue Bat", 0), ("Red Troll", 0), ("Red Blob", 1)):
        table.play(name, pile)
        table.shout()
    return table


def test_the_boldest_bluff_is_the_one_that_risked_most():
    table = two_bluffs()
    mine, theirs = in_words(MonsterBoo.awards(2, table.history, table.faces))
    assert theirs == ("Boldest bluff", "sold Red Troll as a Bat, risking 3 cards")
    assert mine == ("Smooth talker", "sold Red Blob as a Ghost")


def test_no_record_is_claimed_while_some_cards_stay_closed():
    table = two_bluffs()
    assert "Boldest bluff" not in dict(
        in_words(MonsterBoo.awards(2, table.history, table.view(0).faces))
    )


def test_a_tie_earns_no_superlative_and_awards_are_spread():
    assert not list(leader({0: 2, 1: 2}))
    first, second = Award("first"), Award("second")
    nominations = [(0, first), (1, first), (1, second), (2, first)]
    assert share_out(4, nominations)[:3] == (first, second, first)


def test_a_card_that_was_never_turned_over_earns_nothing():
    table = BooTable("Blue Bat, Fairy", "Red Troll, Fairy", "Gold Troll, Fairy")
    table.play("Blue Bat")
    table.step({1: Move("boo"), 2: Move("pass")})
    table.remove([0])
    titles = dict(in_words(MonsterBoo.awards(3, table.history, table.faces)))
    assert titles.keys().isdisjoint({"Sharpest ear", "Good ear", "Pack mule"})
