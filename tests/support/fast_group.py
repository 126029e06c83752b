"""A stand-in for the curve, for tests that play games by the thousand.

A point is its own logarithm, so nothing is secret. Every proof is still made and checked at
least once, and a false one still fails.
"""

from contextlib import contextmanager
from types import SimpleNamespace
from unittest.mock import patch

from netcore.crypto import group, shuffle
from netcore.crypto.group import IDENTITY, ORDER, G
from netcore.platform import cores
from tests.support.cached_crypto import checks_cached


def _point(logarithm):
    logarithm %= ORDER
    return G if logarithm == 1 else (logarithm + 1).to_bytes(32, "little")


def _log(point):
    return 1 if point == G else int.from_bytes(point, "little") - 1


def _scalar(data):
    return int.from_bytes(data, "little")


_SODIUM = SimpleNamespace(
    crypto_core_ed25519_add=lambda p, q: _point(_log(p) + _log(q)),
    crypto_core_ed25519_sub=lambda p, q: _point(_log(p) - _log(q)),
    crypto_core_ed25519_from_uniform=lambda data: _point(_scalar(data)),
    crypto_core_ed25519_is_valid_point=lambda p: p != IDENTITY,
    crypto_scalarmult_ed25519_base_noclamp=lambda n: _point(_scalar(n)),
    crypto_scalarmult_ed25519_noclamp=lambda n, p: _point(_scalar(n) * _log(p)),
)


def _value(terms):
    return _point(sum([scalar * _log(point) for scalar, point in terms]))


def _forget_points():
    group.hash_to_point.cache_clear()
    shuffle._sum_of_generators.cache_clear()


@contextmanager
def fast_group():
    _forget_points()
    try:
        with (
            patch.multiple(group, sodium=_SODIUM, _value=_value),
            patch.object(cores, "_THREADS", 1),
            checks_cached(),
        ):
            yield
    finally:
        _forget_points()
