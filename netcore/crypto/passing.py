"""Passing a card: from under one seat's key to under another key, without turning it over.

The holder, with X = x G, draws r and turns (a, b) into (a', b') = (r G, b - x a + r Z). One sigma
protocol, made non-interactive by Fiat-Shamir, proves knowledge of x and r with

    X = x G        a' = r G        b' - b = r Z - x a

The share x a never appears by itself: it would turn the card over for everyone.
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
)
from netcore.crypto.masking import Masked
from netcore.crypto.proofs import FalseProof


def make_pass(context: bytes, secret: int, card: Masked, to: Point, rng: Random) -> Value:
    """Return the card under the key `to`, with the proof, as they go on the wire."""
    r, w_x, w_r = (random_scalar(rng) for _ in range(3))
    of_key, of_a, of_change = _relations(card, to, secret, r)
    key, a, b, *commitments = combine(
        [of_key, of_a, [(1, card.b), *of_change], *_relations(card, to, w_x, w_r)]
    )
    c = _challenge(context, key, to, card, Masked(a, b), commitments)
    proof = (c, w_x + c * secret, w_r + c * r)
    return [[a, b], [scalar_bytes(scalar % ORDER) for scalar in proof]]


def check_pass(context: bytes, key: Point, card: Masked, to: Point, value: Value) -> Masked:
    """Check a pass, and return the card under the key `to`. Raises FalseProof or Malformed."""
    encoded, proof = fields(value, 2)
    passed = Masked(*exactly(2, read_point, encoded))  # a' is never the identity, so r is not zero
    c, s_x, s_r = exactly(3, read_scalar, proof)
    images = (key, passed.a, subtract(passed.b, card.b))
    pairs = zip(_relations(card, to, s_x, s_r), images, strict=True)
    commitments = combine([[*relation, (-c, image)] for relation, image in pairs])
    if c != _challenge(context, key, to, card, passed, commitments):
        raise FalseProof
    return passed


def _relations(card: Masked, to: Point, x: int, r: int) -> list[list[Term]]:
    return [[(x, G)], [(r, G)], [(r, to), (-x, card.a)]]


def _challenge(
    context: bytes, key: Point, to: Point, card: Masked, passed: Masked, t: Sequence[Point]
) -> int:
    return hash_to_scalar("pass", context, key, to, card, passed, t)
