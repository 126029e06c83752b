"""How a member is to be found, and finding the others."""

import asyncio
from contextlib import aclosing, suppress
from dataclasses import replace

from netcore.address import Address
from netcore.cards.signing import derive
from netcore.errors import Problem
from netcore.net.dialers import Dialer, dialers_for
from netcore.net.members import MemberLinks
from netcore.net.online.keys import seat_key_online
from netcore.net.routes import Routes
from netcore.net.tasks import until_one_ends
from netcore.room.agenda import Proposal
from netcore.room.card import Ways
from netcore.room.limits import MAX_ADDRESSES, MAX_MEMBERS
from netcore.room.room import Room
from netcore.room.statements import Key
from netcore.session.membership import Membership
from netcore.session.venue import Venue

RETRY_LISTINGS = 3.0
TAG_SIZE = 8


class Finder:
    def __init__(self, venue: Venue, room: Room, membership: Membership, links: MemberLinks):
        self._venue, self._room, self._membership, self._links = venue, room, membership, links
        self._dialers: list[Dialer] = dialers_for(None, transit=True)
        self._is_online = False
        self._addresses = membership.routes.own_addresses()

    def update(self) -> None:
        """Call it again at any change."""
        venue, room, membership = self._venue, self._room, self._membership
        cards = room.circle.cards
        if venue.online and not self._is_online:
            known = (key for card in cards.values() if (key := card.ways.online_key))
            by_key = venue.online.open_room(venue.gate, room.keys, membership.secret, known)
            self._dialers, self._is_online = dialers_for(by_key, transit=True), True
            membership.routes = replace(membership.routes, online=venue.online.relays)
            room.consent.online_key = seat_key_online
            room.ways = replace(room.ways, online_key=seat_key_online(room.keys))
        relay = cards[room.host].ways.relay if room.host else None
        if relay and not membership.routes.relay and membership.routes.may_dial(relay):
            membership.routes = replace(membership.routes, relay=relay)
        room.ways = replace(room.ways, addresses=self._addresses, relay=membership.routes.relay)

        members = room.ledger.members
        sought = [
            key
            for key in sorted(cards, key=lambda key: key not in room.present)
            if key in members
            and key != room.me
            and (key in room.present or not members[key].lodger)
        ]
        ways = {members[key].member: self._ways_to(key) for key in sought[:MAX_MEMBERS]}
        self._links.seek(ways, self._dialers)

    def routes_for(self, proposal: Proposal, us: int) -> Routes:
        """To the others at a table."""
        own, met = self._membership.routes, self._membership.met
        others = {seat: ways for seat, ways in enumerate(proposal.ways) if seat != us}
        first = {seat: (met[key],) for seat in others if (key := proposal.sitters[seat]) in met}
        routes = replace(own, book=first)
        for seat, ways in others.items():
            routes = routes.learn(seat, ways.addresses)
        keys = {seat: w.online_key for seat, w in enumerate(proposal.ways) if w.online_key}
        return replace(routes, online_keys=keys if self._is_online else {})

    async def look_on_the_network(self, bound: Address) -> None:
        """For members whose addresses have changed. It returns if multicast does not work."""
        from netcore.net.discovery import advertise_room, browse_room  # zeroconf is slow to import

        tag = derive(self._membership.secret, "room listing")[:TAG_SIZE].hex()
        listed: dict[Address, Key | None] = {}  # and who answered there

        async def browse() -> None:
            nonlocal listed
            async with aclosing(browse_room(bound, tag)) as updates:
                async for places in updates:
                    others = (place for place in places if place not in self._addresses)
                    listed = {place: listed.get(place) for place in others}
                    await self._try_listed(listed)

        async def retry() -> None:
            while True:
                await asyncio.sleep(RETRY_LISTINGS)
                await self._try_listed(listed)

        with suppress(Problem):
            await until_one_ends(advertise_room(bound, tag), browse(), retry())

    async def _try_listed(self, listed: dict[Address, Key | None]) -> None:
        linked = self._links.qualities()
        places = [p for p, key in listed.items() if key not in linked and not p.is_loopback]
        found = await asyncio.gather(*map(self._links.try_at, places))
        listed.update(zip(places, found, strict=True))

    def _ways_to(self, key: Key) -> Ways:
        own, told = self._membership.routes, self._room.circle.cards[key].ways
        met = [self._membership.met[key]] if key in self._membership.met else []
        usable = (address for address in (*met, *told.addresses) if own.may_dial(address))
        # An invite's address is the player's own choice, unless they are now confined.
        addresses = dict.fromkeys([*(() if own.confined else met), *usable])
        theirs = told.relay if told.relay and own.may_dial(told.relay) else None
        lower_first = (own.relay, theirs) if self._room.me < key else (theirs, own.relay)
        relay = next(filter(None, lower_first), None)
        return Ways(tuple(addresses)[:MAX_ADDRESSES], told.online_key, relay)
