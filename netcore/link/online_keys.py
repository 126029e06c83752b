"""The keys by which invites, seats and members are dialled. iroh's are Ed25519, as ours are."""

from netcore.crypto.signing import Signer, derive
from netcore.ports.workers import Workers
from netcore.table.charter import SeatKeys

PASS_SIZE = 32

_SALT = b"monsterboo door1"  # fixed, since the words are all that a guest has
_PASSES = 3
_MEMORY = 64 << 20


async def invite_secret(workers: Workers, words: str) -> bytes:
    """Return the key by which seven words find their host.

    It is slow on purpose: a relay sees the public half, and could try words against it.
    """
    return await workers.slow_hash(words.encode(), _SALT, passes=_PASSES, memory=_MEMORY)


def caller_pass(secret: bytes, caller: bytes) -> bytes:
    """Return a cheap proof that the caller with that key has the secret, not just its key."""
    return derive(secret, "door pass", caller)


def seat_secret(keys: SeatKeys) -> bytes:
    """Return a seat's online key. By the seat key, a relay could match an address to a log."""
    return derive(keys.seed, "online key")


def seat_key_online(keys: SeatKeys) -> bytes:
    return public_half(seat_secret(keys))


def public_half(secret: bytes) -> bytes:
    return Signer(secret).public
