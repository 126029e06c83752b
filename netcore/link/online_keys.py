"""The keys by which doors, seats and members are dialled. iroh's are Ed25519, as ours are."""

from netcore.crypto.signing import Signer, derive
from netcore.link.slow_hash import slow_hash
from netcore.table.charter import SeatKeys

PASS_SIZE = 32

_SALT = b"monsterboo door1"  # fixed, since the words are all that a guest has
_PASSES = 3
_MEMORY = 64 << 20


def door_secret(words: str) -> bytes:
    """Slow on purpose: a relay sees the public half, and could try words against it."""
    return slow_hash(words.encode(), _SALT, passes=_PASSES, memory=_MEMORY)


def door_pass(secret: bytes, caller: bytes) -> bytes:
    """Shows cheaply that the caller with that key has the words, and not just the door's key."""
    return derive(secret, "door pass", caller)


def seat_secret(keys: SeatKeys) -> bytes:
    """Not the seat key itself, by which a relay could match a player's address to a log."""
    return derive(keys.seed, "online key")


def seat_key_online(keys: SeatKeys) -> bytes:
    return public_half(seat_secret(keys))


def public_half(secret: bytes) -> bytes:
    return Signer(secret).public
