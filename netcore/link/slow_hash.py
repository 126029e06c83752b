"""Argon2id, which makes each guess at an invite costly."""

from nacl.pwhash import argon2id

from netcore.crypto.signing import SEED_SIZE


def slow_hash(data: bytes, salt: bytes, *, passes: int, memory: int) -> bytes:
    """It blocks and takes `memory` bytes, so call it through `Workers.run_alone`."""
    return argon2id.kdf(SEED_SIZE, data, salt, opslimit=passes, memlimit=memory)
