"""Proofs about a single seat's secrets: card keys, shares, blinding and passed cards.

All are sigma protocols, made non-interactive by Fiat-Shamir. The first three show that one secret
scalar was used throughout. For bases P_i and values Q_i = x P_i, the prover draws w, hashes the
commitments w P_i into a challenge c, and answers s = w + c x. With one base it is Schnorr's proof;
with more, Chaum and Pedersen's. A pass is proved likewise, with two secrets.

Each `make_` gives what goes on the wire, and its `check_` gives what that proves, or raises
FalseProof or Malformed. `context` names the game, the step and the prover.
"""

from collections.abc import Sequence
from random import Random

from netcore.codec import Value, exactly, fields
from netcore.crypto.group import (
    ORDER,
    G,
    Point,
    Term,
    combine,
    hash_to_scalar,
    random_scalar,
    read_point,
    read_scalar,
    scalar_bytes,
    subtract,
    times,
    unchecked_points,
)
from netcore.crypto.masking import Masked, face_point


class FalseProof(Exception):
    """A proof has the right form, but does not hold."""


def make_key(context: bytes, secret: int, rng: Random) -> Value:
    """Make a card key with a proof of knowledge, so that it cannot be chosen to cancel others."""
    key = times(secret, G)
    return [key, _prove(["key", context], secret, [G], [key], rng)]


def check_key(context: bytes, value: Value) -> Point:
    encoded, proof = fields(value, 2)
    key = read_point(encoded)
    _verify(["key", context], [G], [key], proof)
    return key


def make_shares(context: bytes, secret: int, cards: Sequence[Masked], rng: Random) -> Value:
    """Make a decryption share for each card, with one proof that all use the key's secret."""
    bases = [G, *(card.a for card in cards)]
    values = combine([[(secret, base)] for base in bases])
    return [values[1:], _prove(["shares", context, cards], secret, bases, values, rng)]


def check_shares(
    context: bytes, key: Point, cards: Sequence[Masked], value: Value
) -> tuple[Point, ...]:
    encoded, proof = fields(value, 2)
    shares = unchecked_points(len(cards), encoded)
    _verify(["shares", context, cards], [G, *(card.a for card in cards)], [key, *shares], proof)
    return shares


def make_blinded(context: bytes, card: Masked, face: int, rng: Random) -> tuple[Masked, Value]:
    """Make (card - face) times a fresh secret, with its proof.

    It unmasks to the identity if the card is that face, and otherwise to a random point, which says
    nothing of what the card is instead.
    """
    secret = random_scalar(rng)
    bases = _difference(card, face)
    values = Masked(*(times(secret, base) for base in bases))
    return values, _prove(["blinded", context, card, face], secret, bases, values, rng)


def check_blinded(context: bytes, card: Masked, face: int, value: Value) -> Masked:
    encoded, proof = fields(value, 2)
    values = exactly(2, read_point, encoded)  # never the identity, so the secret is not zero
    _verify(["blinded", context, card, face], _difference(card, face), values, proof)
    return Masked(*values)


def make_pass(context: bytes, secret: int, card: Masked, to: Point, rng: Random) -> Value:
    """Move a card from under the holder's key to under `to`, without turning it over.

    The holder, with X = x G, draws r and turns (a, b) into (a', b') = (r G, b - x a + r Z), where Z
    is `to`. It proves knowledge of x and r with

        X = x G        a' = r G        b' - b = r Z - x a

    The share x a never appears by itself: it would turn the card over for everyone.
    """
    r, w_x, w_r = (random_scalar(rng) for _ in range(3))
    of_key, of_a, of_change = _pass_relations(card, to, secret, r)
    key, a, b, *commitments = combine(
        [of_key, of_a, [(1, card.b), *of_change], *_pass_relations(card, to, w_x, w_r)]
    )
    c = _pass_challenge(context, key, to, card, Masked(a, b), commitments)
    proof = (c, w_x + c * secret, w_r + c * r)
    return [[a, b], [scalar_bytes(scalar % ORDER) for scalar in proof]]


def check_pass(context: bytes, key: Point, card: Masked, to: Point, value: Value) -> Masked:
    """Check a pass, and return the card under the key `to`. Raises FalseProof or Malformed."""
    encoded, proof = fields(value, 2)
    passed = Masked(*exactly(2, read_point, encoded))  # a' is never the identity, so r is not zero
    c, s_x, s_r = exactly(3, read_scalar, proof)
    images = (key, passed.a, subtract(passed.b, card.b))
    pairs = zip(_pass_relations(card, to, s_x, s_r), images, strict=True)
    commitments = combine([[*relation, (-c, image)] for relation, image in pairs])
    if c != _pass_challenge(context, key, to, card, passed, commitments):
        raise FalseProof
    return passed


def _pass_relations(card: Masked, to: Point, x: int, r: int) -> list[list[Term]]:
    return [[(x, G)], [(r, G)], [(r, to), (-x, card.a)]]


def _pass_challenge(
    context: bytes, key: Point, to: Point, card: Masked, passed: Masked, t: Sequence[Point]
) -> int:
    return hash_to_scalar("pass", context, key, to, card, passed, t)


def _difference(card: Masked, face: int) -> list[Point]:
    return [card.a, subtract(card.b, face_point(face))]


def _prove(
    claim: Value, x: int, bases: Sequence[Point], values: Sequence[Point], rng: Random
) -> Value:
    w = random_scalar(rng)
    commitments = combine([[(w, base)] for base in bases])
    c = hash_to_scalar("same scalar", claim, bases, values, commitments)
    return [scalar_bytes(c), scalar_bytes((w + c * x) % ORDER)]


def _verify(claim: Value, bases: Sequence[Point], values: Sequence[Point], proof: Value) -> None:
    c, s = exactly(2, read_scalar, proof)
    sums = [[(s, p), (-c, q)] for p, q in zip(bases, values, strict=True)]
    commitments = combine(sums, unchecked=values)
    if c != hash_to_scalar("same scalar", claim, bases, values, commitments):
        raise FalseProof
