"""How a member is to be found, and finding the others."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import replace

from netcore.address import Address, Relays
from netcore.client.client import Client
from netcore.client.membership import Membership
from netcore.crypto.signing import derive
from netcore.errors import Problem
from netcore.link.dialers import dialers_for
from netcore.link.online_keys import seat_key_online
from netcore.link.room_links import RoomLinks
from netcore.link.routes import Routes
from netcore.room.agenda import Proposal
from netcore.room.limits import MAX_ADDRESSES, MAX_MEMBERS
from netcore.room.room import Room
from netcore.room.statements import Key
from netcore.room.status import Contact
from netcore.tasks import until_one_ends

RETRY_LISTINGS = 3.0
TAG_SIZE = 8


class MemberFinder:
    """Publishes this member's contact, and tells the links whom to dial and where."""

    def __init__(self, client: Client, room: Room, membership: Membership, links: RoomLinks):
        self._client, self._room, self._membership, self._links = client, room, membership, links
        self._network = client.platform.network
        self._dialers = dialers_for(self._network, None)
        self._is_online = self._is_going_online = False
        self._addresses = membership.routes.own_addresses(self._network)

    def update(self) -> None:
        """Follow the members and their contacts as they are now."""
        client, room, membership = self._client, self._room, self._membership
        statuses = room.gossip.statuses
        if client.online and not self._is_online:
            known = (key for status in statuses.values() if (key := status.contact.online_key))
            by_key = client.online.open_room(client.acceptor, room.keys, membership.secret, known)
            self._dialers, self._is_online = dialers_for(self._network, by_key), True
            membership.routes = replace(membership.routes, online=client.online.relays)
            room.contact = replace(room.contact, online_key=seat_key_online(room.keys))
        offered = statuses[room.host].contact.relay if room.host else None
        if offered and not membership.routes.relay and membership.routes.may_dial(offered):
            membership.routes = replace(membership.routes, relay=offered)
        relay = membership.routes.relay
        room.contact = replace(room.contact, addresses=self._addresses, relay=relay)

        members = room.ledger.members
        others = [key for key in statuses if key in members and key != room.me]
        here = [key for key in others if key in room.present]
        sought = here + [key for key in others if key not in here and not members[key].door_guest]
        contact = {members[key].member: self._contact_of(key) for key in sought[:MAX_MEMBERS]}
        self._links.seek(contact, self._dialers)

    async def go_online(self, relays: Relays) -> None:
        """Go online in mid-evening, unless that is under way. A failure becomes a notice."""
        if self._client.online or self._is_going_online:
            return
        self._is_going_online = True
        try:
            await self._client.go_online(relays, None, self._membership.routes.advertise)
        except Problem as problem:
            self._client.post_notice(problem.reason)
        self._is_going_online = False

    def routes_for(self, proposal: Proposal, us: int) -> Routes:
        """Return the routes to the others at a proposed table."""
        own, met = self._membership.routes, self._membership.met
        others = {seat: contact for seat, contact in enumerate(proposal.contact) if seat != us}
        first = {
            seat: (met[key],) for seat in others if (key := proposal.seat_members[seat]) in met
        }
        routes = replace(own, addresses=first)
        for seat, contact in others.items():
            routes = routes.learn(seat, contact.addresses)
        keys = {seat: w.online_key for seat, w in enumerate(proposal.contact) if w.online_key}
        return replace(routes, online_keys=keys if self._is_online else {})

    async def look_on_the_network(self, bound: Address) -> None:
        """Look for members whose addresses have changed, unless multicast does not work."""
        tag = derive(self._membership.secret, "room listing")[:TAG_SIZE].hex()
        listed: dict[Address, Key | None] = {}  # and who answered there

        async def browse() -> None:
            nonlocal listed
            async with aclosing(self._network.browse_room(bound, tag)) as updates:
                async for places in updates:
                    others = (place for place in places if place not in self._addresses)
                    listed = {place: listed.get(place) for place in others}
                    await self._try_listed(listed)

        async def retry() -> None:
            while True:
                await asyncio.sleep(RETRY_LISTINGS)
                await self._try_listed(listed)

        with suppress(Problem):
            await until_one_ends(self._network.announce_room(bound, tag), browse(), retry())

    async def _try_listed(self, listed: dict[Address, Key | None]) -> None:
        linked = self._links.pool.links
        places = [p for p, key in listed.items() if key not in linked and not p.is_loopback]
        found = await asyncio.gather(*(self._links.try_at(self._network, p) for p in places))
        listed.update(zip(places, found, strict=True))

    def _contact_of(self, key: Key) -> Contact:
        own, told = self._membership.routes, self._room.gossip.statuses[key].contact
        met = [self._membership.met[key]] if key in self._membership.met else []
        usable = (address for address in (*met, *told.addresses) if own.may_dial(address))
        # An invite's address is the player's own choice, unless they are now confined.
        addresses = dict.fromkeys([*(() if own.confined else met), *usable])
        theirs = told.relay if told.relay and own.may_dial(told.relay) else None
        lower_first = (own.relay, theirs) if self._room.me < key else (theirs, own.relay)
        relay = next(filter(None, lower_first), None)
        return Contact(tuple(addresses)[:MAX_ADDRESSES], told.online_key, relay)
