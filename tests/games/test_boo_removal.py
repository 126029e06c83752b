"""Removal in Monster Boo: every phase, every role, and any two seats at once.

Seat 0 lays a card on the Red Bat, and seat 1 shouts. Seat 2 looks on, and laid a card there before.
"""

from dataclasses import replace
from itertools import combinations

import pytest

from netcore.games.boo import Phase
from netcore.games.boo.cards import DECK
from netcore.games.boo.events import Replaced, StackPosition
from netcore.games.needs import Move, Open
from tests.games.tables import BooTable
from tests.games.test_boo import MOTH, NEWT, heads

ACCUSED, SHOUTER, ONLOOKER = 0, 1, 2
LIE, TRUTH = "Pink Blob", "Blue Bat"
SQUIDS = "Red Squid, Gold Squid, Lime Squid, Teal Squid, Blue Squid / Pink Squid"
GHOSTS = "Red Ghost, Grey Ghost, Lime Ghost, Teal Ghost, Blue Ghost / Pink Ghost"
BEFORE_THE_BOO = (Phase.PLAY, Phase.DRAW, Phase.WINDOW)
MOMENTS = [
    (card, phase)
    for card in (LIE, TRUTH)
    for phase in (*BEFORE_THE_BOO, Phase.VERDICT, Phase.GIFT, Phase.HEAD, Phase.REFILL)
    if (card, phase) != (TRUTH, Phase.GIFT)
]


def one_step(table, card):
    """Take the next step of the turn in which seat 0 lays this card."""
    game = table.game
    seats = getattr(game.need, "seats", ())
    if game.phase is Phase.WINDOW:
        return table.step({s: Move("boo" if s == SHOUTER else "pass") for s in seats})
    moves = {seat: table.view(seat).moves() for seat in seats}
    if game.phase is Phase.PLAY:
        moves = {0: [m for m in moves[0] if table.text(m.cards) == card]}
    return table.step({seat: legal[0] for seat, legal in moves.items()})


def at(card, phase, accused=MOTH, **options):
    table = BooTable(accused, NEWT, SQUIDS, GHOSTS, **options)
    game = table.game
    game.piles[0] = replace(game.piles[0], cards=table.lay("Lime Worm", ONLOOKER))
    while game.phase is not phase:
        one_step(table, card)
    return table


def finish_the_boo(table, card):
    while table.game.phase not in (Phase.PLAY, Phase.OVER):
        one_step(table, card)


def expected(card, phase, gone):
    """From the rules page: who plays next, each seat's count, and whether there was a Boo."""
    counts = [7, 7, 6, 6]
    no_boo = phase is Phase.PLAY or (phase in BEFORE_THE_BOO and gone & {ACCUSED, SHOUTER})
    counts[ACCUSED] -= phase is not Phase.PLAY
    if no_boo:
        last = ACCUSED if phase is not Phase.PLAY or ACCUSED in gone else 3
    else:
        lie = card == LIE or (phase is Phase.VERDICT and ACCUSED in gone)
        last, wrong = (SHOUTER, ACCUSED) if lie else (ACCUSED, SHOUTER)
        gave = lie and (last not in gone or phase in (Phase.HEAD, Phase.REFILL))
        headed = last not in gone or phase is Phase.REFILL
        counts[wrong] += 2 + gave + headed
        counts[last] -= gave + headed
    following = next(seat % 4 for seat in range(last + 1, last + 5) if seat % 4 not in gone)
    return following, tuple(0 if s in gone else n for s, n in enumerate(counts)), not no_boo


@pytest.mark.parametrize("gone", [*combinations(range(4), 1), *combinations(range(4), 2)], ids=str)
@pytest.mark.parametrize(("card", "phase"), MOMENTS, ids=lambda each: getattr(each, "name", each))
def test_the_others_keep_their_hands_and_what_is_settled_stays_settled(card, phase, gone):
    table = at(card, phase)
    game = table.game
    hands = {seat: game.hands[seat] for seat in range(4) if seat not in gone}

    table.remove(gone)
    while game.phase is Phase.SECOND_DECK:
        table.step()

    assert {seat: game.hands[seat] for seat in game.remaining} == hands
    finish_the_boo(table, card)
    following, counts, boo = expected(card, phase, set(gone))
    assert (table.asked, game.standing()) == (("play", following), counts)
    assert game.side == ("colour" if boo else "shape")
    assert len(game.piles[0].cards) == (0 if boo else 1 + (phase is not Phase.PLAY))
    assert all(len(game.hands[seat]) == min(5, counts[seat]) for seat in game.remaining)
    in_play = {c for cards in (*game.reserves, *game.hands, game.piles[0].cards) for c in cards}
    assert in_play <= table.live and len(game.monsters) == 3


def test_an_accused_who_goes_once_the_shouting_has_closed_is_a_liar_unseen():
    table = at(TRUTH, Phase.VERDICT)
    played = table.game.play.card
    table.remove([ACCUSED])
    finish_the_boo(table, TRUTH)
    assert table.told(SHOUTER)[-8:-3] == [
        "Moth is out of the game.",
        "Moth has gone, so the card counts as a lie.",
        "The left pile is set aside: 3 cards.",
        "A second deck replaces 4 lost cards: expect twin Monsters and extra Fairies.",
        "You set a Red Troll aside.",
    ]
    assert table.sees(SHOUTER, [played]) == [False]


@pytest.mark.parametrize(("flip", "side"), [("boo", "colour"), ("fairy", "shape")])
def test_a_fairy_that_is_never_turned_over_is_no_fairy(flip, side):
    table = at("Fairy", Phase.VERDICT, flip=flip)
    table.remove([ACCUSED])
    finish_the_boo(table, "Fairy")
    assert table.game.side == side


@pytest.mark.parametrize(
    ("card", "phase", "gone", "winner"),
    [
        (TRUTH, Phase.VERDICT, [SHOUTER], ACCUSED),
        (LIE, Phase.VERDICT, [SHOUTER], None),
        (TRUTH, Phase.VERDICT, [ACCUSED], None),
        (TRUTH, Phase.WINDOW, [ACCUSED], None),
        (LIE, Phase.WINDOW, [ONLOOKER], None),
        (LIE, Phase.WINDOW, [SHOUTER], ACCUSED),
        (TRUTH, Phase.WINDOW, [ACCUSED, SHOUTER, ONLOOKER], 3),
    ],
)
def test_a_last_card(card, phase, gone, winner):
    table = at(card, phase, accused=card)
    table.remove(gone)
    finish_the_boo(table, card)
    assert (table.game.outcome and table.game.outcome.winner) == winner


def test_an_interrupted_window_is_asked_again():
    table = at(LIE, Phase.WINDOW, accused=LIE)
    assert table.game.need.decisive
    table.remove([ONLOOKER])
    prompt = table.settle()
    assert (prompt.seats, prompt.decisive) == ((1, 3), True)
    assert not at(LIE, Phase.WINDOW).game.need.decisive


def test_the_old_monster_comes_back_from_a_pile_that_was_set_aside():
    table = at(TRUTH, Phase.HEAD, accused="Blue Bat, Fairy")
    table.remove([SHOUTER])
    table.settle()
    table.do("fairies", "Fairy")
    assert heads(table.game)[0] == "Red Bat" and table.game.piles[0].head not in table.game.aside


def test_only_what_nobody_can_open_is_replaced_in_order_and_unseen():
    table = at(LIE, Phase.WINDOW)
    game = table.game
    (_, played), counts = game.piles[0].cards, game.standing()
    table.remove([ONLOOKER])
    assert game.need == Open(tuple(face for face in DECK if face not in game.monsters))
    table.settle()
    (replaced,) = (event for event in table.history if isinstance(event, Replaced))
    reserves = [StackPosition("seat", *at) for at in ((0, 0), (1, 0), (1, 1), (3, 0))]
    assert replaced.places == (StackPosition("pile", 0, 0), *reserves)
    assert replaced.cards == tuple(sorted(replaced.cards))
    assert game.piles[0].cards == (replaced.cards[0], played)
    assert game.standing() == (*counts[:2], 0, counts[3])
    assert not any(any(table.sees(seat, replaced.cards)) for seat in range(4))


def test_a_removal_that_loses_nothing_takes_no_second_deck():
    table = BooTable("Red Blob", "Red Troll", "Fairy / Red Squid")
    table.remove([2])
    assert (table.asked, table.game.decks) == (("play", 0), 1)


@pytest.mark.parametrize("steps", range(3))
def test_a_removal_during_the_second_deck_starts_from_what_the_first_left(steps):
    table = at(LIE, Phase.VERDICT)
    table.remove([SHOUTER])
    for _ in range(steps):
        table.step()
    table.remove([ACCUSED])
    finish_the_boo(table, LIE)
    assert (table.asked, table.game.standing()) == (("play", 2), (0, 0, 6, 6))
    assert heads(table.game)[0] == "Red Bat"
    assert sum("A second deck" in line for line in table.told(2)) == 1
