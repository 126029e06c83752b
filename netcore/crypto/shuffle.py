"""The Terelius-Wikström proof of a shuffle.

It follows Haenni, Locher, Koenig and Dubuis, "Pseudo-Code Algorithms for Verifiable
Re-Encryption Mix-Nets" (2017), in additive notation. The proof carries the challenge in place of
the commitments t, which the verifier recomputes.

    paper         here                    paper               here
    e, e'         before, after           c (bold)            columns
    psi           order                   r (bold)            column_masks
    r' (bold)     masks                   c-hat (bold)        chain
    pk            key                     r-hat (bold)        chain_masks
    h, h_i        h, hs                   omega_1..4, s_1..4  w[0..3], s[0..3]
    u, u'         u, u_after              omega-hat, s-hat    w_chain, s_chain
    c             c                       omega', s'          w_order, s_order
"""

from collections.abc import Sequence
from functools import cache
from math import prod
from random import Random

from netcore.codec import Value, exactly, fields
from netcore.crypto.group import (
    ORDER,
    G,
    Point,
    Term,
    combine,
    hash_to_point,
    hash_to_scalar,
    random_scalars,
    read_scalar,
    scalar_bytes,
    subtract,
    total,
    unchecked_points,
)
from netcore.crypto.hashing import digest
from netcore.crypto.masking import Masked, flatten, pair_up, remask
from netcore.crypto.proofs import FalseProof


def make_shuffle(
    context: bytes, key: Point, before: Sequence[Masked], order: Sequence[int], rng: Random
) -> tuple[tuple[Masked, ...], Value]:
    """Re-mask the cards, with `before[order[i]]` in place i.

    Return the new cards, and what goes on the wire: those cards with their proof.
    """
    masks = random_scalars(len(before), rng)
    after = remask([before[j] for j in order], masks, key)
    return after, [flatten(after), prove(context, key, before, after, order, masks, rng)]


def check_shuffle(
    context: bytes, key: Point, before: Sequence[Masked], value: Value
) -> tuple[Masked, ...]:
    """Check a shuffle, and return the shuffled cards. Raises FalseProof or Malformed."""
    cards, proof = fields(value, 2)
    after = pair_up(unchecked_points(2 * len(before), cards))
    verify(context, key, before, after, proof)
    return after


def prove(
    context: bytes,
    key: Point,
    before: Sequence[Masked],
    after: Sequence[Masked],
    order: Sequence[int],
    masks: Sequence[int],
    rng: Random,
) -> Value:
    n = len(before)
    h, hs = _generators(n)

    # Commit to the permutation matrix, column by column.
    column_masks = random_scalars(n, rng)
    place = {j: i for i, j in enumerate(order)}
    columns = combine([[(column_masks[j], G), (1, hs[place[j]])] for j in range(n)])
    statement, u = _challenges(context, key, before, after, columns)
    u_after = [u[j] for j in order]

    # Link i of the chain is chain_masks[i] G + u_after[i] times link i-1, starting from h. We
    # track each link as on_g G + on_h h, so that no link has to wait for the one before.
    chain_masks = random_scalars(n, rng)
    links = [(0, 1)]
    for mask, factor in zip(chain_masks, u_after, strict=True):
        on_g, on_h = links[-1]
        links.append(((mask + factor * on_g) % ORDER, factor * on_h % ORDER))
    chain = combine([[(on_g, G), (on_h, h)] for on_g, on_h in links[1:]])

    w, w_chain, w_order = random_scalars(4, rng), random_scalars(n, rng), random_scalars(n, rng)
    t = combine(_relations(key, after, chain, w, w_chain, w_order))
    c = hash_to_scalar("shuffle challenge", statement, chain, t)

    def answer(nonces: Sequence[int], secrets: Sequence[int]) -> list[bytes]:
        return [scalar_bytes((w + c * x) % ORDER) for w, x in zip(nonces, secrets, strict=True)]

    secrets = [sum(column_masks), links[-1][0], _dot(column_masks, u), _dot(masks, u_after)]
    answers = [answer(w, secrets), answer(w_chain, chain_masks), answer(w_order, u_after)]
    return [columns, chain, scalar_bytes(c), *answers]


def verify(
    context: bytes, key: Point, before: Sequence[Masked], after: Sequence[Masked], proof: Value
) -> None:
    n = len(before)
    h, _ = _generators(n)
    parts = fields(proof, 6)
    columns, chain = unchecked_points(n, parts[0]), unchecked_points(n, parts[1])
    c = read_scalar(parts[2])
    s, s_chain, s_order = (
        exactly(k, read_scalar, p) for k, p in zip((4, n, n), parts[3:], strict=True)
    )
    statement, u = _challenges(context, key, before, after, columns)

    # What each relation comes to when the secrets are put in, from public values alone.
    images: list[list[Term]] = [
        [(1, chain[-1]), (-prod(u), h)],
        _terms(u, columns),
        _terms(u, [card.a for card in before]),
        _terms(u, [card.b for card in before]),
        *([(1, link)] for link in chain),
    ]
    first, *relations = _relations(key, after, chain, s, s_chain, s_order)
    sums = [
        [*relation, *((-c * scalar, point) for scalar, point in image)]
        for relation, image in zip(relations, images, strict=True)
    ]
    t = combine(sums, unchecked=[*flatten(after), *columns, *chain])
    # t_1 comes last, because it adds up the columns, which have only now been checked.
    t[:0] = combine([[*first, (-c, subtract(total(columns), _sum_of_generators(n)))]])
    if c != hash_to_scalar("shuffle challenge", statement, chain, t):
        raise FalseProof


def _relations(
    key: Point,
    after: Sequence[Masked],
    chain: Sequence[Point],
    x: Sequence[int],
    x_chain: Sequence[int],
    x_order: Sequence[int],
) -> list[list[Term]]:
    """Return the paper's t_1, t_2, t_3, both halves of t_4, and t-hat, as linear maps of x."""
    h, hs = _generators(len(after))
    previous = [h, *chain[:-1]]
    return [
        [(x[0], G)],
        [(x[1], G)],
        [(x[2], G), *_terms(x_order, hs)],
        [(-x[3], G), *_terms(x_order, [card.a for card in after])],
        [(-x[3], key), *_terms(x_order, [card.b for card in after])],
        *([(x_chain[i], G), (x_order[i], link)] for i, link in enumerate(previous)),
    ]


def _challenges(
    context: bytes,
    key: Point,
    before: Sequence[Masked],
    after: Sequence[Masked],
    columns: Sequence[Point],
) -> tuple[bytes, list[int]]:
    statement = digest("shuffle statement", context, key, before, after, columns)
    return statement, [hash_to_scalar("shuffle u", statement, i) for i in range(len(before))]


def _generators(n: int) -> tuple[Point, list[Point]]:
    h, *hs = (hash_to_point("generator", i) for i in range(n + 1))
    return h, hs


@cache
def _sum_of_generators(n: int) -> Point:
    return total(_generators(n)[1])


def _dot(xs: Sequence[int], ys: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(xs, ys, strict=True))


def _terms(scalars: Sequence[int], points: Sequence[Point]) -> list[Term]:
    return list(zip(scalars, points, strict=True))
