"""The prime-order subgroup of Ed25519, written additively.

libsodium refuses the identity and the zero scalar. Here every operation is total, so that no
choice of values by other players can raise an error. Bad points are kept out as they arrive.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import chain
from random import Random
from typing import NewType

from nacl import bindings as sodium
from nacl.exceptions import RuntimeError as SodiumError

from netcore.codec import Value, blob, exactly
from netcore.crypto import parallel
from netcore.crypto.hashing import digest, wide_digest
from netcore.errors import Malformed
from netcore.phrases import phrase

Point = NewType("Point", bytes)
Term = tuple[int, Point]  # a scalar times a point

ORDER = 2**252 + 27742317777372353535851937790883648493
G = Point(bytes.fromhex("58" + "66" * 31))
IDENTITY = Point((1).to_bytes(32, "little"))

PIECE = 18  # terms of a long sum that make one job

_NOT_A_POINT = phrase("a point is not in the group")


def random_scalar(rng: Random) -> int:
    return rng.randrange(1, ORDER)


def random_scalars(count: int, rng: Random) -> list[int]:
    """Draw them in one read of the generator. With 512 bits for each, the bias is negligible."""
    data = rng.randbytes(64 * count)
    return [int.from_bytes(data[i : i + 64]) % ORDER for i in range(0, len(data), 64)]


def hash_to_scalar(label: str, *parts: Value) -> int:
    return wide_digest(label, *parts) % ORDER


@cache
def hash_to_point(label: str, index: int) -> Point:
    """A point whose logarithm nobody knows. `from_uniform` does no hashing of its own."""
    return Point(sodium.crypto_core_ed25519_from_uniform(digest(label, index)))


def add(p: Point, q: Point) -> Point:
    return Point(sodium.crypto_core_ed25519_add(p, q))


def subtract(p: Point, q: Point) -> Point:
    return Point(sodium.crypto_core_ed25519_sub(p, q))


def total(points: Sequence[Point]) -> Point:
    return reduce(add, points) if points else IDENTITY


def times(scalar: int, point: Point) -> Point:
    scalar %= ORDER
    if scalar == 0 or point == IDENTITY:
        return IDENTITY
    if scalar == 1:
        return point
    if point == G:
        return Point(sodium.crypto_scalarmult_ed25519_base_noclamp(scalar_bytes(scalar)))
    return Point(sodium.crypto_scalarmult_ed25519_noclamp(scalar_bytes(scalar), point))


def combine(sums: Sequence[Sequence[Term]], unchecked: Sequence[Point] = ()) -> list[Point]:
    """The value of each sum of terms. Nearly all our time goes here, so it uses several cores.

    Raises Malformed unless `read_point` would take each of the `unchecked` points. libsodium makes
    that very check on any point that it multiplies, so only the others need it made for them.
    """
    multiplied = {point for terms in sums for scalar, point in terms if scalar % ORDER > 1}
    for point in unchecked:
        if point == IDENTITY or point not in multiplied:
            read_point(point)
    cuts = [[terms[i : i + PIECE] for i in range(0, len(terms), PIECE)] for terms in sums]
    try:
        values = iter(parallel.run_jobs(_value, [*chain(*cuts)]))
    except SodiumError as error:
        raise Malformed(_NOT_A_POINT) from error
    return [total([next(values) for _ in pieces]) for pieces in cuts]


def _value(terms: Sequence[Term]) -> Point:
    on_g = sum(scalar for scalar, point in terms if point == G)  # a new deck has dozens
    products = [times(scalar, point) for scalar, point in terms if point != G]
    return total([times(on_g, G), *products] if on_g else products)


def scalar_bytes(scalar: int) -> bytes:
    return scalar.to_bytes(32, "little")


def read_scalar(value: Value) -> int:
    scalar = int.from_bytes(blob(value, 32), "little")
    if scalar >= ORDER:
        raise Malformed(phrase("a scalar is not reduced"))
    return scalar


def read_point(value: Value) -> Point:
    """A canonical point of the prime-order subgroup, other than the identity."""
    if not sodium.crypto_core_ed25519_is_valid_point(point := blob(value, 32)):
        raise Malformed(_NOT_A_POINT)
    return Point(point)


def unchecked_points(count: int, value: Value) -> tuple[Point, ...]:
    """Read points by their form alone. Nothing may rest on them until `combine` checks them."""
    return exactly(count, lambda point: Point(blob(point, 32)), value)
