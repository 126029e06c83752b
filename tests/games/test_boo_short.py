"""The short game of Monster Boo: its deal and terms, and what is made of the cards set aside."""

from collections import Counter
from random import Random

import pytest

from netcore.analysis.review.judge import advise
from netcore.arena import run_arena
from netcore.bots.boo.memory import unplaced
from netcore.games.boo import MonsterBoo, count
from netcore.games.boo.cards import DECK, FAIRY
from netcore.games.boo.events import Replaced
from netcore.games.boo.version1 import MonsterBooVersion1
from netcore.pieces import finish
from tests.games.referees import Boo2Referee
from tests.games.tables import BooTable, random_game
from tests.games.test_facts import facts_of
from tests.support.removing_dealer import RemovingDealer
from tests.tuning.games import analyst_of, decisions
from tui.present import titles

SHORT = {"length": "short"}


def dealt(seats, options=SHORT, seed=0):
    dealer = RemovingDealer(MonsterBoo(seats, options), Random(seed))
    dealer.settle()
    return dealer


@pytest.mark.parametrize(("seats", "each"), [(2, 7), (3, 7), (4, 7), (5, 6), (6, 6)])
def test_each_seat_gets_its_few_cards_and_nobody_sees_the_rest(seats, each):
    dealer = dealt(seats)
    game = dealer.game
    assert game.standing() == (each,) * seats and {len(hand) for hand in game.hands} == {5}
    assert len(game.aside) == 51 - seats * each == count.set_aside(dealer.view(0))
    assert all(dealer.view(seat).faces.keys().isdisjoint(game.aside) for seat in range(seats))


@pytest.mark.parametrize("options", [{}, {"length": "full"}])
def test_the_default_shares_out_every_card(options):
    game = dealt(3, options).game
    assert (game.standing(), game.aside, game.variant) == ((17, 17, 17), (), None)


def test_a_table_that_sets_up_again_deals_for_those_who_are_left():
    dealer = RemovingDealer(MonsterBoo(5, SHORT), Random(0))
    dealer.step({})
    dealer.remove([1])
    dealer.settle()
    assert dealer.game.standing() == (7, 0, 7, 7, 7)


@pytest.mark.parametrize("seats", MonsterBoo.seat_counts)
def test_it_takes_far_fewer_plays_at_every_size_of_table(seats):
    short, full = (run_arena("boo", ["easy"] * seats, 8, 1, options) for options in (SHORT, {}))
    assert short.means["mean_plays"] < 0.7 * full.means["mean_plays"]


def test_only_a_short_game_has_a_length_in_its_terms():
    assert MonsterBoo.with_defaults({}) == {"flip": "boo"}
    assert MonsterBoo.with_defaults({"length": "full"}) == {"flip": "boo"}
    assert MonsterBoo.with_defaults(SHORT) == {"flip": "boo", "length": "short"}


def test_only_a_short_game_is_named_as_a_variant():
    assert titles.title_with("boo", {"flip": "never", **SHORT}) == "Monster Boo (short)"
    assert titles.title_with("boo", {"flip": "never", "length": "full"}) == "Monster Boo"
    assert titles.title_with("terrible", SHORT) == "Terrible Monster"
    assert titles.title_with("chess", SHORT) == "chess"


def test_other_lengths_are_refused_and_version_1_has_none():
    assert MonsterBoo.refuses_options(SHORT) is None
    assert "length is full or short" in str(MonsterBoo.refuses_options({"length": "long"}))
    assert "its options are flip" in str(MonsterBooVersion1.refuses_options(SHORT))


def test_a_referee_agrees_with_short_games_and_tells_them_from_full_ones():
    replaced = 0
    for seed in range(60):
        seats = 2 + seed % 5
        dealer = random_game(MonsterBoo, seats, seed, SHORT, removals=seed % 2 / 30)
        facts = facts_of(dealer)
        Boo2Referee(facts, seats, length="short").judge()
        replaced += any(isinstance(event, Replaced) for event in dealer.history)
        if dealer.game.plays:
            with pytest.raises(AssertionError):
                Boo2Referee(facts, seats, length="full").judge()
    assert replaced >= 5


def test_bots_count_a_card_that_is_set_aside_only_if_they_have_seen_it():
    view = dealt(2).view(0)
    seen = [*view.game.monsters, *(view.faces[card] for card in view.game.hands[0])]
    assert unplaced(view) == Counter(DECK) - Counter(seen)

    table = BooTable("Fairy, Red Blob", "Red Troll, Gold Troll", "Blue Troll, Pink Troll")
    table.play("Fairy")
    table.shout(1)
    table.remove([1])  # with the pile that it took
    assert FAIRY in (table.faces[card] for card in table.game.aside)
    assert unplaced(table.view(2))[FAIRY] == 5 * table.game.decks - 1


def test_imagined_deals_set_aside_as_many_fairies_as_chance_does():
    view, rng = dealt(2).view(0), Random(0)
    unseen, aside = view.unseen(), view.game.aside
    deals = [unseen.deal(rng) for _ in range(200)]
    fairies = sum(deal[card] == FAIRY for deal in deals for card in aside) / len(deals)
    pool = unplaced(view)
    assert fairies == pytest.approx(pool[FAIRY] * len(aside) / pool.total(), abs=0.2)


def test_the_real_cards_are_never_ruled_out_even_after_a_removal():
    rng, decks = Random(0), set()

    def watch(dealer, moves):
        if moves and rng.random() < 0.1:
            view = dealer.view(dealer.game.remaining[0])
            unseen = view.unseen()
            assert all(
                dealer.faces[card] in unseen.possible_faces(card) for card in view.game.cards()
            )
            decks.add(view.game.decks)

    for seed in range(10):
        random_game(MonsterBoo, 2 + seed % 5, seed, SHORT, removals=0.02, watch=watch)
    assert {1, 2} <= decks


def test_every_choice_of_a_game_between_bots_has_a_hint():
    found, _ = decisions("boo", ["easy", "normal", "hard"], "short", SHORT)
    views = [view for view, _ in found if view.seat == 0]
    assert {view.prompt.topic for view in views} >= {"play", "boo"}
    for view in views:
        assert finish(advise(analyst_of(view))).move in view.moves()
