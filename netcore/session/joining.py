"""Coming to someone else's room by an invite."""

import secrets
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from netcore.address import Address, Relays
from netcore.errors import Problem
from netcore.net import entry
from netcore.net.caller import Caller
from netcore.net.handshakes import ROOM
from netcore.net.interfaces import EVERYWHERE
from netcore.net.invite import AnyInvite, Invite, OnlineInvite
from netcore.net.link import Link
from netcore.net.refusals import Refusal, Refused, Unreachable
from netcore.net.routes import Routes
from netcore.net.streams import BROKEN
from netcore.record.rooms import saved_rooms
from netcore.room.statements import Key
from netcore.session.gathering import Gathering
from netcore.session.hosting import offering_a_room
from netcore.session.membership import Membership
from netcore.session.venue import Venue
from netcore.table.charter import SeatKeys

_EXPIRED = (Refusal.WORDS, Refusal.NO_TABLE, Refusal.CLOSED)  # what an old invite meets with


@dataclass(frozen=True, slots=True)
class Joining:
    listen: Address | None = None  # None: wherever suits the invite
    advertise: Address | None = None  # port 0: the one that we listen on
    online: bool = False  # even if the invite has an address
    relays: Relays | None = None  # for that, in place of the player's own


async def join(venue: Venue, invite: AnyInvite, joining: Joining) -> None:
    routes = await _open_routes(venue, invite, joining)
    try:
        await come_in(venue, invite, routes)
    except (Refused, Unreachable) as error:
        expired = not isinstance(error, Refused) or error.refusal in _EXPIRED
        if expired and not isinstance(venue.company, Gathering):
            raise offering_a_room(venue, error, "If you are on your way to") from error
        raise


async def come_in(venue: Venue, invite: AnyInvite, routes: Routes) -> None:
    caller = Caller(invite, venue.online)
    venue.show_calling(caller.place)
    membership, host, link = await _enter(venue, caller, routes)
    with closing(membership):
        if isinstance(invite, Invite) and not invite.public:
            membership.met[host] = invite.address
        try:
            gathering = Gathering(venue, membership, str(invite))
        except Problem:
            link.abort()
            raise
        gathering.doorway.named_relay = invite.relay if isinstance(invite, OnlineInvite) else None
        gathering.links.add(host, link)
        return await gathering.run()


async def _enter(venue: Venue, caller: Caller, routes: Routes) -> tuple[Membership, Key, Link]:
    """As the member that we were, if any. One who was removed can come in only as a new one."""
    try:
        return await _knock(venue, caller, routes, as_before=True)
    except Refused as refused:
        if refused.refusal is not Refusal.REMOVED:
            raise
    return await _knock(venue, caller, routes, as_before=False)


async def _knock(
    venue: Venue, caller: Caller, routes: Routes, *, as_before: bool
) -> tuple[Membership, Key, Link]:
    link, saved, entered = await caller.call(ROOM), None, False
    try:
        room, host = await entry.which_room(link)
        saved = _saved(venue, room) if as_before else None
        keys = saved.keys if saved else SeatKeys.draw(secrets.SystemRandom())
        member = keys.member(venue.me.name, venue.identity)
        secret = await entry.enter(link, room, host, member, keys.signer, venue.me.ssh_pass)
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


def _saved(venue: Venue, room: bytes) -> Membership | None:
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


async def _open_routes(venue: Venue, invite: AnyInvite, joining: Joining) -> Routes:
    if listen := joining.listen or _usual_place(invite, joining):
        await venue.gate.listen(listen)
    bound, advertise = venue.gate.address, joining.advertise
    if advertise and bound:
        advertise = replace(advertise, port=advertise.port or bound.port)
    relay = invite.address if isinstance(invite, Invite) and invite.public else None
    if isinstance(invite, OnlineInvite):
        await venue.go_online(venue.relays(invite.relay), invite.words, advertise)
    elif joining.online:
        relays = venue.relays(None) if joining.relays is None else joining.relays
        await venue.go_online(relays, None, advertise)
    online = venue.online.relays if venue.online else None
    return Routes(venue.is_confined, bound, advertise, relay, online=online)


def _usual_place(invite: AnyInvite, joining: Joining) -> Address | None:
    """To listen on. A table on this machine keeps us on it, and one at a relay here needs none."""
    if isinstance(invite, OnlineInvite) or joining.online:
        return Address(EVERYWHERE, 0)
    if invite.public and invite.address.is_loopback:
        return None
    return Address("127.0.0.1" if invite.address.is_loopback else EVERYWHERE, 0)
