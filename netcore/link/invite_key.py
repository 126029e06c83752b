"""An invite's keys, and the words that they yield. Knowing the words does not give a key."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Self

from netcore.address import Address, RelayUrl
from netcore.codec import Value, blob, fields, number, optional, string
from netcore.crypto.signing import SEED_SIZE, Signer
from netcore.link.invite import ONLINE_WORDS, SECRET_WORDS
from netcore.link.words import check_word, spell
from netcore.ports.platform import Platform
from netcore.ports.workers import Workers

_SALT = b"monsterboo host1"  # fixed, since the words are all that a guest has
# Half the memory of the hash that finds a host online: iroh is loaded by the time of this one.
_MEMORY = 32 << 20
_PASSES = 6
INVITE_LASTS = 12 * 3_600  # seconds


async def words_of(workers: Workers, key: bytes, count: int) -> str:
    """Return the four or seven words of a public key. It is slow on purpose."""
    hashed = await workers.slow_hash(key, _SALT, passes=_PASSES, memory=_MEMORY)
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
        return cls(seed, await words_of(workers, Signer(seed).public, count))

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


@dataclass(frozen=True, slots=True)
class InviteKeys:
    """One key for the four words, and once the host goes online, another for the seven.

    They are saved, so that the invite survives its host's restart.
    """

    key: InviteKey | None = None
    online_key: InviteKey | None = None
    relay: RelayUrl | None = None  # which the seven words name
    drawn: int = 0  # in seconds since 1970

    def have_expired(self, now: float) -> bool:
        return self.key is not None and abs(now - self.drawn) >= INVITE_LASTS

    def are_complete(self, *, online: bool) -> bool:
        return bool(self.key and (self.online_key or not online))

    async def completed(self, platform: Platform, *, online: bool) -> Self:
        """Return these keys with any that is lacking, each of which takes a slow hash."""
        keys, workers = self, platform.workers
        if not keys.key:
            key = await InviteKey.draw(workers, SECRET_WORDS)
            keys = replace(keys, key=key, drawn=int(platform.clock.unix_time()))
        if online and not keys.online_key:
            keys = replace(keys, online_key=await InviteKey.draw(workers, ONLINE_WORDS))
        return keys

    def wire(self) -> Value:
        relay = [str(self.relay)] if self.relay else []
        return [write_optional(self.key), write_optional(self.online_key), relay, self.drawn]

    @classmethod
    def read(cls, value: Value) -> Self:
        """An invite of version 1 cannot prove its host, so only its relay is kept."""
        match value:
            case [str(), bytes(), str(), relay, int()]:
                return cls(relay=optional(RelayUrl.read, relay))
        key, online_key, relay, drawn = fields(value, 4)
        keys = (optional(InviteKey.read, key), optional(InviteKey.read, online_key))
        return cls(*keys, optional(RelayUrl.read, relay), number(drawn))


def write_optional(item: Address | InviteKey | None) -> Value:
    return [item.wire()] if item else []
