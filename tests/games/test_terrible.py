"""Each card and each ruling of Terrible Monster."""

from random import Random

import pytest

from netcore.games.base import IllegalMove
from netcore.games.needs import Coin, Lacks, Manner, Move
from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.state import Refusal
from tests.games.tables import DuelTable
from tests.support.removing_dealer import RemovingDealer
from tui.games.terrible.words import danger

ROCK, PAPER, SCISSORS = (Move("throw", throw) for throw in range(3))
TERRIBLE, CUTE, WALL = "Terrible Monster", "Cute Beast", "Mirror Wall"


def dealt():
    dealer = RemovingDealer(TerribleMonster(2, {}), Random(1))
    dealer.settle()
    return dealer


# Set-up and turns


def test_set_up():
    game = dealt().game
    assert [len(cards) for cards in (*game.hands, game.deck)] == [5, 5, 6]
    assert (game.life, game.chips, game.stock) == ([4, 4], [2, 2], 2)
    assert (game.need.seats, game.need.manner) == ((0, 1), Manner.SECRET)


@pytest.mark.parametrize(
    ("winning", "losing"), [(ROCK, SCISSORS), (PAPER, ROCK), (SCISSORS, PAPER)]
)
@pytest.mark.parametrize("seat", [0, 1])
def test_the_winner_of_the_throw_starts_with_one_play_and_no_draw(winning, losing, seat):
    dealer = dealt()
    dealer.step({seat: winning, 1 - seat: losing})
    assert dealer.settle().seats == (seat,)
    assert (dealer.game.plays_left, len(dealer.game.hands[seat])) == (1, 5)
    dealer.step({seat: Move("end")})
    dealer.settle()
    assert (dealer.game.plays_left, len(dealer.game.hands[1 - seat])) == (2, 6)


def test_the_coin_decides_after_ten_ties():
    dealer = dealt()
    for _ in range(10):
        dealer.step({0: ROCK, 1: ROCK})
    assert dealer.game.need == Coin((2,))
    dealer.toss = lambda sizes: (1,)
    assert dealer.settle().seats == (1,)


def test_a_turn_ends_after_two_plays():
    table = DuelTable("Ward, Fireball, Haste", "Seek", deck="Revive")
    table.play("Ward")
    table.play("Fireball")
    assert (table.asked, table.hand(1)) == (("play", 1), "Revive, Seek")


def test_the_hand_limit_applies_when_the_turn_ends():
    table = DuelTable("Ward, Fireball, Haste, Seek, Revive, Banish, Salvage", deck="Summons")
    table.do("end")
    with pytest.raises(IllegalMove):
        table.do("discard", "Ward")
    table.do("discard", "Ward, Haste")
    assert (table.discarded, table.asked) == ("Ward, Haste", ("play", 1))


def test_an_empty_deck_is_formed_from_the_discard_pile():
    table = DuelTable("Ward", discard="Seek, Haste")
    table.do("end")
    assert sorted([table.hand(1), table.text(table.game.deck)]) == ["Haste", "Seek"]
    assert (table.discarded, table.sees(0, table.game.deck)) == ("", [False])


def test_the_game_is_a_draw_after_200_turns():
    table = DuelTable("Ward", "Seek", turn_number=199)
    table.do("end")
    table.do("end")
    outcome = table.game.outcome
    assert (outcome.winner, str(outcome.reason)) == (None, "a draw after 200 turns")


@pytest.mark.parametrize(("gone", "winner"), [([0], 1), ([1], 0), ([0, 1], None)])
def test_a_removal_ends_the_duel(gone, winner):
    dealer = dealt()
    dealer.remove(gone)
    assert (dealer.game.outcome.winner, dealer.game.need) == (winner, None)


# Counters


@pytest.mark.parametrize(
    ("answers", "life", "chips", "stock"),
    [
        (["pass"], 2, [2, 2], 2),
        (["counter", "pass"], 4, [2, 1], 3),
        (["counter", "break"], 2, [0, 1], 5),
    ],
)
def test_counter_and_break(answers, life, chips, stock):
    table = DuelTable("Fireball, Ward", chips=(2, 2))
    table.play("Fireball")
    for answer in answers:
        table.do(answer)
    game = table.game
    assert (game.life[1], game.chips, game.stock) == (life, chips, stock)
    assert (table.discarded, game.plays_left, table.asked) == ("Fireball", 1, ("play", 0))


def test_a_player_who_lacks_the_chips_is_not_asked():
    table = DuelTable("Cute Beast, Fireball, Ward", chips=(1, 1), plays=3)
    table.play(CUTE)
    table.do("counter")
    assert (table.asked, table.discarded, table.in_play(0)) == (("play", 0), CUTE, "")
    table.play("Fireball")
    assert (table.asked, table.game.life) == (("play", 0), [4, 2])


def test_targets_come_after_the_counter_and_give_no_second_chance():
    table = DuelTable("Summons, Cute Beast, Ward", chips=(0, 2))
    table.play("Summons")
    assert table.asked == ("counter", 1)
    table.do("pass")
    table.do("summon", CUTE)
    assert (table.asked, table.in_play(0)) == (("play", 0), CUTE)


@pytest.mark.parametrize(
    "spell", ["Revive", "Banish", "Salvage", "Seek", "Sabotage", "Divination", "Summons"]
)
def test_a_spell_with_no_target_does_nothing(spell):
    table = DuelTable(spell, turn_number=200)
    table.play(spell)
    assert table.told(0)[:2] == [f"You play {spell}.", "Nothing happens."]
    assert table.discarded == spell


# Monsters and damage


def test_terrible_monster_is_refused_from_the_hand():
    table = DuelTable(TERRIBLE)
    assert table.choices() == ["End your turn"]
    assert table.game.why_not(0, Kind.TERRIBLE_MONSTER) is Refusal.NEEDS_A_SPELL
    with pytest.raises(IllegalMove):
        table.play(TERRIBLE)


def test_cute_beast_strikes_at_the_start_of_each_of_its_owners_turns():
    table = DuelTable("Cute Beast, Ward", "Seek")
    table.play(CUTE)
    lives = []
    for _ in range(4):
        table.do("end")
        lives.append(table.game.life[1])
    assert lives == [4, 3, 3, 2]


def test_terrible_monster_strikes_first_and_before_the_draw():
    table = DuelTable(WALL, deck="Ward", monsters=("", f"{CUTE}, {TERRIBLE}"), life=(4, 1))
    table.play(WALL)
    assert (table.game.life, table.game.outcome.winner) == ([0, 1], 1)
    assert table.text(table.game.deck) == "Ward"


def test_fireball_ends_the_game_at_once():
    table = DuelTable("Fireball, Ward", life=(4, 1))
    table.play("Fireball")
    assert table.game.life == [4, 0]
    assert (table.game.outcome.winner, table.game.ended_by) == (0, Kind.FIREBALL)
    assert str(table.game.outcome.reason) == "Fireball takes the last life"


@pytest.mark.parametrize(("monsters", "life"), [(("", WALL), [2, 4]), ((WALL, ""), [4, 2])])
def test_mirror_wall_against_fireball(monsters, life):
    table = DuelTable("Fireball, Ward", monsters=monsters)
    table.play("Fireball")
    assert table.game.life == life


@pytest.mark.parametrize(("monster", "life"), [(CUTE, [4, 3]), (TERRIBLE, [0, 4])])
def test_mirror_wall_against_monsters(monster, life):
    table = DuelTable("Ward", "Seek", monsters=(WALL, monster))
    table.do("end")
    assert table.game.life == life


@pytest.mark.parametrize(
    ("monsters", "life", "warnings"),
    [
        (("", TERRIBLE), (4, 4), ["Terrible Monster beats you on their next turn", None]),
        ((TERRIBLE, CUTE), (1, 4), ["Cute Beast beats you on their next turn", None]),
        ((TERRIBLE, CUTE), (2, 4), [None, "Terrible Monster beats you on their next turn"]),
        ((CUTE, WALL), (1, 1), ["Cute Beast beats you on your next turn", None]),
        ((WALL, CUTE), (1, 2), [None, None]),
    ],
)
def test_a_lethal_turn_start_is_foreseen(monsters, life, warnings):
    game = DuelTable("Ward", monsters=monsters, life=life).game
    assert [danger(game, 0), danger(game, 1)] == [w and f"DANGER: {w}!" for w in warnings]


def test_why_a_card_cannot_be_played():
    table = DuelTable("Fireball, Ward", "Seek", chips=(0, 1), monsters=("", WALL))
    assert table.game.why_not(0, Kind.FIREBALL) is None
    assert table.game.why_not(1, Kind.SEEK) is Refusal.NOT_YOUR_TURN
    assert "Play Fireball: Their Mirror Wall would turn its damage on you." in table.choices()
    table.play("Fireball")
    assert table.game.why_not(0, Kind.WARD) is Refusal.CARD_PENDING


# Spells


def test_summons_puts_terrible_monster_into_play():
    table = DuelTable(f"Summons, {TERRIBLE}, Ward")
    table.play("Summons")
    assert table.choices() == ["Summon Terrible Monster", "Summon none"]
    table.do("summon", TERRIBLE)
    assert (table.in_play(0), table.hand(0), table.discarded) == (TERRIBLE, "Ward", "Summons")


def test_summons_asks_even_when_the_hand_has_no_monster():
    table = DuelTable("Summons, Ward")
    table.play("Summons")
    assert table.choices() == ["Summon none"]
    table.do("pass")
    assert (table.in_play(0), table.discarded) == ("", "Summons")


def test_revive_has_to_take_a_monster():
    table = DuelTable("Revive, Ward", discard=f"{TERRIBLE}, Seek, {WALL}")
    table.play("Revive")
    assert table.choices() == ["Revive Mirror Wall", "Revive Terrible Monster"]
    table.aim(TERRIBLE)
    assert (table.in_play(0), table.discarded) == (TERRIBLE, f"Seek, {WALL}, Revive")


@pytest.mark.parametrize(("target", "left"), [(CUTE, ("", WALL)), (WALL, (CUTE, ""))])
def test_banish_has_to_take_a_monster_from_either_side(target, left):
    table = DuelTable("Banish, Ward", monsters=(CUTE, WALL))
    table.play("Banish")
    assert table.choices() == ["Banish their Mirror Wall", "Banish your Cute Beast"]
    table.aim(target)
    assert ((table.in_play(0), table.in_play(1)), table.discarded) == (left, f"{target}, Banish")


PLACES = ("my hand", "their hand", "deck", "discard", "my side", "their side")


@pytest.mark.parametrize("cute_at", PLACES)
@pytest.mark.parametrize("terrible_at", PLACES)
def test_transform_swaps_the_two_wherever_they_are(terrible_at, cute_at):
    def at(place):
        return ", ".join([TERRIBLE] * (place == terrible_at) + [CUTE] * (place == cute_at))

    table = DuelTable(
        f"Transform, Ward, {at('my hand')}",
        at("their hand"),
        deck=at("deck"),
        discard=at("discard"),
        monsters=(at("my side"), at("their side")),
    )
    table.play("Transform")
    deck = table.text(table.game.deck)
    held = (table.hand(0), table.hand(1), deck, table.discarded, table.in_play(0), table.in_play(1))
    found = dict(zip(PLACES, held, strict=True))
    assert [place for place in PLACES if TERRIBLE in found[place]] == [cute_at]
    assert [place for place in PLACES if CUTE in found[place]] == [terrible_at]
    assert not any(table.sees(0, table.game.deck + table.game.hands[1]))


def test_a_transformed_terrible_monster_can_be_played_and_a_transformed_beast_cannot():
    table = DuelTable(f"Transform, {TERRIBLE}, Ward", CUTE, deck="Seek")
    table.play("Transform")
    table.play(CUTE)
    assert (table.in_play(0), table.hand(1)) == (CUTE, f"Seek, {TERRIBLE}")
    with pytest.raises(IllegalMove):
        table.play(TERRIBLE)


def test_a_second_transform_swaps_them_back():
    table = DuelTable("Transform, Salvage, Ward", monsters=(CUTE, ""), plays=4)
    table.play("Transform")
    table.play("Salvage")
    table.aim("Transform")
    table.play("Transform")
    assert (table.in_play(0), table.game.swapped) == (CUTE, False)


def test_quick_study_discards_from_the_whole_hand_and_gives_a_play_on_the_first_turn():
    table = DuelTable("Quick Study, Ward", deck="Seek, Haste, Revive", plays=1, turn_number=1)
    table.play("Quick Study")
    assert table.choices() == [
        "Discard Seek and Haste",
        "Discard Ward and Haste",
        "Discard Ward and Seek",
    ]
    table.do("discard", "Ward, Seek")
    assert (table.hand(0), table.discarded) == ("Haste", "Ward, Seek, Quick Study")
    assert (table.asked, table.game.plays_left) == (("play", 0), 1)


def test_deep_study_draws_three_and_discards_two():
    table = DuelTable("Deep Study", deck="Seek, Haste, Revive, Ward")
    table.play("Deep Study")
    table.do("discard", "Seek, Haste")
    assert (table.hand(0), table.text(table.game.deck)) == ("Revive", "Ward")
    assert table.game.plays_left == 1


def test_a_draw_that_empties_the_deck_halfway_goes_on_without_the_spell():
    table = DuelTable("Deep Study", deck="Seek", discard="Haste, Ward")
    table.play("Deep Study")
    assert (table.hand(0), table.discarded, table.game.deck) == ("Haste, Seek, Ward", "", ())


def test_the_last_card_of_the_deck_is_drawn_before_any_that_were_reshuffled():
    table = DuelTable("Quick Study", deck="Seek", discard="Haste, Ward, Revive, Banish")
    table.play("Quick Study")
    assert (table.name(table.game.hands[0][0]), len(table.game.deck)) == ("Seek", 3)


def test_a_draw_of_exactly_the_deck_causes_no_reshuffle():
    table = DuelTable("Quick Study", deck="Seek, Ward", discard="Haste")
    table.play("Quick Study")
    assert (table.discarded, table.game.deck) == ("Haste", ())


def test_a_draw_stops_when_nothing_is_left_and_a_short_hand_is_discarded_whole():
    table = DuelTable("Deep Study", deck="Seek")
    table.play("Deep Study")
    assert table.choices() == ["Discard Seek"]


def test_salvage_takes_any_discard_but_itself():
    table = DuelTable("Salvage", discard=f"Fireball, {TERRIBLE}")
    table.play("Salvage")
    assert table.choices() == ["Take Fireball", "Take Terrible Monster"]
    table.aim("Fireball")
    assert (table.hand(0), table.discarded) == ("Fireball", f"{TERRIBLE}, Salvage")


def test_seek_takes_a_card_unseen_and_then_nobody_knows_the_order():
    table = DuelTable("Seek", deck="Ward, Fireball, Haste")
    table.play("Seek")
    assert table.choices() == ["Take Fireball", "Take Haste", "Take Ward"]
    table.do("seek", "Fireball")
    assert table.hand(0) == "Fireball"
    assert table.sees(0, table.game.deck) == table.sees(1, table.game.deck) == [False, False]
    assert table.told(1)[1:] == ["Moth takes 1 card out of the deck.", "The deck is shuffled."]


def test_seek_on_a_one_card_deck():
    table = DuelTable("Seek", deck="Ward", discard="Haste")
    table.play("Seek")
    table.do("seek", "Ward")
    assert (table.hand(0), table.game.deck, table.discarded) == ("Ward", (), "Haste, Seek")
    assert table.sees(1, table.game.hands[0]) == [False]


def test_seek_on_an_empty_deck_causes_no_reshuffle():
    table = DuelTable("Seek, Ward", discard="Haste")
    table.play("Seek")
    assert (table.hand(0), table.game.deck, table.discarded) == ("Ward", (), "Haste, Seek")


def test_sabotage_shows_a_hand_that_cannot_be_followed_past_its_next_play():
    table = DuelTable("Sabotage, Ward", "Fireball, Haste, Revive", deck="Seek")
    table.play("Sabotage")
    assert table.choices() == [f"Discard their {name}" for name in ("Fireball", "Haste", "Revive")]
    table.do("sabotage", target=[table.name(card) for card in table.game.hands[1]].index("Revive"))
    assert (table.hand(1), table.discarded) == ("Fireball, Haste", "Revive, Sabotage")
    table.do("end")
    table.play("Haste")
    assert table.sees(0, table.game.hands[1]) == [False, False]


def test_divination_takes_the_named_card():
    table = DuelTable("Divination", "Fireball, Haste")
    table.play("Divination")
    assert len(table.choices()) == 16
    table.aim("Fireball")
    assert (table.hand(0), table.hand(1)) == ("Fireball", "Haste")
    assert table.sees(0, table.game.hands[1]) == [False]


def test_a_miss_is_proved_and_shows_nothing_else():
    table = DuelTable("Divination, Ward", "Fireball, Haste")
    table.play("Divination")
    table.step({0: Move("divine", Kind.SEEK)})
    assert table.game.need == Lacks(1, table.game.hands[1], Kind.SEEK)
    table.settle()
    assert table.told(0)[-1] == "You name Seek: a proven miss."
    assert table.sees(0, table.game.hands[1]) == [False, False]


@pytest.mark.parametrize(("named", "hand"), [(TERRIBLE, f"{TERRIBLE}, Ward"), (CUTE, "Ward")])
def test_divination_after_transform_names_what_the_card_is_now(named, hand):
    table = DuelTable("Transform, Divination, Ward", CUTE, plays=3)
    table.play("Transform")
    table.play("Divination")
    table.aim(named)
    assert table.hand(0) == hand


def test_haste_gives_two_plays_even_on_the_first_turn():
    table = DuelTable("Haste, Ward", plays=1, turn_number=1)
    table.play("Haste")
    assert (table.asked, table.game.plays_left) == (("play", 0), 2)


@pytest.mark.parametrize(("before", "after"), [((2, 2), ([3, 2], 1)), ((3, 3), ([3, 3], 0))])
def test_ward_takes_a_chip_if_the_stock_has_one(before, after):
    table = DuelTable("Ward, Haste", chips=before)
    table.play("Ward")
    table.do("pass")
    assert (table.game.chips, table.game.stock) == after
