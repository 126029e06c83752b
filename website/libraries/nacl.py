"""The part of PyNaCl that netcore uses: the group of Ed25519, and its signatures."""

from functools import partial
from typing import NamedTuple

from website.libraries.sodium import NULL, call, sized, status, with_length

_GROUP_OPERATIONS = (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_sub",
    "crypto_core_ed25519_from_uniform",
    "crypto_scalarmult_ed25519_noclamp",
    "crypto_scalarmult_ed25519_base_noclamp",
)


class SodiumError(RuntimeError):
    """libsodium has refused a point or a scalar."""


class BadSignatureError(Exception):
    """A signature does not hold."""


class SignedMessage(NamedTuple):
    """What signing returns."""

    signature: bytes


class VerifyKey:
    """The public half of a signing key."""

    def __init__(self, key: bytes) -> None:
        self._key = sized(32, key)

    def __bytes__(self) -> bytes:
        return self._key

    def verify(self, message: bytes, signature: bytes) -> None:
        signed = sized(64, signature), *with_length(message)
        if status("crypto_sign_verify_detached", *signed, self._key):
            raise BadSignatureError


class SigningKey:
    """A signing key, made from a seed."""

    def __init__(self, seed: bytes) -> None:
        public = _result("crypto_sign_seed_keypair", 32, bytes(64), sized(32, seed))
        self._secret, self.verify_key = seed + public, VerifyKey(public)

    def sign(self, message: bytes) -> SignedMessage:
        arguments = NULL, *with_length(message), self._secret
        return SignedMessage(_result("crypto_sign_detached", 64, *arguments))


def _is_valid_point(point: bytes) -> bool:
    return status("crypto_core_ed25519_is_valid_point", sized(32, point)) == 1


def _group_operation(name: str, *operands: bytes) -> bytes:
    return _result(name, 32, *[sized(32, operand) for operand in operands])


def _result(name: str, size: int, *arguments: bytes | int) -> bytes:
    if (result := call(name, size, *arguments)) is None:
        raise SodiumError(name)
    return result


MODULES: dict[str, dict[str, object]] = {
    "nacl.bindings": {
        "crypto_core_ed25519_is_valid_point": _is_valid_point,
        **{name: partial(_group_operation, name) for name in _GROUP_OPERATIONS},
    },
    "nacl.exceptions": {"RuntimeError": SodiumError, "BadSignatureError": BadSignatureError},
    "nacl.signing": {"SigningKey": SigningKey, "VerifyKey": VerifyKey},
}
