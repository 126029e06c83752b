"""Argon2id, which makes each guess at an invite costly."""

import threading

from nacl.pwhash import argon2id

from netcore.crypto.signing import SEED_SIZE

_one_at_a_time = threading.Lock()  # two at once would need the memory of both


def slow_hash(data: bytes, salt: bytes, *, passes: int, memory: int) -> bytes:
    """It blocks, so call it on a thread. `memory` is in bytes."""
    with _one_at_a_time:
        return argon2id.kdf(SEED_SIZE, data, salt, opslimit=passes, memlimit=memory)
