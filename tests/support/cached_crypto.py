"""Remembers the results of pure cryptographic functions.

In a simulation every node, and then every reader of a log, checks the same proofs and signatures.
Exceptions are not remembered, so whatever is false is found false afresh each time.
"""

from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace
from unittest.mock import patch

from nacl import bindings

from netcore.codec import encode
from netcore.crypto import group, shuffle

_CURVE = SimpleNamespace(
    **{
        name: lru_cache(maxsize=2**16)(function)
        for name, function in vars(bindings).items()
        if name.startswith(("crypto_core_ed25519_", "crypto_scalarmult_ed25519"))
        and callable(function)
    }
)


@contextmanager
def checks_cached():
    """Each valid shuffle and signature is checked once, until the block ends."""
    verify, valid = shuffle.verify, set()

    def verify_once(*arguments):
        if (key := encode(arguments)) not in valid:
            verify(*arguments)
            valid.add(key)

    with (
        patch.object(shuffle, "verify", verify_once),
        patch.object(bindings, "crypto_sign_open", lru_cache(4_096)(bindings.crypto_sign_open)),
    ):
        yield


@contextmanager
def cached_curve():
    """The real curve. Its results outlast the block, since many tests begin with the same deal."""
    with patch.object(group, "sodium", _CURVE), checks_cached():
        yield
