"""Coming to someone else's room by an invite."""

import secrets
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from netcore.address import Address, Relays
from netcore.client.client import Client
from netcore.client.hosting import offering_a_room
from netcore.client.membership import Membership
from netcore.client.room_runner import RoomRunner
from netcore.errors import Problem
from netcore.link import admission
from netcore.link.caller import Caller
from netcore.link.handshakes import ROOM
from netcore.link.invite import AddressInvite, Invite, OnlineInvite
from netcore.link.link import Link
from netcore.link.refusals import Refusal, Refused, Unreachable
from netcore.link.routes import Routes
from netcore.link.streams import BROKEN
from netcore.platform.interfaces import EVERYWHERE
from netcore.room.statements import Key
from netcore.storage.rooms import saved_rooms
from netcore.table.charter import SeatKeys

_EXPIRED = (Refusal.WORDS, Refusal.NO_TABLE, Refusal.CLOSED)  # what an old invite meets with


@dataclass(frozen=True, slots=True)
class Joining:
    listen: Address | None = None  # None: wherever suits the invite
    advertise: Address | None = None  # port 0: the one that we listen on
    online: bool = False  # even if the invite has an address
    relays: Relays | None = None  # for that, in place of the player's own


async def join(venue: Client, invite: Invite, joining: Joining) -> None:
    routes = await _open_routes(venue, invite, joining)
    try:
        await come_in(venue, invite, routes)
    except (Refused, Unreachable) as error:
        expired = not isinstance(error, Refused) or error.refusal in _EXPIRED
        if expired and not isinstance(venue.company, RoomRunner):
            raise offering_a_room(venue, error, "If you are on your way to") from error
        raise


async def come_in(venue: Client, invite: Invite, routes: Routes) -> None:
    caller = Caller(invite, venue.online)
    venue.show_calling(caller.place)
    membership, host, link = await _enter(venue, caller, routes)
    with closing(membership):
        if isinstance(invite, AddressInvite) and not invite.public:
            membership.met[host] = invite.address
        try:
            gathering = RoomRunner(venue, membership, str(invite))
        except Problem:
            link.abort()
            raise
        gathering.doorway.named_relay = invite.relay if isinstance(invite, OnlineInvite) else None
        gathering.links.add(host, link)
        return await gathering.run()


async def _enter(venue: Client, caller: Caller, routes: Routes) -> tuple[Membership, Key, Link]:
    """As the member that we were, if any. One who was removed can come in only as a new one."""
    try:
        return await _knock(venue, caller, routes, as_before=True)
    except Refused as refused:
        if refused.refusal is not Refusal.REMOVED:
            raise
    return await _knock(venue, caller, routes, as_before=False)


async def _knock(
    venue: Client, caller: Caller, routes: Routes, *, as_before: bool
) -> tuple[Membership, Key, Link]:
    link, saved, entered = await caller.call(ROOM), None, False
    try:
        room, host = await admission.which_room(link)
        saved = _saved(venue, room) if as_before else None
        keys = saved.keys if saved else SeatKeys.draw(secrets.SystemRandom())
        member = keys.member(venue.me.name, venue.identity)
        secret = await admission.enter(link, room, host, member, keys.signer, venue.me.ssh_pass)
        entered = True
    except BROKEN as error:
        raise Unreachable(
            "The link to the host was lost; join again with the same invite."
        ) from error
    finally:
        if not entered:
            link.abort()
            if saved:
                saved.close()
    membership = saved or Membership(room, keys, secret, routes)
    membership.routes = routes
    return membership, host, link


def _saved(venue: Client, room: bytes) -> Membership | None:
    for each in saved_rooms(venue.me.home)[0]:
        with suppress(Problem):  # we can come in afresh
            if each.summary.id == room.hex() and (
                taken := Membership.take(venue.me.home, each.path)
            ):
                if taken.is_of(venue.identity):
                    return taken
                taken.close()
                venue.chat.note(
                    "Your identity is not the one that this room knew, so you are new here."
                )
    return None


async def _open_routes(venue: Client, invite: Invite, joining: Joining) -> Routes:
    if listen := joining.listen or _usual_place(invite, joining):
        await venue.acceptor.listen(listen)
    bound, advertise = venue.acceptor.address, joining.advertise
    if advertise and bound:
        advertise = replace(advertise, port=advertise.port or bound.port)
    relay = invite.address if isinstance(invite, AddressInvite) and invite.public else None
    if isinstance(invite, OnlineInvite):
        await venue.go_online(venue.relays(invite.relay), invite.words, advertise)
    elif joining.online:
        relays = venue.relays(None) if joining.relays is None else joining.relays
        await venue.go_online(relays, None, advertise)
    online = venue.online.relays if venue.online else None
    return Routes(venue.is_confined, bound, advertise, relay, online=online)


def _usual_place(invite: Invite, joining: Joining) -> Address | None:
    """To listen on. A table on this machine keeps us on it, and one at a relay here needs none."""
    if isinstance(invite, OnlineInvite) or joining.online:
        return Address(EVERYWHERE, 0)
    if invite.public and invite.address.is_loopback:
        return None
    return Address("127.0.0.1" if invite.address.is_loopback else EVERYWHERE, 0)
