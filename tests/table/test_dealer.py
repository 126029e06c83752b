"""The encrypted dealer against the open one, and against a coalition of all other seats."""

from functools import cache
from random import Random

import pytest

from netcore.bots.catalog import make_bot
from netcore.cards.group import IDENTITY, read_scalar, subtract, times
from netcore.cards.masking import face_point, unmask
from netcore.cards.seals import seal, seal_salt
from netcore.codec import decode
from netcore.games import needs
from netcore.games.catalog import GAMES
from netcore.games.open_dealer import OpenDealer
from netcore.table.rounds import KeyRound
from netcore.table.terms import Terms
from tests.support.duellist import Nosy
from tests.support.tables import Solitaire
from tests.support.tampering import leaves

DUELS = [("terrible", 2, seed) for seed in range(5)]
CASES = [("boo", 3, 1), ("boo", 2, 2), *DUELS]


class Recording:
    """A game under the encrypted dealer, up to its outcome, with what the rules were told when."""

    def __init__(self, key, seats, seed):
        bot = Nosy(Random(seed)) if key == "terrible" else make_bot(key, "easy", Random(seed))
        self.play = play = Solitaire(Terms(key), seats, seed, bot)
        self.table = table = play.table
        self.served = []  # (step, need, result)
        self.rounds = []
        game = table.play.game
        advance = game.advance

        def note(result):
            self.served.append((table.step.number, game.need, result))
            return advance(result)

        game.advance = note
        while not table.ended:
            self.rounds.append(table.play.round)
            play.step()
        (self.deal,) = table.play.dealer.deals
        key_step = next(n for n, each in enumerate(self.rounds) if isinstance(each, KeyRound))
        self.secrets = [read_scalar(play.notes[key_step, seat]) for seat in range(seats)]
        self.points = {face_point(face): face for face in range(len(game.faces))}
        whole = sum(self.secrets)
        self.faces = {
            c: self.points[unmask(m, [times(whole, m.a)])] for c, m in self.deal.cards.items()
        }

    def in_the_open(self):
        """The same deal and moves under the open dealer. Yields it after each need."""
        recording = self

        class SameDeal(OpenDealer):
            def mix(self, faces, first):
                order = [recording.faces[first + i] for i in range(len(faces))]
                assert sorted(order) == sorted(faces)
                return order

            def toss(self, sizes):
                return result.values

        dealer = SameDeal(type(self.table.play.game)(len(self.secrets), {}), None)
        moves = iter(self.play.moves)
        for step, need, result in self.served:  # noqa: B007 (toss reads it)
            assert dealer.game.need == need
            dealer.step(dict(next(moves) for _ in getattr(need, "seats", ())))
            yield step, dealer


record = cache(Recording)


def test_every_game_is_covered():
    assert {key for key, _, _ in CASES} == set(GAMES)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_both_dealers_give_the_same_game_and_show_the_same_cards(case):
    game = record(*case)
    *_, (last, dealer) = game.in_the_open()
    assert dealer.history == game.table.play.history
    assert dealer.game.outcome == game.table.play.game.outcome
    assert dealer.faces == game.faces
    for seat in (None, *range(case[1])):
        assert game.table.play.view(seat, last).faces == dealer.view(seat).faces
    assert not game.table.charges, "bluffing is not cheating"


def test_the_recorded_games_hold_every_operation():
    served = [each for case in DUELS for each in record(*case).served]
    assert {"seek", "sabotage", "divine"} <= {getattr(need, "topic", None) for _, need, _ in served}
    assert {needs.Found, needs.Missed} <= {type(result) for _, _, result in served}
    boo = record(*CASES[0])
    tally = boo.table.play.game.tally(3, boo.table.play.history, boo.faces)
    assert all(sum(column) for column in zip(*tally.rows, strict=True)), "lies, caught and not"


def opened_by_coalition(game, victim):
    """Card -> the first step after which everyone but `victim`, together, can read it.

    They try every public 32-byte string as the missing share and as the salt of a seal, look for
    ciphertexts that were not re-masked, and follow their own permutations.
    """
    public = {}
    for step in game.table.steps:
        for message in step.record:
            for _, leaf in leaves(decode(message.body)):
                public.setdefault(leaf, step.number)
    pooled = sum(game.secrets) - game.secrets[victim]
    made_at = {card: public.get(masked.a, 0) for card, masked in game.deal.cards.items()}
    opened = {}
    for card, masked in game.deal.cards.items():
        rest = unmask(masked, [times(pooled, masked.a)])
        shares = [subtract(rest, point) for point in game.points]
        if steps := [
            public.get(share, 0) for share in shares if share in public or share == IDENTITY
        ]:
            opened[card] = min(steps)
    assert len({masked.a for c, masked in game.deal.cards.items() if made_at[c]}) == sum(
        map(bool, made_at.values())
    )

    for card, made in game.deal.seals.items():
        others = [seal_salt(secret, made.step, made.index) for secret in (*game.secrets, 0)]
        others.pop(victim)
        salts = {**public, **dict.fromkeys([*others, b"", bytes(32)], made.step)}
        masked, face = game.deal.cards[card], game.faces[card]
        for salt, step in salts.items():
            if isinstance(salt, bytes) and seal(made.context, masked, face, salt) == made.digest:
                opened[card] = min(step, opened.get(card, step))

    for step, need, result in game.served:
        own = [a.picked + a.rest for s, a in getattr(result, "answers", {}).items() if s != victim]
        if isinstance(need, needs.Remask | needs.Lacks) and need.seat != victim:
            own = [
                (result.card, *result.rest)
                if isinstance(result, needs.Found)
                else getattr(result, "cards", ())
            ]
        for card in (card for hand in own for card in hand):
            opened[card] = min(step, opened.get(card, step))
    return opened


@pytest.mark.parametrize("case", CASES, ids=str)
def test_all_the_other_seats_together_can_open_only_what_they_were_shown(case):
    game = record(*case)
    seats = range(case[1])
    for victim in seats:
        opened = opened_by_coalition(game, victim)
        shown_at = {}
        for step, dealer in game.in_the_open():
            for seat in seats:
                for card in dealer.view(seat).faces if seat != victim else ():
                    shown_at.setdefault(card, step)
        too_soon = {c: s for c, s in opened.items() if s < shown_at.get(c, float("inf"))}
        # The first cards of all are open by the rules, and so need no step.
        first = {
            c
            for _, need, result in game.served
            if isinstance(need, needs.Open)
            for c in result.cards
        }
        assert too_soon.keys() <= first
        assert opened.keys() == shown_at.keys(), "and the attack does open all that it should"
        assert len(opened) < len(game.faces)


def test_the_coalition_notices_one_share_too_many():
    game = Recording(*DUELS[0])
    honest = opened_by_coalition(game, 0)
    hidden = next(card for card in game.deal.cards if card not in honest)
    share = times(game.secrets[0], game.deal.cards[hidden].a)
    game.table.steps[5].record += (game.play.sign(0, [share]),)
    assert opened_by_coalition(game, 0) == {**honest, hidden: 5}


def test_a_missed_divination_shows_nothing_of_the_hand():
    checked = 0
    for game in (record(*case) for case in DUELS):
        for step, need, result in game.served:
            if isinstance(result, needs.Missed) and need.cards:
                telling = {subtract(point, face_point(need.face)) for point in game.points}
                for blinded in game.rounds[step].owed[0]:
                    assert unmask(blinded, [times(sum(game.secrets), blinded.a)]) not in telling
                    checked += 1
    assert checked


def test_a_masked_card_is_never_shown_to_a_second_seat():
    play = Solitaire(Terms("tiny", {"cards": "yes"}), 3).until(lambda t: t.play.round.prompt)
    theirs = play.table.play.game.hands[1]
    with pytest.raises(AssertionError, match="at most one seat"):
        next(play.table.play.dealer.serve(needs.Show(((2, theirs),))))


def test_card_keys_cannot_be_had_before_the_end():
    play = Solitaire(Terms("tiny"), 2).until(lambda table: table.play.round.prompt)
    with pytest.raises(AssertionError, match="no other time"):
        play.table.card_keys(0)
