"""Taking a saved seat again."""

from contextlib import suppress
from dataclasses import replace

from netcore.address import Address, Relays
from netcore.errors import Problem
from netcore.net.caller import Caller
from netcore.net.interfaces import EVERYWHERE
from netcore.net.invite import OnlineInvite, read_invite
from netcore.net.routes import Routes
from netcore.record.seat import SeatFile
from netcore.session.joining import reclaim
from netcore.session.room import Room
from netcore.session.solo import play


async def resume(room: Room, listen: Address | None) -> None:
    seat = SeatFile.take_newest(room.me.home)
    if seat is None:
        raise Problem("There is no saved game to resume; start one with `monsterboo play`.")
    seating, saved = seat.journal.seating, seat.journal.routes
    if saved is None:
        room.rename(seating.signed.charter.places[0].member.name)  # for a rematch
        async with room.playing(seat) as match:
            await match.until_rematch()
        return await play(room, seating.signed.charter.terms, list(seating.levels.values()))

    try:
        routes = await _listen_again(room, Routes.read(saved), listen)
        if routes.online is not None and not routes.confined:
            await _go_online_again(room, seat, routes.online, routes)
    except BaseException:
        seat.close()
        raise
    if not seating.started:
        routes = await _catch_the_start(room, seat, routes)
    async with room.playing(seat, rematch=False) as match:
        match.connect(room.gate, routes, room.online)
        match.rerouted(routes)
        if routes.door:
            room.gate.door = routes.door
            room.gate.on_guest = match.welcome
            if routes.relay:
                room.gate.wait_at(routes.relay, routes.door)
        return await match.until_rematch()


async def _go_online_again(room: Room, seat: SeatFile, relays: Relays, routes: Routes) -> None:
    """A host opens its door again. A guest calls it only if they missed the start."""
    door, journal = routes.online_door, seat.journal
    called = None if journal.seating.started else read_invite(journal.invite)
    words = called.words if isinstance(called, OnlineInvite) else door.words if door else None
    online = await room.go_online(relays, words, routes.advertise)
    if door:
        online.open_door(room.gate, door)


async def _catch_the_start(room: Room, seat: SeatFile, routes: Routes) -> Routes:
    if not await reclaim(room, seat, Caller(read_invite(seat.journal.invite), room.online), routes):
        raise Problem("The game that you signed for did not start with you; join a table again.")
    assert seat.journal.routes is not None
    return Routes.read(seat.journal.routes)


async def _listen_again(room: Room, routes: Routes, chosen: Address | None) -> Routes:
    """Where the others last knew us, if that is still to be had. Failing that, we dial them."""
    if chosen:
        await room.gate.listen(chosen)
        return replace(routes, listen=room.gate.address, confined=chosen.is_loopback)
    if old := routes.listen:
        hosts = [old.host] if routes.confined else [old.host, EVERYWHERE]
        for address in (Address(host, port) for host in hosts for port in (old.port, 0)):
            with suppress(Problem):
                await room.gate.listen(address)
                break
    return replace(routes, listen=room.gate.address)
