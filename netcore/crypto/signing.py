"""Ed25519 signatures, each with a label for its purpose, and X25519 link keys."""

from functools import lru_cache

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from netcore.codec import Value, blob
from netcore.crypto.group import read_point
from netcore.crypto.hashing import digest, labelled
from netcore.errors import Malformed
from netcore.phrases import phrase

SEED_SIZE = 32
SIGNATURE_SIZE = 64


class Signer:
    """An Ed25519 key pair, made from a seed."""

    def __init__(self, seed: bytes) -> None:
        self._key = SigningKey(seed)
        self.public = bytes(self._key.verify_key)

    def sign(self, label: str, *parts: Value) -> bytes:
        return self._key.sign(labelled(label, *parts)).signature


def read_signing_key(value: Value) -> bytes:
    """Read a key as a group element: under a small-order key, one signature fits every message."""
    return read_point(value)


def check_signature(key: bytes, signature: Value, label: str, *parts: Value) -> None:
    """Raise Malformed unless the signature holds. `key` must come from `read_signing_key`."""
    # Libraries disagree on signatures whose R is outside the group, and verifiers must not.
    read_point(blob(signature, SIGNATURE_SIZE)[:32])
    try:
        VerifyKey(key).verify(labelled(label, *parts), blob(signature))
    except BadSignatureError as error:
        raise Malformed(phrase("a signature does not match")) from error


@lru_cache(maxsize=1_024)
def fingerprint(identity: bytes) -> str:
    """Return 128 bits of an identity key's hash, for people to compare."""
    return digest("fingerprint", identity)[:16].hex("-", 2)


class LinkKey:
    """An X25519 key pair, made from a seed, with which two peers agree on a secret."""

    def __init__(self, seed: bytes) -> None:
        self._key = X25519PrivateKey.from_private_bytes(seed)
        self.public = self._key.public_key().public_bytes_raw()

    def agree(self, other: bytes) -> bytes:
        try:
            return self._key.exchange(X25519PublicKey.from_public_bytes(other))
        except ValueError as error:
            raise Malformed(phrase("a link key has small order")) from error


def read_link_key(value: Value) -> bytes:
    key = blob(value, 32)
    LinkKey(bytes(SEED_SIZE)).agree(key)  # any secret exposes a small-order key
    return key


def derive(secret: bytes, label: str, *parts: Value) -> bytes:
    """Derive 32 bytes for one purpose from a secret, by HKDF."""
    return HKDF(SHA256(), 32, salt=None, info=labelled(label, *parts)).derive(secret)
