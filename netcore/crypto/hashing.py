"""Labelled hashes. The strict encoding gives every part its length."""

import hashlib

from netcore.codec import Value, encode

DIGEST_SIZE = 32
SALT_SIZE = 32


def labelled(label: str, *parts: Value) -> bytes:
    """Return the bytes to hash or sign for one purpose, which can never be those of another."""
    return encode([f"monsterboo/1/{label}", *parts])


def digest(label: str, *parts: Value) -> bytes:
    return hashlib.sha256(labelled(label, *parts)).digest()


def wide_digest(label: str, *parts: Value) -> int:
    """Hash to 512 bits, so that the remainder by any modulus in use is as good as uniform."""
    return int.from_bytes(hashlib.sha512(labelled(label, *parts)).digest(), "little")
