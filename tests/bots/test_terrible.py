"""How the Terrible Monster bots play, and what the hard one remembers."""

from random import Random

import pytest

from netcore.games.needs import Manner
from netcore.games.terrible import TerribleMonster
from tests.games.tables import NAMES, DuelTable, random_game
from tests.support.bots import bot_for
from tui.games.terrible.words import short_label

thinking_levels = pytest.mark.parametrize("level", ["normal", "hard"])


def choice(table, level):
    view = table.view(table.game.need.seats[0])
    move = bot_for("terrible", level, Random(0)).choose(view)
    return short_label(table.game, move, view.voice(NAMES))


@thinking_levels
def test_lethal_damage_is_taken(level):
    table = DuelTable.of_16("Ward, Fireball, Cute Beast", life=(4, 2), plays=1)
    assert choice(table, level) == "Play Fireball"


@thinking_levels
def test_a_lethal_monster_is_answered(level):
    table = DuelTable.of_16("Ward, Fireball, Banish", monsters=("", "Terrible Monster"), plays=1)
    assert choice(table, level) == "Play Banish"


@thinking_levels
def test_a_deadly_fireball_is_not_thrown_at_a_mirror(level):
    table = DuelTable.of_16("Fireball", monsters=("", "Mirror Wall"), life=(2, 2))
    assert choice(table, level) == "End your turn"


@thinking_levels
def test_a_lethal_card_is_countered(level):
    table = DuelTable.of_16("Fireball", "Ward, Haste", life=(4, 2), chips=(0, 1))
    table.play("Fireball")
    assert choice(table, level) == "Counter it (1 chip)"


def test_normal_keeps_its_chips_for_real_threats():
    table = DuelTable("Haste", chips=(0, 2))
    table.play("Haste")
    assert choice(table, "normal") == "Let it through"


def test_hard_sets_up_a_win_that_takes_two_cards():
    table = DuelTable.of_16("Fireball, Banish, Ward", monsters=("", "Mirror Wall"), life=(1, 2))
    assert choice(table, "hard") == "Play Banish"


def test_memory_never_rules_out_the_truth_and_imagines_only_what_fits():
    certain = []

    def watch(dealer, moves):
        if not moves or dealer.game.need.manner is not Manner.TURN:
            return
        game, (seat,) = dealer.game, moves
        view = dealer.view(seat)
        memory = view.unseen()
        for faces in (dealer.faces, imagined := memory.deal(Random(0))):
            assert set(game.hand(1 - seat, faces)) <= memory.in_hand
            assert {game.kind(faces[card]) for card in game.deck} <= memory.in_deck
        assert sorted(imagined.values()) == sorted(dealer.faces[card] for card in imagined)
        assert all(view.faces.get(card, face) == face for card, face in imagined.items())
        certain.append(not memory.in_hand & memory.in_deck)

    for seed in range(80):
        random_game(TerribleMonster, 2, seed, watch=watch)
    assert any(certain) and not all(certain)


@pytest.mark.parametrize(("spell", "doubtful"), [("Sabotage", 0), ("Seek", 0), ("Haste", 14)])
def test_a_look_at_the_hand_or_the_deck_settles_both(spell, doubtful):
    table = DuelTable.of_16(f"{spell}, Ward")
    table.play(spell)
    if table.asked != ("play", 0):
        table.step({0: table.view(0).moves()[0]})
        table.settle()
    memory = table.view(0).unseen()
    assert len(memory.in_hand & memory.in_deck) == doubtful
