from collections import Counter
from random import Random

import pytest

from netcore.crypto import proofs, shuffle
from netcore.crypto.group import IDENTITY, G, add, random_scalar, subtract, times, total
from netcore.crypto.masking import Masked, face_point, flatten, open_card, remask, unmask
from netcore.crypto.proofs import FalseProof
from netcore.errors import Malformed
from netcore.table.rounds import random_order
from tests.support.tampering import leaves, neighbours, plain, replaced

RNG = Random(1)
SECRETS = [random_scalar(RNG) for _ in range(3)]
KEYS = [times(secret, G) for secret in SECRETS]
JOINT = total(KEYS)
CARDS = remask([open_card(face, JOINT) for face in range(4)], [11, 12, 13, 14], JOINT)
HERE = b"game, step and seat"
ORDER = [2, 0, 3, 1]
(HELD,) = remask([open_card(2, KEYS[0])], [15], KEYS[0])

# name: (the proof, its check, and that check's statement)
PROOFS = {
    "key": (proofs.make_key(HERE, SECRETS[0], RNG), proofs.check_key, [HERE]),
    "shares": (
        proofs.make_shares(HERE, SECRETS[0], CARDS, RNG),
        proofs.check_shares,
        [HERE, KEYS[0], CARDS],
    ),
    "blinded": (
        proofs.make_blinded(HERE, CARDS[0], 3, RNG),
        proofs.check_blinded,
        [HERE, CARDS[0], 3],
    ),
    "pass": (
        proofs.make_pass(HERE, SECRETS[0], HELD, KEYS[1], RNG),
        proofs.check_pass,
        [HERE, KEYS[0], HELD, KEYS[1]],
    ),
    "shuffle": (
        shuffle.make_shuffle(HERE, JOINT, CARDS, ORDER, RNG)[1],
        shuffle.check_shuffle,
        [HERE, JOINT, CARDS],
    ),
    "shuffle of one": (
        shuffle.make_shuffle(HERE, JOINT, CARDS[:1], [0], RNG)[1],
        shuffle.check_shuffle,
        [HERE, JOINT, CARDS[:1]],
    ),
}


def decrypt(card):
    return unmask(card, [times(secret, card.a) for secret in SECRETS])


def variations(part):
    """Give altered forms of one part of a statement."""
    if isinstance(part, int):
        yield part + 1
    elif isinstance(part, bytes):
        yield part + b"!" if part == HERE else add(part, G)
    else:
        for index, item in enumerate(part):
            for other in variations(item):
                items = [*part[:index], other, *part[index + 1 :]]
                yield Masked(*items) if isinstance(part, Masked) else items


@pytest.mark.parametrize("name", PROOFS)
def test_changing_any_part_of_a_proof_gets_it_refused(name):
    proof, check, statement = PROOFS[name]
    proof = plain(proof)
    assert check(*statement, proof)
    for path, leaf in leaves(proof):
        changes = list(neighbours(leaf))
        assert changes
        for changed in (*changes, IDENTITY, bytes(32), leaf[:-1], 7):
            with pytest.raises((FalseProof, Malformed)):
                check(*statement, replaced(proof, path, changed))


@pytest.mark.parametrize("name", PROOFS)
def test_a_proof_holds_for_its_own_statement_only(name):
    proof, check, statement = PROOFS[name]
    for index, part in enumerate(statement):
        for other in variations(part):
            with pytest.raises(FalseProof):
                check(*statement[:index], other, *statement[index + 1 :], plain(proof))


def test_a_shuffle_keeps_the_faces_and_changes_every_point():
    after = shuffle.check_shuffle(HERE, JOINT, CARDS, plain(PROOFS["shuffle"][0]))
    assert [decrypt(card) for card in after] == [face_point(face) for face in ORDER]
    assert not set(flatten(after)) & set(flatten(CARDS))


def move_between_cards(cards):
    """Leaves the sum of the deck as it was."""
    first, second, *rest = cards
    return [Masked(first.a, add(first.b, G)), Masked(second.a, subtract(second.b, G)), *rest]


@pytest.mark.parametrize(
    "fix",
    [
        lambda cards: [open_card(9, JOINT), *cards[1:]],
        lambda cards: [cards[1], *cards[1:]],
        lambda cards: [cards[1], cards[0], *cards[2:]],
        lambda cards: [Masked(add(cards[0].a, G), cards[0].b), *cards[1:]],
        move_between_cards,
    ],
    ids=["invented", "duplicated", "not as committed", "spoiled", "sum kept"],
)
def test_the_honest_prover_cannot_prove_a_false_shuffle(fix):
    masks = [5, 6, 7, 8]
    after = fix(remask([CARDS[j] for j in ORDER], masks, JOINT))
    proof = shuffle.prove(HERE, JOINT, CARDS, after, ORDER, masks, Random(2))
    with pytest.raises(FalseProof):
        shuffle.verify(HERE, JOINT, CARDS, after, plain(proof))


def test_a_passed_card_is_for_its_receiver_alone():
    passed = proofs.check_pass(*PROOFS["pass"][2], plain(PROOFS["pass"][0]))
    readings = [unmask(passed, [times(secret, passed.a)]) for secret in SECRETS]
    assert [reading == face_point(2) for reading in readings] == [False, True, False]
    sent = {leaf for _, leaf in leaves(plain(PROOFS["pass"][0]))}
    assert not sent & {times(SECRETS[0], HELD.a), face_point(2), *HELD}


@pytest.mark.parametrize(
    ("secret", "card", "to"),
    [
        (SECRETS[2], HELD, KEYS[1]),
        (SECRETS[0], Masked(HELD.a, add(HELD.b, subtract(face_point(3), face_point(2)))), KEYS[1]),
        (SECRETS[0], HELD, KEYS[2]),
    ],
    ids=["another key", "another face", "another receiver"],
)
def test_the_honest_prover_cannot_prove_a_false_pass(secret, card, to, monkeypatch):
    """It hashes the true statement, so only the three equations can refuse it."""
    challenge = proofs._pass_challenge
    monkeypatch.setattr(
        proofs,
        "_pass_challenge",
        lambda context, _key, _to, _card, *rest: challenge(context, KEYS[0], KEYS[1], HELD, *rest),
    )
    false = proofs.make_pass(HERE, secret, card, to, Random(2))
    with pytest.raises(FalseProof):
        proofs.check_pass(HERE, KEYS[0], HELD, KEYS[1], plain(false))


def test_a_pass_with_no_mask_is_refused(monkeypatch):
    """With r = 0 the proof holds, and the card lies open."""
    scalars = iter([0, 5, 6])
    monkeypatch.setattr(proofs, "random_scalar", lambda rng: next(scalars))
    bare = proofs.make_pass(HERE, SECRETS[0], HELD, KEYS[1], RNG)
    assert bare[0] == [IDENTITY, face_point(2)]
    with pytest.raises(Malformed):
        proofs.check_pass(HERE, KEYS[0], HELD, KEYS[1], plain(bare))


def test_a_key_chosen_to_cancel_another_cannot_be_proved():
    _, proof = proofs.make_key(HERE, 5, Random(3))
    with pytest.raises(FalseProof):
        proofs.check_key(HERE, plain([subtract(times(5, G), KEYS[1]), proof]))


def test_a_blinded_card_shows_only_whether_it_is_the_face():
    def outcome(face):
        made = plain(proofs.make_blinded(HERE, CARDS[2], face, RNG))
        return decrypt(proofs.check_blinded(HERE, CARDS[2], face, made))

    assert outcome(2) == IDENTITY
    misses = {outcome(1), outcome(1), subtract(face_point(2), face_point(1)), IDENTITY}
    assert len(misses) == 4


def test_the_unpicked_cards_are_in_uniform_order():
    rng = Random(4)
    orders = Counter(tuple(random_order(4, rng, first=[2])) for _ in range(3_000))
    assert {order[0] for order in orders} == {2}
    assert len(orders) == 6 and all(420 < count < 580 for count in orders.values())
