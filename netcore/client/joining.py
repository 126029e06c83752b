"""Coming to someone else's room by an invite."""

import secrets
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from netcore.address import EVERYWHERE, Address, Relays
from netcore.client.client import Client, check_confinement
from netcore.client.hosting import offering_a_room, with_port
from netcore.client.membership import Membership
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import Errand, Waiting
from netcore.client.state import ClientState
from netcore.errors import Problem
from netcore.link import entering
from netcore.link.caller import Caller
from netcore.link.handshakes import TO_JOIN
from netcore.link.invite import AddressInvite, Invite, OnlineInvite
from netcore.link.link import Link
from netcore.link.refusals import HOST_LOST, Refusal, Refused, Unreachable
from netcore.link.routes import Routes
from netcore.link.streams import BROKEN
from netcore.phrases import phrase
from netcore.room.statements import Key
from netcore.storage.rooms import saved_rooms
from netcore.table.charter import SeatKeys
from netcore.tasks import on_failure

_EXPIRED = (Refusal.WORDS, Refusal.NO_TABLE, Refusal.CLOSED)  # what an old invite meets with
_NEW_HERE = phrase("Your identity is not the one that this room knew, so you are new here.")


@dataclass(frozen=True, slots=True)
class Joining:
    """Where a guest can be reached by the other members."""

    listen: Address | None = None  # None: wherever suits the invite
    advertise: Address | None = None  # port 0: the one that we listen on
    online: bool = False  # even if the invite has an address
    relays: Relays | None = None  # for that, in place of the player's own
    # The invite's public key, which a host gives only to the processes of its own doors.
    host_key: bytes | None = field(default=None, repr=False)

    def check(self, invite: Invite) -> None:
        """Raise a Problem if this would take a player online who listens on loopback."""
        check_confinement(self.listen, self.online or isinstance(invite, OnlineInvite))


async def join(client: Client, invite: Invite, joining: Joining) -> RoomRunner:
    joining.check(invite)
    routes = await _open_routes(client, invite, joining)
    try:
        return await come_in(client, invite, routes, joining.host_key)
    except (Refused, Unreachable) as error:
        if not isinstance(error, Refused) or error.refusal in _EXPIRED:
            raise offering_a_room(client, error) from error
        raise


def start_calling(client: Client, invite: Invite, host_key: bytes | None = None) -> Caller:
    caller = Caller(client.platform, invite, client.online, host_key)
    client.enter(ClientState.CALLING)
    client.feed.show(Waiting(Errand.CALLING, caller.address, client.online_status))
    return caller


async def come_in(
    client: Client, invite: Invite, routes: Routes, host_key: bytes | None = None
) -> RoomRunner:
    """Call the host and be admitted. The link of that call becomes the room's first."""
    caller = start_calling(client, invite, host_key)
    try:
        membership, host, link = await _enter(client, caller, routes, as_before=True)
    except Refused as refused:
        if refused.refusal is not Refusal.REMOVED:  # one who was removed comes as a new member
            raise
        membership, host, link = await _enter(client, caller, routes, as_before=False)
    client.held.callback(membership.close)
    if isinstance(invite, AddressInvite) and not invite.public:
        membership.met[host] = invite.address
    membership.named_relay = invite.relay if isinstance(invite, OnlineInvite) else None
    with on_failure(link.abort):
        runner = RoomRunner(client, membership, invite=invite)
    runner.links.pool.add(host, link)
    return runner


async def _enter(
    client: Client, caller: Caller, routes: Routes, *, as_before: bool
) -> tuple[Membership, Key, Link]:
    """Ask to be admitted. `as_before` is as the member that we were, if any."""
    link = await caller.call(TO_JOIN)
    with ExitStack() as unless_admitted:
        unless_admitted.callback(link.abort)
        try:
            room, host = await entering.which_room(link)
            if saved := _saved(client, room) if as_before else None:
                unless_admitted.callback(saved.close)
            keys = saved.keys if saved else SeatKeys.draw(secrets.SystemRandom())
            member, door_pass = keys.member(client.me.name, client.identity), client.me.door_pass
            secret = await entering.enter(link, room, host, member, keys.signer, door_pass)
        except BROKEN as error:
            raise Unreachable(HOST_LOST) from error
        unless_admitted.pop_all()
    membership = saved or Membership(room, keys, secret, routes)
    membership.routes = routes
    return membership, host, link


def _saved(client: Client, room: bytes) -> Membership | None:
    rooms, _ = saved_rooms(client.store)
    for file in (each.file for each in rooms if each.summary.id == room.hex()):
        with suppress(Problem):  # we can come in afresh
            if taken := Membership.take(client.store, file, client.clock.unix_time()):
                if taken.is_of(client.identity):
                    return taken
                taken.close()
                client.chat.note(_NEW_HERE)
    return None


async def _open_routes(client: Client, invite: Invite, joining: Joining) -> Routes:
    if listen := joining.listen or _usual_place(invite, joining):
        await client.acceptor.listen(listen)
    bound = client.acceptor.address
    advertise = with_port(joining.advertise, bound) if bound else joining.advertise
    relay = invite.address if isinstance(invite, AddressInvite) and invite.public else None
    if isinstance(invite, OnlineInvite):
        await client.go_online(client.relays(invite.relay), invite.words, advertise)
    elif joining.online:
        relays = client.relays(None) if joining.relays is None else joining.relays
        await client.go_online(relays, None, advertise)
    online = client.online.relays if client.online else None
    return Routes(client.is_confined, bound, advertise, relay, online=online)


def _usual_place(invite: Invite, joining: Joining) -> Address | None:
    """Return where to listen: loopback if the host is there, and None if the relay is."""
    if isinstance(invite, OnlineInvite) or joining.online:
        return Address(EVERYWHERE, 0)
    if invite.public and invite.address.is_loopback:
        return None
    return Address("127.0.0.1" if invite.address.is_loopback else EVERYWHERE, 0)
