"""Taking a saved seat again, and afterwards going back to its room."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from netcore.address import Address
from netcore.client.client import Client
from netcore.client.hosting import (
    Hosting,
    listen_again,
    listen_as_before,
    offering_a_room,
    return_to,
)
from netcore.client.joining import come_in
from netcore.client.match import Match
from netcore.client.membership import Membership
from netcore.client.solo import play
from netcore.errors import Problem
from netcore.link.handshakes import DOOR
from netcore.link.invite import read_invite
from netcore.link.routes import Routes
from netcore.storage.seat import MAX_UNSTARTED_AGE, SeatFile
from netcore.tasks import Tasks

_NOT_STARTED = "The game that you signed for did not start with you; join a table again."


async def resume(venue: Client, listen: Address | None) -> None:
    seat = SeatFile.take_newest(venue.me.home)
    if seat is None:
        problem = Problem("There is no saved game to resume; start one with `monsterboo play`.")
        raise offering_a_room(venue, problem, "To go back to")
    seating, saved = seat.journal.seating, seat.journal.routes
    assert seating.person is not None
    venue.rename(seating.signed.charter.places[seating.person].member.name)
    if saved is None:
        async with venue.playing(seat) as match:
            await match.until_moved_on()
        return await play(venue, seating.signed.charter.terms, list(seating.levels.values()))
    if membership := _room_of(venue, seat):
        with closing(membership):
            return await _in_the_room(venue, seat, membership, listen)
    return await _without_a_room(venue, seat, listen)


def _room_of(venue: Client, seat: SeatFile) -> Membership | None:
    """The seat is all that its game needs, so a room that cannot be had stops nothing."""
    path = venue.me.home.rooms / Path(seat.journal.room).name
    try:
        membership = Membership.take(venue.me.home, path) if path.is_file() else None
    except Problem as problem:
        venue.chat.note(str(problem))
        return None
    if membership and not membership.is_of(venue.identity):
        membership.close()
        return None
    return membership


async def _in_the_room(
    venue: Client, seat: SeatFile, membership: Membership, listen: Address | None
) -> None:
    started = seat.journal.seating.started
    try:
        if not started and seat.age > MAX_UNSTARTED_AGE:
            seat.discard()
            raise Problem(_NOT_STARTED)
        await listen_again(venue, membership, Hosting(listen=listen))
    except BaseException:
        seat.close()
        raise
    if not started:
        seat.close()  # the room takes it up again if it hears that the game has begun
    await return_to(venue, membership, seat if started else None)


async def _without_a_room(venue: Client, seat: SeatFile, listen: Address | None) -> None:
    journal = seat.journal
    try:
        assert journal.routes is not None
        routes = Routes.read(journal.routes)
        await listen_as_before(venue, routes, listen)
        confined = listen.is_loopback if listen else routes.confined
        routes = replace(routes, listen=venue.acceptor.address, confined=confined)
        if routes.online is not None and not confined:
            await venue.go_online(routes.online, None, routes.advertise)
        can_still_start = journal.invite and seat.age <= MAX_UNSTARTED_AGE  # never a host's own
        if not (journal.seating.started or can_still_start):
            seat.discard()
            raise Problem(_NOT_STARTED)
    except BaseException:
        seat.close()
        raise
    if journal.seating.started:
        await _play(venue, seat, routes)
    else:
        seat.close()  # the room takes it up again if it hears that the game has begun
    own = Routes(
        routes.confined, routes.listen, routes.advertise, routes.relay, online=routes.online
    )
    await come_in(venue, read_invite(journal.invite), own)


async def _play(venue: Client, seat: SeatFile, routes: Routes) -> None:
    doors = Tasks()
    async with venue.playing(seat, rematch=bool(seat.journal.invite)) as match:
        try:
            match.connect(venue.acceptor, routes, venue.online)
            match.rerouted(routes)
            _open_doors(venue, match, routes, doors)
            await match.until_moved_on()
        finally:
            await doors.close()


def _open_doors(venue: Client, match: Match, routes: Routes, doors: Tasks) -> None:
    """A host's, for spectators."""
    if routes.door:
        venue.acceptor.door, venue.acceptor.welcomes = routes.door, {DOOR: match.welcome}
        if routes.relay:
            doors.spawn(venue.acceptor.wait_at(routes.relay, routes.door))
    if routes.online_door and venue.online:
        doors.spawn(venue.online.keep_door(venue.acceptor, routes.online_door))
