"""The encrypted dealer against the open one, and against a coalition of all other seats.

The coalition uses only the group's algebra, which the fast group shares with the curve.
"""

from functools import cache
from random import Random

import pytest

from netcore.catalog import GAMES
from netcore.codec import decode
from netcore.crypto.group import IDENTITY, read_scalar, subtract, times
from netcore.crypto.masking import face_point, unmask
from netcore.crypto.seals import seal_salt
from netcore.games import needs
from netcore.games.boo import Phase
from netcore.games.boo.events import Replaced
from netcore.table.choices import LacksRound
from netcore.table.rounds import KeyRound
from netcore.table.showing import ShowRound
from netcore.table.terms import Terms
from tests.support.bots import bot_for
from tests.support.cached_crypto import cached_curve
from tests.support.duellist import Nosy
from tests.support.fast_group import fast_group
from tests.support.removing_dealer import RemovingDealer
from tests.support.tables import Solitaire
from tests.support.tampering import leaves


@pytest.fixture(autouse=True)
def group(request):
    with cached_curve() if "on_the_curve" in request.node.name else fast_group():
        yield


def passing(table):
    round_ = table.play.round
    return isinstance(round_, ShowRound) and any(owed.passes for owed in round_.owed.values())


def onlooker(table):
    game = table.play.game
    return max(set(game.remaining) - {game.turn, game.shouter, *table.step.speakers}, default=None)


def neighbour_in_a_draw(table):
    game = table.play.game
    return game.clockwise(game.turn)[0] if game.phase is Phase.DRAW and game.plays > 8 else None


# Each says whom to vote out of the open step, if anyone.
REMOVALS = {
    "in a draw": neighbour_in_a_draw,
    "in a verdict": lambda t: onlooker(t) if t.play.game.phase is Phase.VERDICT else None,
    "in a pass": lambda t: onlooker(t) if passing(t) else None,
    "in a peek": lambda t: 1 - t.step.speakers[0] if passing(t) else None,
}


# The game, its seats, the seed, the protocol, and the removals in turn.
DUELS = [("terrible", 2, seed, 3, ()) for seed in (0, 3, 9, 10)]
BOO = ("boo", 5, 2, 3, ("in a draw", "in a verdict"))
CASES = [
    BOO,
    ("boo", 4, 0, 2, ("in a pass",)),
    *DUELS,
    ("terrible", 2, 1, 2, ("in a peek",)),
    ("boo", 2, 2, 1, ()),
    ("terrible", 2, 10, 1, ()),
]


class Recording:
    """A game under the encrypted dealer, up to its outcome, with what the rules were told when."""

    def __init__(self, key, seats, seed, protocol, removals):
        bot = Nosy(Random(seed)) if key == "terrible" else bot_for(key, "easy", Random(seed))
        self.play = play = Solitaire(Terms(key), seats, seed, bot, protocol)
        self.table = table = play.table
        self.served = []  # (step, need, result); a removal's result is its seat
        self.rounds, self.heard = [], []
        game, removals = table.play.game, list(removals)
        advance = game.advance

        def note(result):
            self.served.append((table.step.number, game.need, result))
            return advance(result)

        game.advance = note
        while not table.ended:
            self.rounds.append(table.play.round)
            self.heard.append(table.heard)
            if removals and (seat := REMOVALS[removals[0]](table)) is not None:
                self.served.append((table.step.number, game.need, seat))
                play.remove(seat)
                del removals[0]
            else:
                play.step()
        assert not removals
        (self.deal,) = table.play.dealer.deals
        key_step = next(n for n, each in enumerate(self.rounds) if isinstance(each, KeyRound))
        self.secrets = [read_scalar(play.notes[key_step, seat]) for seat in range(seats)]
        self.points = {face_point(face): face for face in range(len(game.faces))}
        self.opened = {
            card: face
            for _, need, result in self.served
            if isinstance(need, needs.Open)
            for card, face in zip(result.cards, need.faces, strict=True)
        }
        self.faces = dict(self.opened)
        for card, lock, masked in self.ciphertexts():
            face = self.points[self.without(masked, lock)]
            assert self.faces.setdefault(card, face) == face, "all copies are of one card"

    def without(self, masked, seats):
        """What is left once these seats' keys are taken off."""
        return unmask(masked, [times(sum(self.secrets[seat] for seat in seats), masked.a)])

    def ciphertexts(self):
        """Each card as it was made, and each pass of it, even in a step that was dropped."""
        for card, copies in self.deal.copies.items():
            yield card, *next(iter(copies.items()))
        locks = {key: {seat} for seat, key in self.deal.keys.items()}
        locks |= {key: lock for lock, key in self.deal._sums.items()}
        for round_, heard in zip(self.rounds, self.heard, strict=True):
            for seat, said in heard.items() if isinstance(round_, ShowRound) else ():
                for card, masked in said.passes.items():
                    yield card, locks[round_.owed[seat].passes[card][1]], masked

    def in_the_open(self):
        """The same deal and moves under the open dealer. Yields it after each need."""
        recording = self

        class SameDeal(RemovingDealer):
            def mix(self, faces, first):
                order = [recording.faces[first + i] for i in range(len(faces))]
                assert sorted(order) == sorted(faces)
                return order

            def toss(self, sizes):
                return result.values

        game = type(self.table.play.game)(len(self.secrets), {})
        dealer, moves = SameDeal(game, None, self.table.charter.protocol), iter(self.play.moves)
        for step, need, result in self.served:
            assert dealer.game.need == need
            if isinstance(result, int):
                dealer.remove([result])
            else:
                dealer.step(dict(next(moves) for _ in getattr(need, "seats", ())))
            yield step, dealer


record = cache(Recording)


def test_every_game_is_covered_under_each_protocol_and_across_a_removal():
    assert {(c[0], c[3]) for c in CASES} == {(key, p) for key in GAMES for p in (1, 2, 3)}
    assert {case[0] for case in CASES if case[4]} == set(GAMES)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_both_dealers_give_the_same_game_and_show_the_same_cards(case):
    check_against_the_open_dealer(record(*case))


def check_against_the_open_dealer(game):
    *_, (last, dealer) = game.in_the_open()
    assert dealer.history == [e for e in game.table.play.history if e not in game.table.removals]
    assert dealer.game.outcome == game.table.play.game.outcome
    assert dealer.faces == game.faces
    for seat in (None, *game.table.charter.seats):
        assert game.table.play.view(seat, last).faces == dealer.view(seat).faces
    assert not game.table.charges, "bluffing is not cheating"


def test_the_recorded_games_hold_every_operation():
    for cases in (DUELS, CASES[-1:]):
        served = [each for case in cases for each in record(*case).served]
        topics = {getattr(need, "topic", None) for _, need, _ in served}
        assert {"seek", "sabotage", "divine"} <= topics
        assert {needs.Found, needs.Missed} <= {type(result) for _, _, result in served}
    boo = record(*BOO)
    history = boo.table.play.history
    tally = boo.table.play.game.tally(BOO[1], history, boo.faces)
    assert all(sum(column) for column in zip(*tally.rows, strict=True)), "lies, caught and not"
    assert sum(isinstance(event, Replaced) for event in history) == 2


def opened_by_coalition(game, victim):
    """Card -> the first step after which everyone but `victim`, together, can read it.

    They take their keys off every ciphertext, try every public 32-byte string as the missing share
    and as the salt of a seal, look for ciphertexts that were not re-masked, and follow their own
    permutations.
    """
    public = {}
    for step in game.table.steps:
        for message in step.record:
            for _, leaf in leaves(decode(message.body)):
                public.setdefault(leaf, step.number)
    opened = {}

    def opens(card, step):
        opened[card] = min(step, opened.get(card, step))

    ciphertexts = list(game.ciphertexts())
    assert len({masked.a for _, _, masked in ciphertexts}) == len(ciphertexts)
    left_at = next((each.step for each in game.table.removals if each.seat == victim), float("inf"))
    for card, lock, masked in ciphertexts:
        if public[masked.a] > left_at and len(lock) > 1:
            continue  # a deck that the others made without the victim is no secret from them all
        share = subtract(game.without(masked, lock - {victim}), face_point(game.faces[card]))
        if share == IDENTITY or share in public:
            opens(card, max(public[masked.a], public.get(share, 0)))

    for card, made in game.deal.seals.items():
        others = [seal_salt(secret, made.step, made.index) for secret in (*game.secrets, 0)]
        others.pop(victim)
        salts = {**public, **dict.fromkeys([*others, b"", bytes(32)], made.step)}
        for salt, step in salts.items():
            if isinstance(salt, bytes) and made.matches(game.faces[card], salt):
                opens(card, step)

    for step, need, result in game.served:
        own = [a.picked + a.rest for s, a in getattr(result, "answers", {}).items() if s != victim]
        if isinstance(need, needs.Remask | needs.Lacks) and need.seat != victim:
            own = [
                (result.card, *result.rest)
                if isinstance(result, needs.Found)
                else getattr(result, "cards", ())
            ]
        for card in (card for hand in own for card in hand):
            opens(card, step)
    return opened


def shown_to_coalition(game, victim):
    """Card -> the step in which the rules show it to someone other than `victim`."""
    shown_at = {}
    for step, dealer in game.in_the_open():
        for seat, cards in (*dealer._private.items(), (None, dealer._public)):
            for card in cards.keys() - shown_at.keys() if seat != victim else ():
                shown_at[card] = step
    return {card: step for card, step in shown_at.items() if card not in game.opened}


def dropped_while_showing(game, victim):
    """Cards that the rules were showing to the others when a removal dropped the step."""
    return {
        card: step
        for step, need, result in game.served
        if isinstance(result, int)
        for seat, cards in getattr(need, "hands", [(None, getattr(need, "cards", ()))])
        for card in cards
        if seat != victim and isinstance(need, needs.Show | needs.Reveal)
    }


@pytest.mark.parametrize("case", CASES, ids=str)
def test_all_the_other_seats_together_can_open_only_what_they_were_shown(case):
    check_against_each_coalition(record(*case))


def test_the_dealers_agree_and_no_coalition_learns_more_on_the_curve():
    game = Recording(*DUELS[-1])
    assert {"seek", "sabotage", "divine"} <= {getattr(n, "topic", 0) for _, n, _ in game.served}
    check_against_the_open_dealer(game)
    check_against_each_coalition(game)


def check_against_each_coalition(game):
    for victim in game.table.charter.seats:
        opened, shown_at = opened_by_coalition(game, victim), shown_to_coalition(game, victim)
        due = dict(shown_at)
        for card, step in dropped_while_showing(game, victim).items():
            due[card] = min(step, due.get(card, step))
        assert not {c: s for c, s in opened.items() if s < due.get(c, float("inf"))}
        if victim in game.table.remaining:
            assert opened.keys() >= shown_at.keys(), "and the attack does open all that it should"
        assert len(opened) < len(game.deal.copies)


def test_a_draw_that_was_seen_in_a_dropped_step_never_comes_into_play():
    game = record(*BOO)
    step, need, leaver = next(each for each in game.served if isinstance(each[2], int))
    ((drawer, (card,)),) = need.hands
    victim = min(set(range(BOO[1])) - {drawer, leaver})
    assert opened_by_coalition(game, victim)[card] == step
    assert card in game.table.play.game.aside and card not in shown_to_coalition(game, victim)


def test_the_coalition_notices_one_share_too_many():
    game = Recording(*DUELS[0])
    honest = opened_by_coalition(game, 0)
    card, _, masked = next(each for each in game.ciphertexts() if each[0] not in honest)
    game.table.steps[5].record += (game.play.sign(0, [times(game.secrets[0], masked.a)]),)
    assert opened_by_coalition(game, 0) == {**honest, card: 5}


def test_a_missed_divination_shows_nothing_of_the_hand():
    checked = 0
    for game in (record(*case) for case in (*DUELS, CASES[-1])):
        for round_, heard in zip(game.rounds, game.heard, strict=True):
            for seat, search in heard.items() if isinstance(round_, LacksRound) else ():
                telling = {subtract(point, face_point(round_.face)) for point in game.points}
                for blinded in () if search.found else search.cards:
                    assert game.without(blinded, game.deal.own(seat)) not in telling
                    checked += 1
    assert checked


def test_the_accused_alone_opens_a_challenged_card():
    game = record(*BOO)
    verdicts = [(s, need) for s, need, result in game.served if isinstance(need, needs.Reveal)]
    assert verdicts
    for step, need in verdicts:
        assert game.rounds[step].speakers == (game.deal.seals[need.cards[0]].seat,)


def at_a_turn(protocol):
    play = Solitaire(Terms("tiny", {"cards": "yes"}), 3, protocol=protocol)
    return play.until(lambda table: table.play.round.prompt).table.play


def test_a_card_that_one_seat_was_shown_reaches_a_second_by_a_pass_and_no_share():
    play = at_a_turn(3)
    (theirs,) = play.game.hands[1]
    round_ = next(play.dealer.serve(needs.Show(((2, (theirs,)),))))
    assert [(s, [*d.shares], [*d.passes]) for s, d in round_.owed.items()] == [(1, [], [theirs])]


def test_under_protocol_1_a_masked_card_is_never_shown_to_a_second_seat():
    play = at_a_turn(1)
    with pytest.raises(AssertionError, match="at most one seat"):
        next(play.dealer.serve(needs.Show(((2, play.game.hands[1]),))))


def test_card_keys_cannot_be_had_before_the_end():
    play = Solitaire(Terms("tiny"), 2).until(lambda table: table.play.round.prompt)
    with pytest.raises(AssertionError, match="no other time"):
        play.table.card_keys(0)
