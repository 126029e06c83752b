"""How the open dealer allots handles, and which mistakes in rules it catches."""

from random import Random

import pytest

from netcore.games import needs
from netcore.games.needs import Answer, Choose, Facing, Move, Offer, Pick
from tests.support.removing_dealer import RemovingDealer


class Echo:
    """Stands in for rules: it is handed a need, and keeps the result."""

    def advance(self, result):
        self.result = result
        return []

    def remove(self, seats, lost):
        self.lost = lost
        return []

    remove_with_all_cards = remove

    def copy(self):
        return self


class Reversing(RemovingDealer):
    def mix(self, faces, first):
        return faces[::-1]

    def serve(self, need, moves=None):
        self.game.need = need
        self.step(moves)
        return self.game.result


HAND = (3, 4, 5)


@pytest.fixture(params=[1, 2], ids="protocol {}".format)
def dealer(request):
    """Seat 0 has been shown HAND, whose faces are 30, 20 and 10."""
    dealer = Reversing(Echo(), Random(0), protocol=request.param)
    assert dealer.serve(needs.Open((10, 20, 30))) == needs.Dealt((0, 1, 2))
    assert dealer.serve(needs.Shuffle((0, 1, 2))) == needs.Dealt(HAND)
    dealer.serve(needs.Show(((0, HAND),)))
    return dealer


def new_faces(dealer, seat):
    return {card: face for card, face in dealer.view(seat).faces.items() if card > HAND[-1]}


@pytest.mark.parametrize(("facing", "public"), [(Facing.SEALED, {}), (Facing.UP, {6: 10, 7: 30})])
def test_a_pick_puts_the_picked_cards_first(dealer, facing, public):
    prompt = Choose("t", (0,), (Offer("a", pick=Pick(HAND, 2, facing)),))
    result = dealer.serve(prompt, {0: Move("a", cards=(5, 3))})
    assert result.answers == {0: Answer("a", 0, (6, 7), (8,), tuple(public.values()))}
    assert (new_faces(dealer, 0), new_faces(dealer, 1)) == ({6: 10, 7: 30, 8: 20}, public)


def test_a_pick_of_no_cards_still_remasks(dealer):
    prompt = Choose("t", (0,), (Offer("a", pick=Pick(HAND, 0, Facing.HIDDEN)),))
    assert dealer.serve(prompt, {0: Move("a")}).answers[0].rest == (6, 7, 8)


def test_a_miss_keeps_the_handles_and_a_find_is_a_face_up_pick(dealer):
    assert dealer.serve(needs.Lacks(0, HAND, 99)) == needs.Missed()
    assert dealer.serve(needs.Lacks(0, HAND, 20)) == needs.Found(6, (7, 8))
    assert new_faces(dealer, None) == {6: 20}


@pytest.mark.parametrize("dealer", [2], indirect=True)
def test_a_removal_loses_just_what_no_remaining_seat_can_open(dealer):
    deck = dealer.serve(needs.Shuffle(dealer.serve(needs.Open((40, 50))).cards)).cards
    dealer.serve(needs.Show(((1, HAND[:1]), (1, deck[:1]))))
    dealer.serve(needs.Reveal(HAND[1:2]))
    dealer.remove([0])
    assert dealer.game.lost == {HAND[2], deck[1]}
    assert dealer.serve(needs.Reveal((HAND[0], deck[0]))) == needs.Revealed((30, 50))
    with pytest.raises(AssertionError, match="lost"):
        dealer.serve(needs.Reveal(deck[1:]))


@pytest.mark.parametrize("dealer", [1], indirect=True)
def test_under_protocol_1_no_card_is_shown_to_a_second_seat(dealer):
    with pytest.raises(AssertionError, match="second seat"):
        dealer.serve(needs.Show(((1, (4,)),)))


@pytest.mark.parametrize("dealer", [1], indirect=True)
def test_under_protocol_1_a_removal_spends_every_handle_and_they_go_on_counting(dealer):
    dealer.remove([1])
    with pytest.raises(AssertionError, match="spent"):
        dealer.serve(needs.Reveal(HAND))
    assert dealer.serve(needs.Open((10,))) == needs.Dealt((6,))


def test_a_revealed_card_may_be_shown_to_anyone(dealer):
    assert dealer.serve(needs.Reveal((4,))) == needs.Revealed((20,))
    assert dealer.serve(needs.Show(((1, (4,)),))) == needs.Shown()


@pytest.mark.parametrize(
    ("need", "complaint"),
    [
        (needs.Shuffle((0, 4)), "spent"),
        (needs.Shuffle((4, 4)), "repeated"),
        (needs.Remask(1, HAND), "does not know"),
        (needs.Lacks(1, HAND, 99), "does not know"),
    ],
)
def test_unsafe_needs_are_caught(dealer, need, complaint):
    with pytest.raises(AssertionError, match=complaint):
        dealer.serve(need)
