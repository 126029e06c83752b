"""A host's invite: making it, being reachable by it, admitting whoever has it, and ending it."""

import asyncio
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from netcore.address import Address
from netcore.client.client import Client
from netcore.client.membership import Membership
from netcore.client.spectator_server import SpectatorServer
from netcore.errors import Problem
from netcore.link import entering
from netcore.link.acceptor import OpenInvite
from netcore.link.handshakes import TO_JOIN, TO_WATCH
from netcore.link.invite import AddressInvite, OnlineInvite, public_part
from netcore.link.invite_key import InviteKeys
from netcore.link.link import Link
from netcore.link.refusals import Refusal
from netcore.link.room_links import RoomLinks
from netcore.link.routes import Routes
from netcore.link.streams import BROKEN
from netcore.ports.network import Scope
from netcore.room.room import Room
from netcore.room.status import Activity
from netcore.table.charter import Member
from netcore.tasks import Tasks, cancel_once, on_failure


@dataclass(frozen=True, slots=True)
class Invitation:
    """The invites that a host can pass on. Anyone else's is empty."""

    # Each with where it works.
    invites: Mapping[AddressInvite, Scope | str] = field(default_factory=dict)
    local: AddressInvite | None = None  # for a process on this machine
    online: OnlineInvite | None = None
    key: bytes | None = field(default=None, repr=False)  # the public one that yields four words


class InviteService:
    """Keeps an invite open for as long as this member is the host."""

    def __init__(
        self,
        client: Client,
        room: Room,
        membership: Membership,
        links: RoomLinks,
        spectators: SpectatorServer,
    ) -> None:
        self.door_pass = secrets.token_hex(16)  # proves that a guest came by one of our doors
        self.invitation = Invitation()
        self._client, self._room, self._membership = client, room, membership
        self._links, self._spectators = links, spectators
        self._opened_for: object = None
        self._drawing: asyncio.Task[None] | None = None
        self._serving: asyncio.Task[None] | None = None
        self._tasks = Tasks()

    def update(self) -> None:
        """Open, renew or end the invite, as the room now needs. New keys take a moment."""
        room, membership = self._room, self._membership
        keys = membership.invite_keys
        expired = room.as_host and keys and keys.have_expired(self._client.clock.unix_time())
        if expired or room.admissions.needs_new_invite or room.host not in (None, room.me):
            self.end_invite()
        room.admissions.needs_new_invite = False
        if not room.as_host:
            return
        keys = replace(membership.invite_keys or InviteKeys(), relay=membership.named_relay)
        membership.invite_keys = keys
        if keys.are_complete(online=self._client.online is not None):
            self._open(keys)
        elif not self._drawing:
            self._drawing = self._tasks.spawn(self._draw(keys))

    def end_invite(self) -> None:
        """Shut out whoever has the invite and has not come in yet."""
        cancel_once(self._drawing, self._serving)
        self._membership.invite_keys = self._client.acceptor.invite = None
        self._opened_for = self._drawing = None
        self.invitation = Invitation()

    def with_keys(self, routes: Routes) -> Routes:
        """Add the invite to a seat's routes, for spectators if it is resumed with no room."""
        if not (invite := self._client.acceptor.invite):
            return routes
        return replace(routes, invite_key=invite.key, online_invite_key=invite.online_key)

    def stop_admitting(self) -> None:
        """Turn guests away, but leave the invite good for when the room is opened again."""
        cancel_once(self._drawing)
        self._client.acceptor.invite = None

    async def close(self) -> None:
        await self._tasks.close()

    async def _draw(self, keys: InviteKeys) -> None:
        client = self._client
        while not keys.are_complete(online=(online := client.online is not None)):
            keys = await keys.completed(client.platform, online=online)
        self._membership.invite_keys, self._drawing = keys, None
        self._open(keys)
        client.refresh()

    def _open(self, keys: InviteKeys) -> None:
        client, routes = self._client, self._membership.routes
        if (how := (keys, routes.relay, client.online)) != self._opened_for:
            welcomes = {TO_JOIN: self._let_in, TO_WATCH: self._spectators.welcome}
            invite = OpenInvite(keys.key, keys.online_key if client.online else None, welcomes)
            self._opened_for, client.acceptor.invite = how, invite
            self.invitation = self._invitation(invite, routes)
            self._serving = self._tasks.spawn(self._serve(invite, routes, self._serving))

    async def _serve(
        self, invite: OpenInvite, routes: Routes, last: asyncio.Task[None] | None
    ) -> None:
        if last:  # one key is never online twice
            cancel_once(last)
            await asyncio.wait([last])
        async with asyncio.TaskGroup() as group:
            group.create_task(be_reachable(self._client, invite, routes.relay))
            if routes.listen and not routes.confined:
                group.create_task(self._announce(routes.listen))

    async def _announce(self, bound: Address) -> None:
        network = self._client.platform.network
        try:
            await network.announce_table(bound, lambda: self._spectators.roster().listing())
        except Problem as problem:
            self._client.post_notice(problem.reason)

    def _invitation(self, invite: OpenInvite, routes: Routes) -> Invitation:
        key, bound, network = invite.key, routes.listen, self._client.platform.network
        assert key
        invites: dict[AddressInvite, Scope | str] = {}
        if routes.relay:
            public = public_part(key.signer.public)
            invites[AddressInvite(key.words, routes.relay, public)] = Scope.BY_RELAY
        if routes.advertise:
            invites[AddressInvite(key.words, routes.advertise)] = Scope.AS_ADVERTISED
        for address, where in network.reachable_at(bound).items() if bound else ():
            invites.setdefault(AddressInvite(key.words, address), where)
        nearby = Address("127.0.0.1", bound.port) if bound and bound.is_wildcard else bound
        local = AddressInvite(key.words, nearby) if nearby else next(iter(invites), None)
        seven = invite.online_key
        anywhere = OnlineInvite(seven.words, self._membership.named_relay) if seven else None
        return Invitation(invites, local, anywhere, key.signer.public)

    async def _let_in(self, link: Link) -> None:
        own, signer = self._membership, self._room.keys.signer
        with suppress(*BROKEN), on_failure(link.abort):
            if key := await entering.let_in(link, own.room, own.secret, signer, self._admit):
                self._links.pool.add(key, link)

    def _admit(self, member: Member, pledged: bytes, door_pass: str) -> Refusal | None:
        room = self._room
        if not room.as_host or room.activity is Activity.GONE:
            return Refusal.CLOSED
        if room.admissions.is_shut_out(member):
            return Refusal.REMOVED
        door_guest = secrets.compare_digest(door_pass.encode(), self.door_pass.encode())
        return None if room.admit(member, pledged, door_guest=door_guest) else Refusal.FULL


async def be_reachable(client: Client, invite: OpenInvite, relay: Address | None) -> None:
    """Take an invite's guests at any transit relay, and online, until cancelled."""
    async with asyncio.TaskGroup() as group:
        if relay and invite.key:
            group.create_task(client.acceptor.wait_at(relay, invite.key))
        if client.online and invite.online_key:
            group.create_task(client.online.accept_guests(client.acceptor, invite.online_key))
