"""Hosting a table: open the doors, fill the lobby, play, and offer a rematch."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from netcore.address import DEFAULT_PORT, Address
from netcore.catalog import GAMES
from netcore.errors import Problem
from netcore.net.guest import unreachable
from netcore.net.handshakes import Door
from netcore.net.host import HostLobby
from netcore.net.interfaces import EVERYWHERE, reachable_at
from netcore.net.invite import Invite, new_words, public_part
from netcore.net.routes import Routes
from netcore.net.tasks import Tasks
from netcore.net.tcp import TcpStream
from netcore.record.journal import Seating
from netcore.record.seat import SeatFile
from netcore.session.room import Invitation, Room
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


async def host(room: Room, terms: Terms, hosting: Hosting) -> None:
    fewest = GAMES[terms.game].seat_counts[0]
    check_seats(terms, hosting.players or max(fewest, 1 + hosting.bots))
    door = Door(new_words(), SeatKeys.draw(secrets.SystemRandom()))
    routes = await _open_doors(room, hosting, door)
    lobby = open_lobby(room, terms, [hosting.level] * hosting.bots, hosting.players, door.keys)
    while True:
        seating = await _hold_game(room, lobby, routes)
        seats = len(seating.signed.charter.places)
        lobby = open_lobby(room, terms, list(seating.levels.values()), start_at=seats)


async def _hold_game(room: Room, lobby: HostLobby, routes: Routes) -> Seating:
    room.gate.on_guest = partial(lobby.welcome, ssh_pass=room.invitation.ssh_pass)
    room.show_lobby(lobby)
    advert = Tasks()
    try:
        if routes.listen and not routes.confined:
            advert.spawn(_advertise(room, lobby, routes.listen))
        seating = await lobby.seating()
        start, routes = lobby.introduce(seating, routes)
        seat = SeatFile.create(room.me.home, seating, routes.wire())
        async with room.playing(seat) as match:
            match.connect(room.gate, routes)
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
    elif not (relay and relay.is_loopback):
        if not hosting.advertise:  # the invite carries the port, so any will do
            with suppress(Problem):
                await gate.listen(Address(EVERYWHERE, DEFAULT_PORT))
        if gate.address is None:
            await gate.listen(Address(EVERYWHERE, DEFAULT_PORT if hosting.advertise else 0))
    gate.door = door
    bound, advertise = gate.address, hosting.advertise

    invites: dict[Invite, str] = {}
    if relay:
        try:
            (await TcpStream.connect(relay)).abort()
        except OSError as error:
            raise unreachable("relay", relay, error) from error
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
    return Routes(bound is None or bound.is_loopback, bound, advertise, relay, door=door)
