"""The count of Monster Boo and the tracker of the duel."""

from collections import Counter

import pytest

from netcore.games.base import View
from netcore.games.boo import MonsterBoo, count
from netcore.games.boo.cards import FAIRY, Side, trait
from netcore.games.terrible import Kind, TerribleMonster
from netcore.games.terrible.tracker import Location, places
from tests.games.tables import BooTable, DuelTable, random_game


def counted(table, side=Side.SHAPE):
    return {row.kind: row for row in count.rows(table.view(0), side)}


def test_the_count_gives_what_was_seen_held_and_claimed():
    table = BooTable(
        "Blue Bat, Pink Bat, Grey Bat, Lime Bat, Fairy", "Red Troll, Gold Troll, Teal Troll, Fairy"
    )
    for mine, theirs in (("Blue Bat", "Red Troll"), ("Fairy", "Gold Troll"), ("Pink Bat", None)):
        assert not counted(table)["Bat"].is_too_many
        for name in filter(None, (mine, theirs)):
            table.play(name)
            table.shout()
    assert counted(table)["Bat"] == count.KindCount("Bat", exist=7, seen=3, held=2, claimed=2)
    assert counted(table)["Fairy"] == count.KindCount("Fairy", 5, 1, 0, 0)
    assert counted(table, Side.COLOUR)["Red"] == count.KindCount("Red", 7, 1, 0, 0)
    table.play("Teal Troll")
    assert counted(table)["Bat"].is_too_many
    table.shout(0)
    assert counted(table)["Bat"].claimed == 0 and counted(table)["Troll"].seen == 1
    assert count.records(table.view(0)) == [count.Reputation(seat=1, caught=1, challenged=1)]


@pytest.mark.parametrize("seed", range(3))
def test_the_count_never_places_more_cards_than_exist(seed):
    def watch(dealer, _):
        game = dealer.game
        faces = [dealer.faces[card] for card in game.cards()]
        exist = Counter("Fairy" if face == FAIRY else trait(face, game.side) for face in faces)
        for row in count.rows(dealer.view(0), game.side):
            assert row.seen + row.held <= exist[row.kind] <= row.exist

    random_game(MonsterBoo, 4, seed, removals=0.004, watch=watch)


def where(table, kind):
    return places(table.view(0)).get(kind)


def test_the_tracker_remembers_what_sabotage_showed():
    table = DuelTable.of_16("Sabotage", "Fireball, Banish, Ward")
    assert where(table, Kind.BANISH) is None
    table.play("Sabotage")
    table.do("sabotage", target=table.text(table.game.hands[1]).split(", ").index("Fireball"))
    table.play("Ward")  # after which their cards have new handles, and they have drawn
    assert not any(table.sees(0, table.game.hands[1]))
    assert (where(table, Kind.BANISH), where(table, Kind.FIREBALL)) == (
        Location.THEIRS,
        Location.DISCARDED,
    )


def test_a_missed_divination_places_the_card_until_they_draw():
    table = DuelTable.of_16("Divination, Ward", "Fireball")
    table.play("Divination")
    table.aim("Summons")
    assert where(table, Kind.SUMMONS) is Location.DECK
    table.do("end")
    assert where(table, Kind.SUMMONS) is None


@pytest.mark.parametrize("seed", range(40))
def test_the_tracker_is_never_wrong(seed):
    def watch(dealer, _):
        game = dealer.game
        for seat in (0, 1):
            zones = {Location.YOURS: game.hands[seat], Location.THEIRS: game.hands[1 - seat]}
            zones[Location.DECK] = game.deck
            for kind, place in places(dealer.view(seat)).items():
                if place in zones:
                    assert kind in [game.kind(dealer.faces[card]) for card in zones[place]]

    random_game(TerribleMonster, 2, seed, watch=watch)


def test_the_tracker_says_what_is_public_for_a_seat_whose_key_the_log_lacks():
    checked = []

    def watch(dealer, _):
        if dealer.game.turn_number > 1 and not dealer.game.hands[0]:
            public = dealer.view(None)
            view = View(public.game, 0, public.faces, public.history)
            checked.append(places(view).keys() >= places(public).keys())

    for seed in range(40):
        random_game(TerribleMonster, 2, seed, watch=watch)
    assert checked and all(checked)
