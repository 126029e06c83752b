"""Where a seat can tell that the hidden cards of Monster Boo are."""

from collections import Counter, defaultdict
from random import Random

import pytest

from netcore.games.boo import MonsterBoo, events
from netcore.games.boo.cards import FAIRY
from tests.games.tables import random_game


def positions(seats, seeds, removals=0.0):
    """The dealer at some of the prompts of random games."""
    rng, found = Random(0), []

    def watch(dealer, moves):
        if moves and rng.random() < 0.1:
            found.append((dealer.view(0), dict(dealer.faces)))

    for seed in seeds:
        random_game(MonsterBoo, seats, seed, removals=removals, watch=watch)
    return found


@pytest.mark.parametrize("seats", [2, 4])
def test_the_truth_is_never_ruled_out(seats):
    for view, real in positions(seats, range(8), removals=0.01):
        unseen = view.unseen()
        fits = defaultdict(set)
        for hidden, cards in zip(unseen._hidden, unseen._candidates, strict=True):
            for card in cards:
                fits[card].add(hidden.face)
        assert all(real[card] in fits[card] for card in view.game.cards() if card not in view.faces)


def test_a_monster_that_was_seen_to_be_drawn_is_in_that_hand_or_among_what_has_left_it():
    rng, spread = Random(0), []

    def watch(dealer, moves):
        view = dealer.view(0)
        drawn = {}  # face -> seat, for cards that we know and saw go into another's hand
        left = defaultdict(set)
        for event in view.history:
            match event:
                case events.Drew(seat, cards):
                    drawn |= {view.faces[c]: seat for c in cards if c in view.faces}
                    for face in [face for face in drawn if left[face] & set(cards)]:
                        del drawn[face]  # it may have gone on to another hand
                case events.Played(seat, _, card) | events.Gave(seat, _, card):
                    for face in (face for face in drawn if drawn[face] == seat):
                        left[face].add(card)
        seen = {view.faces.get(card) for card in view.game.cards()} | {FAIRY}
        if moves and (lost := drawn.keys() - seen) and rng.random() < 0.1:
            unseen = view.unseen()
            homes = [{face: card for card, face in unseen.deal(rng).items()} for _ in range(10)]
            for face in lost:
                places = {home[face] for home in homes}
                assert places <= {*view.game.hands[drawn[face]], *left[face]}
                spread.append(len(places))

    for seed in range(6):
        random_game(MonsterBoo, 3, seed, watch=watch)
    assert len(spread) > 50 and max(spread) > 3


def test_at_the_start_any_unseen_card_is_as_likely_anywhere():
    view, _ = next(p for p in positions(4, range(40)) if not p[0].game.plays)
    unseen, rng, card = view.unseen(), Random(0), view.game.hands[1][0]
    counts = Counter(unseen.deal(rng)[card] for _ in range(1_500))
    hidden = sum(card not in view.faces for card in view.game.cards())
    assert counts.pop(FAIRY) > max(counts.values()) > 0
    assert 1_500 / hidden / 2.5 < min(counts.values()) <= max(counts.values()) < 1_500 / hidden * 2
