"""The keys of a host's invite, which are saved so that it survives the host's restart."""

from dataclasses import dataclass, replace
from typing import Self

from netcore.address import RelayUrl
from netcore.codec import Value, fields, number, optional
from netcore.link.invite import ONLINE_WORDS, SECRET_WORDS
from netcore.link.invite_key import InviteKey
from netcore.link.routes import write_optional
from netcore.ports.platform import Platform

INVITE_LASTS = 12 * 3_600  # seconds


@dataclass(frozen=True, slots=True)
class InviteKeys:
    """One key for the four words, and once the host goes online, another for the seven."""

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
