"""A host's invite: its words, the doors that they open, and when they end."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from netcore.address import Address, RelayUrl
from netcore.client.client import Client, Invitation
from netcore.codec import Value, fields, number, optional
from netcore.errors import Problem
from netcore.link.invite import ONLINE_WORDS, SECRET_WORDS, AddressInvite, OnlineInvite, public_part
from netcore.link.invite_key import InviteKey
from netcore.link.lobby import Roster
from netcore.link.routes import Routes, write_door
from netcore.platform.interfaces import reachable_at
from netcore.tasks import Tasks

INVITE_LASTS = 12 * 3_600  # seconds


@dataclass(frozen=True, slots=True)
class Words:
    """They are saved with the room, so that an invite survives its host's restart."""

    door: InviteKey | None = None  # of the four words
    online_door: InviteKey | None = None  # of the seven, which are drawn once the host goes online
    relay: RelayUrl | None = None  # which the seven words name
    drawn: int = 0  # in seconds since 1970

    @property
    def have_expired(self) -> bool:
        return abs(time.time() - self.drawn) >= INVITE_LASTS

    def are_complete(self, *, online: bool) -> bool:
        return bool(self.door and (self.online_door or not online))

    async def completed(self, *, online: bool) -> Self:
        """With any door that is lacking, each of which takes a slow hash."""
        words = self
        if not words.door:
            words = replace(words, door=await InviteKey.draw(SECRET_WORDS), drawn=int(time.time()))
        if online and not words.online_door:
            words = replace(words, online_door=await InviteKey.draw(ONLINE_WORDS))
        return words

    def wire(self) -> Value:
        relay = [str(self.relay)] if self.relay else []
        return [write_door(self.door), write_door(self.online_door), relay, self.drawn]

    @classmethod
    def read(cls, value: Value) -> Self:
        """Words of version 1 cannot prove their host, so only their relay is kept."""
        match value:
            case [str(), bytes(), str(), relay, int()]:
                return cls(relay=optional(RelayUrl.read, relay))
        door, online_door, relay, drawn = fields(value, 4)
        doors = (optional(InviteKey.read, door), optional(InviteKey.read, online_door))
        return cls(*doors, optional(RelayUrl.read, relay), number(drawn))


class InviteService:
    def __init__(self, venue: Client, roster: Callable[[], Roster]) -> None:
        self.words: Words | None = None
        self.named_relay: RelayUrl | None = None  # which an online invite has to name
        self._venue, self._roster = venue, roster
        self._open: object = None  # what the doors were opened for
        self._drawing: asyncio.Task[None] | None = None
        self._keeping: asyncio.Task[None] | None = None
        self._tasks = Tasks()

    def open(self, routes: Routes) -> None:
        """Call it again at any change. New words are drawn first, which takes a moment."""
        if self.words and self.words.door and self.words.have_expired:
            self.end_invite()
        words = self.words = replace(self.words or Words(), relay=self.named_relay)
        if words.are_complete(online=self._venue.online is not None):
            self._open_doors(words, routes)
        elif not self._drawing:
            self._drawing = self._tasks.spawn(self._draw(words, routes))

    def end_invite(self) -> None:
        """Whoever has it can no longer come in."""
        if self._drawing:
            self._drawing.cancel()
        self.words = self._open = self._drawing = self._venue.acceptor.door = None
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

    async def _draw(self, words: Words, routes: Routes) -> None:
        while not words.are_complete(online=(online := self._venue.online is not None)):
            words = await words.completed(online=online)
        self.words, self._drawing = words, None
        self._open_doors(words, routes)
        self._venue.show()

    def _open_doors(self, words: Words, routes: Routes) -> None:
        venue = self._venue
        if (how := (words, routes.relay, venue.online)) != self._open:
            self._open, venue.acceptor.door = how, words.door
            venue.invitation = _invitation(words, routes, venue.online is not None)
            self._keeping = self._tasks.spawn(self._keep(words, routes, self._keeping))

    async def _keep(self, words: Words, routes: Routes, last: asyncio.Task[None] | None) -> None:
        if last:  # one key is never online twice
            if not last.cancelling():
                last.cancel()
            await asyncio.wait([last])
        venue = self._venue
        async with asyncio.TaskGroup() as group:
            if routes.relay and words.door:
                group.create_task(venue.acceptor.wait_at(routes.relay, words.door))
            if venue.online and words.online_door:
                group.create_task(venue.online.keep_door(venue.acceptor, words.online_door))
            if routes.listen and not routes.confined:
                group.create_task(self._advertise(routes.listen))

    async def _advertise(self, bound: Address) -> None:
        from netcore.platform.discovery import advertise  # zeroconf is slow to import

        try:
            await advertise(bound, self._roster)
        except Problem as problem:
            self._venue.post_notice(str(problem))


def _invitation(words: Words, routes: Routes, online: bool) -> Invitation:
    door, bound = words.door, routes.listen
    assert door
    invites: dict[AddressInvite, str] = {}
    if routes.relay:
        public = public_part(door.signer.public)
        invites[AddressInvite(door.words, routes.relay, public)] = "anywhere, by relay"
    if routes.advertise:
        invites[AddressInvite(door.words, routes.advertise)] = "the address you gave"
    for address, where in reachable_at(bound).items() if bound else ():
        invites.setdefault(AddressInvite(door.words, address), where)
    nearby = Address("127.0.0.1", bound.port) if bound and bound.is_wildcard else bound
    local = AddressInvite(door.words, nearby) if nearby else next(iter(invites), "")
    written = {str(invite): where for invite, where in invites.items()}
    seven = words.online_door if online else None
    anywhere = str(OnlineInvite(seven.words, words.relay)) if seven else None
    return Invitation(written, str(local), anywhere)
