"""An invite's key, and the words that it yields. Knowing the words does not give the key."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from netcore.codec import Value, blob, fields, string
from netcore.crypto.signing import SEED_SIZE, Signer
from netcore.link.invite import ONLINE_WORDS
from netcore.link.slow_hash import slow_hash
from netcore.link.words import check_word, spell
from netcore.ports.workers import Workers

_SALT = b"monsterboo host1"  # fixed, since the words are all that a guest has
# Half the memory of the hash that finds a host online: iroh is loaded by the time of this one.
_MEMORY = 32 << 20
_PASSES = 6


def words_of(key: bytes, count: int) -> str:
    """Return the four or seven words of a public key. It is slow on purpose."""
    hashed = slow_hash(key, _SALT, passes=_PASSES, memory=_MEMORY)
    if count != ONLINE_WORDS:
        return spell(hashed[:count])
    secret = spell(hashed[: count - 1])
    return f"{secret}-{check_word(secret.split('-'))}"


@dataclass(frozen=True, slots=True)
class InviteKey:
    """What a host needs to let guests in by one invite's words."""

    seed: bytes = field(repr=False)
    words: str = field(repr=False)

    @classmethod
    async def draw(cls, workers: Workers, count: int) -> Self:
        """Make a new key. One that served two invites would give a guest of either the other."""
        seed = secrets.token_bytes(SEED_SIZE)
        return cls(seed, await workers.run_alone(partial(words_of, Signer(seed).public, count)))

    @property
    def signer(self) -> Signer:
        """Its public key gives the words, so it is shown only to a guest who has them."""
        return Signer(self.seed)

    def wire(self) -> Value:
        return [self.seed, self.words]

    @classmethod
    def read(cls, value: Value) -> Self | None:
        """Return None for an invite of version 1, whose words were not made from its key."""
        seed, words = fields(value, 2)
        return None if isinstance(seed, str) else cls(blob(seed, SEED_SIZE), string(words))
