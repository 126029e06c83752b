"""Hosting a table: open the doors, fill the lobby, play, and offer a rematch."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from netcore.address import DEFAULT_PORT, Address, RelayUrl
from netcore.catalog import GAMES
from netcore.errors import Problem
from netcore.net.caller import connect
from netcore.net.handshakes import Door
from netcore.net.host import HostLobby
from netcore.net.interfaces import EVERYWHERE, reachable_at
from netcore.net.invite import Invite, OnlineInvite, new_words, public_part
from netcore.net.routes import Routes
from netcore.net.tasks import Tasks
from netcore.record.journal import Seating
from netcore.record.seat import SeatFile
from netcore.session.room import Invitation, Room, check_confinement
from netcore.session.solo import check_seats, open_lobby
from netcore.table.charter import SeatKeys
from netcore.table.terms import Terms


@dataclass(frozen=True, slots=True)
class Hosting:
    players: int | None = None  # start when this many seats are filled
    bots: int = 0
    level: str = "normal"
    listen: Address | None = None  # None: every interface, on the default port
    advertise: Address | None = None  # port 0: the one that we listen on
    relay: Address | None = None
    online: bool = False
    online_relay: RelayUrl | None = None  # in place of the usual ones; the invite names it


async def host(room: Room, terms: Terms, hosting: Hosting) -> None:
    fewest = GAMES[terms.game].seat_counts[0]
    check_seats(terms, hosting.players or max(fewest, 1 + hosting.bots))
    door = Door(new_words(), SeatKeys.draw(secrets.SystemRandom()))
    routes = await _open_doors(room, hosting, door)
    errands = Tasks()
    if hosting.online:
        await _go_online(room, hosting, door)
    else:
        errands.spawn(_go_online_when_asked(room, hosting, door))
    try:
        lobby = open_lobby(room, terms, [hosting.level] * hosting.bots, hosting.players, door.keys)
        while True:
            seating = await _hold_game(room, lobby, routes)
            seats = len(seating.signed.charter.places)
            lobby = open_lobby(room, terms, list(seating.levels.values()), start_at=seats)
    finally:
        await errands.close()


async def _go_online(room: Room, hosting: Hosting, door: Door) -> None:
    check_confinement(room.gate.address or hosting.relay, True)
    invite = OnlineInvite.draw(hosting.online_relay)
    online = await room.go_online(room.relays(invite.relay), invite.words, hosting.advertise)
    online.open_door(room.gate, Door(invite.words, door.keys))
    room.invite(replace(room.invitation, online=str(invite)))


async def _go_online_when_asked(room: Room, hosting: Hosting, door: Door) -> None:
    while not room.online and await room.online_wanted.wait():
        try:
            await _go_online(room, hosting, door)
        except Problem as problem:
            room.post_notice(str(problem))
        room.online_wanted.clear()


async def _hold_game(room: Room, lobby: HostLobby, routes: Routes) -> Seating:
    room.gate.on_guest = partial(lobby.welcome, ssh_pass=room.invitation.ssh_pass)
    room.show_lobby(lobby)
    advert = Tasks()
    try:
        if routes.listen and not routes.confined:
            advert.spawn(_advertise(room, lobby, routes.listen))
        seating = await lobby.seating()
        if room.online:
            routes = replace(routes, online=room.online.relays, online_door=room.online.door)
        start, routes = lobby.introduce(seating, routes)
        seat = SeatFile.create(room.me.home, seating, routes.wire())
        async with room.playing(seat) as match:
            match.connect(room.gate, routes, room.online)
            room.gate.on_guest = match.welcome
            await lobby.close(start)
            await advert.close()
            await match.until_rematch()
    finally:
        room.gate.on_guest = None
        await lobby.close()
        await advert.close()
    return seating


async def _advertise(room: Room, lobby: HostLobby, bound: Address) -> None:
    from netcore.net.discovery import advertise  # zeroconf is slow to import

    try:
        await advertise(bound, lambda: lobby.roster)
    except Problem as problem:
        room.post_notice(str(problem))


async def _open_doors(room: Room, hosting: Hosting, door: Door) -> Routes:
    gate, relay = room.gate, hosting.relay
    if hosting.listen:
        await gate.listen(hosting.listen)
    elif hosting.online or not (relay and relay.is_loopback):
        if not hosting.advertise:  # the invite carries the port, so any will do
            with suppress(Problem):
                await gate.listen(Address(EVERYWHERE, DEFAULT_PORT))
        if gate.address is None:
            await gate.listen(Address(EVERYWHERE, DEFAULT_PORT if hosting.advertise else 0))
    gate.door = door
    bound, advertise = gate.address, hosting.advertise

    invites: dict[Invite, str] = {}
    if relay:
        (await connect("relay", relay)).abort()
        gate.wait_at(relay, door)
        invites[Invite(door.words, relay, public_part(door.keys.signer.public))] = (
            "anywhere, by relay"
        )
    if advertise:
        advertise = replace(
            advertise, port=advertise.port or (bound.port if bound else DEFAULT_PORT)
        )
        invites[Invite(door.words, advertise)] = "the address you gave"
    for address, where in reachable_at(bound).items() if bound else ():
        invites.setdefault(Invite(door.words, address), where)

    nearby = Address("127.0.0.1", bound.port) if bound and bound.is_wildcard else bound
    local = Invite(door.words, nearby) if nearby else next(iter(invites))
    written = {str(invite): where for invite, where in invites.items()}
    room.invite(Invitation(written, str(local), ssh_pass=secrets.token_hex(16)))
    return Routes(room.is_confined, bound, advertise, relay, door=door)
