"""The part of `cryptography` that netcore, noise and spake2 use.

That is X25519, ChaCha20-Poly1305, and SHA-256 with its HMAC and HKDF.
"""

import hashlib
import hmac
import secrets
from types import SimpleNamespace
from typing import Self

from website.libraries.sodium import NULL, call, sized, with_length

_TAG_SIZE = 16


class InvalidTag(Exception):
    """Encrypted data has been altered, or is for another key."""


class X25519PublicKey:
    """The public half of a key for agreeing on a secret."""

    def __init__(self, raw: bytes) -> None:
        self._raw = sized(32, raw)

    @classmethod
    def from_public_bytes(cls, raw: bytes) -> Self:
        return cls(raw)

    def public_bytes_raw(self) -> bytes:
        return self._raw

    def public_bytes(self, encoding: None, format: None) -> bytes:
        return self._raw


class X25519PrivateKey:
    """A key for agreeing on a secret."""

    def __init__(self, raw: bytes) -> None:
        self._raw = sized(32, raw)

    @classmethod
    def from_private_bytes(cls, raw: bytes) -> Self:
        return cls(raw)

    @classmethod
    def generate(cls) -> Self:
        return cls(secrets.token_bytes(32))

    def public_key(self) -> X25519PublicKey:
        return X25519PublicKey(call("crypto_scalarmult_base", 32, self._raw) or b"")

    def exchange(self, other: X25519PublicKey) -> bytes:
        if (shared := call("crypto_scalarmult", 32, self._raw, other.public_bytes_raw())) is None:
            raise ValueError("the public key has small order")
        return shared


class ChaCha20Poly1305:
    """Authenticated encryption, as in RFC 8439."""

    def __init__(self, key: bytes) -> None:
        self._key = sized(32, key)

    def encrypt(self, nonce: bytes, data: bytes, associated_data: bytes | None) -> bytes:
        inputs = *with_length(data), *with_length(associated_data or b"")
        arguments = NULL, *inputs, NULL, sized(12, nonce), self._key
        sealed = call(
            "crypto_aead_chacha20poly1305_ietf_encrypt", len(data) + _TAG_SIZE, *arguments
        )
        assert sealed is not None
        return sealed

    def decrypt(self, nonce: bytes, data: bytes, associated_data: bytes | None) -> bytes:
        inputs = *with_length(data), *with_length(associated_data or b"")
        arguments = NULL, NULL, *inputs, sized(12, nonce), self._key
        size = max(len(data) - _TAG_SIZE, 0)  # libsodium refuses what is shorter than a tag
        if (opened := call("crypto_aead_chacha20poly1305_ietf_decrypt", size, *arguments)) is None:
            raise InvalidTag
        return opened


class SHA256:
    """Names the only hash that there is here."""

    name = "sha256"


class Hash:
    """A hash of data that comes in parts."""

    def __init__(self, algorithm: SHA256, backend: None = None) -> None:
        state = hashlib.new(algorithm.name)
        self.update, self.finalize = state.update, state.digest


class HMAC:
    """A keyed hash of data that comes in parts."""

    def __init__(self, key: bytes, algorithm: SHA256, backend: None = None) -> None:
        self._state = hmac.new(key, digestmod=algorithm.name)

    def update(self, data: bytes) -> None:
        self._state.update(data)

    def finalize(self) -> bytes:
        return self._state.digest()


class HKDF:
    """Derives a key, as in RFC 5869."""

    def __init__(self, algorithm: SHA256, length: int, salt: bytes | None, info: bytes) -> None:
        self._hash, self._length, self._salt, self._info = algorithm.name, length, salt, info

    def derive(self, secret: bytes) -> bytes:
        key, blocks = hmac.digest(self._salt or b"", secret, self._hash), [b""]
        while sum(map(len, blocks)) < self._length:
            counted = blocks[-1] + self._info + bytes([len(blocks)])
            blocks.append(hmac.digest(key, counted, self._hash))
        return b"".join(blocks)[: self._length]


_PRIMITIVES = "cryptography.hazmat.primitives"
_ONLY_RAW = SimpleNamespace(Raw=None)

# noise also imports X448 and AES, which our handshake does not use.
MODULES: dict[str, dict[str, object]] = {
    "cryptography.exceptions": {"InvalidTag": InvalidTag},
    "cryptography.hazmat.backends": {"default_backend": lambda: None},
    f"{_PRIMITIVES}.asymmetric.x25519": {
        "X25519PrivateKey": X25519PrivateKey,
        "X25519PublicKey": X25519PublicKey,
    },
    f"{_PRIMITIVES}.asymmetric.x448": {},
    f"{_PRIMITIVES}.ciphers.aead": {"ChaCha20Poly1305": ChaCha20Poly1305, "AESGCM": None},
    f"{_PRIMITIVES}.hashes": {"SHA256": SHA256, "Hash": Hash},
    f"{_PRIMITIVES}.hmac": {"HMAC": HMAC},
    f"{_PRIMITIVES}.kdf.hkdf": {"HKDF": HKDF},
    f"{_PRIMITIVES}.serialization": {"Encoding": _ONLY_RAW, "PublicFormat": _ONLY_RAW},
}
