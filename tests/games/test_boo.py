"""Each rule of Monster Boo. The piles are headed by Red Bat, Gold Ghost and Teal Worm."""

from random import Random

import pytest

from netcore.games.base import IllegalMove, Outcome
from netcore.games.boo import MonsterBoo
from netcore.games.boo.cards import DECK, NAMES
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.games.needs import Coin, Facing, Manner, Move
from netcore.phrases import phrase
from tests.games.tables import BooTable
from tests.support.removing_dealer import RemovingDealer

MOTH = "Blue Bat, Red Blob, Pink Blob, Grey Blob, Fairy / Lime Spike, Blue Spike"
NEWT = "Red Troll, Gold Troll, Lime Troll, Teal Troll, Blue Troll / Pink Troll, Grey Troll"
WISP = "Red Squid, Gold Squid"
PASS, BOO = Move("pass"), Move("boo")


class Stacked(RemovingDealer):
    """No shuffling, and a coin that gives the first three Monsters and seat 1."""

    def mix(self, faces, first):
        return faces

    def toss(self, sizes):
        return (0, 0, 0, 1)


def dealt(seats):
    dealer = Stacked(MonsterBoo(seats, {}), Random(0))
    dealer.settle()
    return dealer


def heads(game):
    return [NAMES[pile.monster] for pile in game.piles]


def test_the_deck_is_49_different_monsters_and_5_fairies():
    names = [NAMES[face] for face in DECK]
    assert (len(names), len(set(names)), names.count("Fairy")) == (54, 50, 5)


def test_the_coin_picks_three_different_monsters_and_the_starter():
    assert MonsterBoo(4, {}).need == Coin((49, 48, 47, 4))
    game = dealt(4).game
    assert heads(game) == ["Red Ghost", "Gold Ghost", "Lime Ghost"]
    assert (game.side, game.need.seats) == ("shape", (1,))


@pytest.mark.parametrize(
    ("counts", "aside"),
    [
        ((13, 13), 25),
        ((17, 17, 17), 0),
        ((12, 13, 13, 13), 0),
        ((10, 11, 10, 10, 10), 0),
        ((8, 9, 9, 9, 8, 8), 0),
    ],
)
def test_cards_are_dealt_evenly_from_the_starter(counts, aside):
    game = dealt(len(counts)).game
    assert (game.standing(), len(game.aside)) == (counts, aside)
    assert {len(hand) for hand in game.hands} == {5}


def test_cards_are_dealt_one_by_one_and_only_the_hand_is_seen():
    dealer = dealt(3)
    seen = [NAMES[face] for card, face in dealer.view(1).faces.items() if card >= len(DECK)]
    assert seen == ["Teal Ghost", "Grey Ghost", "Lime Bat", "Pink Bat", "Gold Blob"]


def test_a_turn_offers_one_sealed_card_on_each_pile_and_no_pass():
    offers = BooTable(MOTH, NEWT).game.need.offers
    assert [(o.action, o.target, o.pick.count, o.pick.facing) for o in offers] == [
        ("play", pile, 1, Facing.SEALED) for pile in (0, 1, 2)
    ]


def test_a_player_draws_before_the_window_and_the_turn_goes_left():
    table = BooTable(MOTH, NEWT, WISP)
    table.play("Red Blob")
    assert table.hand(0) == "Blue Bat, Fairy, Grey Blob, Lime Spike, Pink Blob"
    assert table.asked == ("boo", 1, 2)
    assert (table.game.need.manner, table.game.need.offers[0].action) == (Manner.RACE, "pass")
    table.shout()
    assert table.asked == ("play", 1)
    assert table.text(table.game.piles[0].cards) == "Red Blob"


@pytest.mark.parametrize(
    ("side", "card", "honest"),
    [
        ("shape", "Blue Bat", True),
        ("shape", "Red Blob", False),
        ("colour", "Blue Bat", False),
        ("colour", "Red Blob", True),
        ("shape", "Fairy", True),
        ("colour", "Fairy", True),
    ],
)
def test_what_makes_a_claim_true(side, card, honest):
    table = BooTable(MOTH, NEWT, side=side)
    table.play(card)
    table.shout(1)
    assert table.asked == (("head", 0) if honest else ("gift", 1))


def test_of_several_shouts_the_nearest_clockwise_counts():
    table = BooTable(MOTH, NEWT, WISP)
    table.play("Blue Bat")
    table.shout()
    table.play("Red Troll")
    table.shout(0, 2)
    assert table.asked == ("gift", 2)
    assert "Wisp shouts BOO! at Newt. Yours loses the tie." in table.told(0)


def test_a_liar_takes_the_pile_in_order_and_then_the_gift():
    table = BooTable(MOTH, NEWT, WISP, left_pile="Grey Bat, Pink Worm")
    table.play("Red Blob")
    table.shout(1)
    table.do("gift", "Gold Troll")
    assert table.reserve(0) == "Blue Spike, Red Bat, Grey Bat, Pink Worm, Red Blob, Gold Troll"
    assert table.sees(0, table.game.reserves[0]) == [False, True, False, False, True, False]
    assert table.hand(1) == "Blue Troll, Lime Troll, Red Troll, Teal Troll"  # no draw yet
    table.do("head", "Red Troll")
    assert table.hand(1) == "Blue Troll, Grey Troll, Lime Troll, Pink Troll, Teal Troll"
    assert heads(table.game) == ["Red Troll", "Gold Ghost", "Teal Worm"]
    assert (table.game.side, table.asked) == ("colour", ("play", 2))


def test_a_mistaken_shouter_takes_the_pile_gets_no_gift_and_draws_up():
    table = BooTable(MOTH, NEWT, WISP)
    table.play("Blue Bat")
    table.shout(2)
    assert table.hand(2) == "Gold Squid, Red Squid"
    table.do("head", "Lime Spike")
    assert table.hand(2) == "Blue Bat, Gold Squid, Red Bat, Red Squid"
    assert table.asked == ("play", 1)


def test_the_other_piles_stay():
    table = BooTable(MOTH, NEWT, left_pile="Grey Bat")
    table.play("Fairy", 1)
    table.shout(1)
    table.do("head", "Red Blob")
    assert [table.text(pile.cards) for pile in table.game.piles] == ["Grey Bat", "", ""]


@pytest.mark.parametrize(("action", "cards"), [("head", "Fairy"), ("fairies", "Fairy, Red Blob")])
def test_a_player_with_a_monster_has_to_lay_it(action, cards):
    table = BooTable("Blue Bat, Fairy, Red Blob", NEWT)
    table.play("Blue Bat")
    table.shout(1)
    assert table.choices() == ["Lay Red Blob face up"]
    with pytest.raises(IllegalMove):
        table.do(action, cards)


def test_a_hand_of_only_fairies_is_shown_and_the_old_monster_comes_back():
    table = BooTable("Blue Bat, Fairy, Fairy", NEWT)
    table.play("Blue Bat")
    table.shout(1)
    assert table.choices() == ["Show that you hold only Fairies"]
    table.do("fairies", "Fairy, Fairy")
    assert (table.hand(0), table.sees(1, table.game.hands[0])) == ("Fairy, Fairy", [True, True])
    assert heads(table.game)[0] == "Red Bat"
    assert table.reserve(1) == "Pink Troll, Grey Troll, Blue Bat"


@pytest.mark.parametrize(
    ("flip", "card", "side"),
    [
        ("boo", "Blue Bat", "colour"),
        ("fairy", "Blue Bat", "shape"),
        ("fairy", "Fairy", "colour"),
        ("never", "Fairy", "shape"),
    ],
)
def test_when_the_card_flips(flip, card, side):
    table = BooTable(MOTH, NEWT, flip=flip)
    table.play(card)
    table.shout(1)
    table.do("head", "Red Blob")
    assert table.game.side == side


@pytest.mark.parametrize(("card", "shouters"), [("Red Blob", ()), ("Blue Bat", (1,))])
def test_a_last_card_wins_once_it_is_unchallenged_or_proved_true(card, shouters):
    table = BooTable(card, NEWT)
    table.play(card)
    assert table.game.outcome is None
    table.shout(*shouters)
    assert table.game.outcome == Outcome(0, phrase("no cards left"))


def test_a_last_card_that_is_caught_does_not_win():
    table = BooTable("Red Blob", NEWT)
    table.play("Red Blob")
    table.shout(1)
    table.do("gift", "Red Troll")
    table.do("head", "Gold Troll")
    assert (table.hand(0), table.asked) == ("Red Bat, Red Blob, Red Troll", ("play", 0))


def test_a_last_card_given_away_wins_at_once():
    table = BooTable("Red Blob", "Fairy")
    table.play("Red Blob")
    table.shout(1)
    table.do("gift", "Fairy")
    assert table.game.outcome.winner == 1


def test_a_last_card_laid_face_up_wins_at_once():
    table = BooTable(MOTH, WISP)
    table.play("Red Blob")
    table.shout(1)
    table.do("gift", "Red Squid")
    table.do("head", "Gold Squid")
    assert (table.game.outcome.winner, table.game.need) == (1, None)


def test_the_game_is_a_draw_after_2000_plays():
    table = BooTable(MOTH, NEWT, plays=1998)
    table.play("Red Blob")
    table.shout()
    table.play("Red Troll")
    table.shout()
    assert table.game.outcome == Outcome(None, phrase("a draw after {plays:,} plays", plays=2000))


def test_a_bluff_is_marked_only_for_those_who_know_the_card():
    table = BooTable(MOTH, NEWT)
    table.play("Red Blob")
    table.shout()
    assert table.told(0) == [
        "You lay Red Blob as a Bat: a bluff!",
        "You draw Lime Spike.",
        "You get away with it.",
    ]
    assert table.told(1) == ["Moth lays a card and says it is a Bat."]


def test_the_tally_counts_bluffs_only_where_the_faces_are_known():
    table = BooTable(MOTH, NEWT)
    table.play("Red Blob")
    table.shout()
    table.play("Red Troll")
    table.shout(0)
    for seat, bluffs in ((0, "1"), (1, "?")):
        tally = MonsterBoo.tally(2, table.history, table.view(seat).faces)
        shown = [" ".join(map(str, row)) for row in tally.rows]
        assert shown == [f"1 {bluffs} {bluffs} 0 1 1 0", "1 1 0 1 0 0 3"]


@pytest.mark.parametrize("rules", [MonsterBoo, MonsterBooVersion1])
@pytest.mark.parametrize("steps", range(4))
def test_a_removal_during_set_up_starts_it_again(steps, rules):
    dealer = Stacked(rules(3, {}), Random(0))
    for _ in range(steps):
        dealer.step()
    dealer.remove([1])
    assert dealer.game.need == Coin((49, 48, 47, 2))
    assert (dealer.settle().seats, dealer.game.standing()) == ((2,), (13, 0, 13))


def test_a_sole_remaining_seat_wins():
    table = BooTable(MOTH, NEWT, WISP)
    table.remove([0, 2])
    assert table.told(1) == [
        "Moth is out of the game.",
        "Wisp is out of the game.",
        "You win: last one at the table!",
    ]
