"""Salted hashes: seals on face-down cards, and commitments for coins and secret throws.

`context` names the game, the step and the seat, so a hash cannot be copied from anywhere else.
"""

from collections.abc import Sequence

from netcore.codec import Value
from netcore.crypto.group import scalar_bytes
from netcore.crypto.hashing import digest, wide_digest
from netcore.crypto.masking import Masked


def seal_salt(card_key: int, step: int, index: int) -> bytes:
    """Derive a seal's salt from the card key, so that unopened seals can be audited later.

    The card keys are published at the end of the game. A random salt would stay secret.
    """
    return digest("seal salt", scalar_bytes(card_key), step, index)


def seal(context: bytes, card: Masked, face: int, salt: bytes) -> bytes:
    return digest("seal", context, card, face, salt)


def commitment(context: bytes, value: Value, salt: bytes) -> bytes:
    return digest("commitment", context, value, salt)


def toss(contributions: Sequence[bytes], sizes: Sequence[int]) -> tuple[int, ...]:
    """Return one number below each size. They are uniform if even one contribution was."""
    return tuple(wide_digest("coin", contributions, i) % size for i, size in enumerate(sizes))
