"""A host's invite: its words, the doors that they open, and when they end."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from netcore.address import Address, RelayUrl
from netcore.cards.signing import SEED_SIZE
from netcore.codec import Value, blob, fields, number, optional, string
from netcore.errors import Problem
from netcore.net.handshakes import Door
from netcore.net.interfaces import reachable_at
from netcore.net.invite import Invite, OnlineInvite, new_words, public_part
from netcore.net.lobby import Roster
from netcore.net.routes import Routes
from netcore.net.tasks import Tasks
from netcore.session.venue import Invitation, Venue
from netcore.table.charter import SeatKeys

INVITE_LASTS = 12 * 3_600  # seconds


@dataclass(frozen=True, slots=True)
class Words:
    """They are saved with the room, so that an invite survives its host's restart."""

    door: Door
    online: OnlineInvite
    drawn: int  # in seconds since 1970

    @classmethod
    def draw(cls, relay: RelayUrl | None) -> Self:
        door = Door(new_words(), SeatKeys.draw(secrets.SystemRandom()))
        return cls(door, OnlineInvite.draw(relay), int(time.time()))

    @property
    def have_expired(self) -> bool:
        return abs(time.time() - self.drawn) >= INVITE_LASTS

    @property
    def online_door(self) -> Door:
        return Door(self.online.words, self.door.keys)

    def wire(self) -> Value:
        relay = [str(self.online.relay)] if self.online.relay else []
        return [self.door.words, self.door.keys.seed, self.online.words, relay, self.drawn]

    @classmethod
    def read(cls, value: Value) -> Self:
        words, seed, seven, relay, drawn = fields(value, 5)
        door = Door(string(words), SeatKeys(blob(seed, SEED_SIZE)))
        return cls(door, OnlineInvite(string(seven), optional(RelayUrl.read, relay)), number(drawn))


class Doorway:
    def __init__(self, venue: Venue, roster: Callable[[], Roster]) -> None:
        self.words: Words | None = None
        self.named_relay: RelayUrl | None = None  # which an online invite has to name
        self._venue, self._roster = venue, roster
        self._open: object = None  # what the doors were opened for
        self._keeping: asyncio.Task[None] | None = None
        self._tasks = Tasks()

    def open(self, routes: Routes) -> None:
        """Call it again at any change."""
        venue = self._venue
        if not self.words or self.words.have_expired:
            self.words = Words.draw(self.named_relay)
        if (how := (self.words, routes.relay, venue.online)) != self._open:
            self._open, venue.gate.door = how, self.words.door
            venue.invitation = _invitation(self.words, routes, venue.online is not None)
            self._keeping = self._tasks.spawn(self._keep(self.words, routes, self._keeping))

    def end_invite(self) -> None:
        """Whoever has it can no longer come in."""
        self.words = self._open = self._venue.gate.door = None
        self._venue.invitation = Invitation()
        if self._keeping and not self._keeping.cancelling():
            self._keeping.cancel()

    def with_doors(self, routes: Routes) -> Routes:
        """For a seat, which needs them if it is resumed with no room."""
        if not (self.words and self._open):
            return routes
        online_door = self.words.online_door if self._venue.online else None
        return replace(routes, door=self.words.door, online_door=online_door)

    async def close(self) -> None:
        await self._tasks.close()

    async def _keep(self, words: Words, routes: Routes, last: asyncio.Task[None] | None) -> None:
        if last:  # one key is never online twice
            if not last.cancelling():
                last.cancel()
            await asyncio.wait([last])
        venue = self._venue
        async with asyncio.TaskGroup() as group:
            if routes.relay:
                group.create_task(venue.gate.wait_at(routes.relay, words.door))
            if venue.online:
                group.create_task(venue.online.keep_door(venue.gate, words.online_door))
            if routes.listen and not routes.confined:
                group.create_task(self._advertise(routes.listen))

    async def _advertise(self, bound: Address) -> None:
        from netcore.net.discovery import advertise  # zeroconf is slow to import

        try:
            await advertise(bound, self._roster)
        except Problem as problem:
            self._venue.post_notice(str(problem))


def _invitation(words: Words, routes: Routes, online: bool) -> Invitation:
    door, bound = words.door, routes.listen
    invites: dict[Invite, str] = {}
    if routes.relay:
        public = public_part(door.keys.signer.public)
        invites[Invite(door.words, routes.relay, public)] = "anywhere, by relay"
    if routes.advertise:
        invites[Invite(door.words, routes.advertise)] = "the address you gave"
    for address, where in reachable_at(bound).items() if bound else ():
        invites.setdefault(Invite(door.words, address), where)
    nearby = Address("127.0.0.1", bound.port) if bound and bound.is_wildcard else bound
    local = Invite(door.words, nearby) if nearby else next(iter(invites), "")
    written = {str(invite): where for invite, where in invites.items()}
    return Invitation(written, str(local), str(words.online) if online else None)
