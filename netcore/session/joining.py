"""Coming to someone else's table, to play."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from netcore.address import Address
from netcore.errors import Problem
from netcore.net.caller import Caller
from netcore.net.guest import FalseStart, GuestLobby
from netcore.net.interfaces import EVERYWHERE
from netcore.net.invite import AnyInvite, OnlineInvite
from netcore.net.lobby import Start
from netcore.net.refusals import Offline, Refusal, Refused, Unreachable
from netcore.net.routes import Routes
from netcore.record.journal import Journal, Seating
from netcore.record.seat import SeatFile
from netcore.session.room import Room
from netcore.session.scenes import Waiting
from netcore.table.charter import Charter, SeatKeys, SignedCharter

HOST = 0  # its seat
RETRY = 2.0
MAX_CHARTERS = 5  # signed for one game, however often its start fails
PATIENCE = 12.0  # seconds for a host to answer again, or to see that a start has failed
MAX_UNSTARTED_AGE = 3_600  # seconds for which a seat is kept with no word from its host
REMATCH = Waiting("Waiting for the host to start the rematch...")
_AGAIN = "The game could not start, because someone dropped out. Join again?"

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Joining:
    listen: Address | None = None  # None: wherever suits the invite
    advertise: Address | None = None  # port 0: the one that we listen on
    online: bool = False  # even if the invite has an address


class _StartMissed(Problem):
    def __init__(self, cause: Problem, seat: SeatFile) -> None:
        super().__init__(
            f"{cause} You signed for a game there, and your seat is kept: "
            f"join again, run `monsterboo resume`, or give it up by deleting {seat.path}."
        )


async def join(room: Room, invite: AnyInvite, joining: Joining) -> None:
    routes = await _open_routes(room, invite, joining)
    caller = Caller(invite, room.online)
    room.show_calling(caller.place)
    seat = await _reclaim_for(room, caller, routes) or await _take_seat(room, caller, routes)
    while True:
        assert seat.journal.routes is not None
        async with room.playing(seat) as match:
            match.connect(room.gate, Routes.read(seat.journal.routes), room.online)
            await match.until_rematch()
            room.dialogue.show(REMATCH)
        seat = await _take_seat_again(room, caller, routes)


async def reclaim(room: Room, seat: SeatFile, caller: Caller, routes: Routes) -> bool:
    """Ask the host for the `start` that a saved seat missed. False if its game never began.

    Unless it gives True, the seat has been closed.
    """
    seating = seat.journal.seating
    (keys,) = seating.keys.values()
    started = False
    try:
        lobby = GuestLobby(await caller.call(), None, room.chat, lambda: None)
        try:
            lobby.ask_for_start(seating.signed.charter, keys)
            _start(room, seat, await lobby.wait(), routes)
        finally:
            lobby.link.abort()
        started = True
    except FalseStart:
        seat.discard()
    except Problem as problem:
        if seat.age <= MAX_UNSTARTED_AGE:
            raise _StartMissed(problem, seat) from problem
        seat.discard()
    finally:
        if not started:
            seat.close()
    return started


async def _open_routes(room: Room, invite: AnyInvite, joining: Joining) -> Routes:
    if listen := joining.listen or _usual_place(room, invite, joining):
        await room.gate.listen(listen)
    bound, advertise = room.gate.address, joining.advertise
    if advertise and bound:
        advertise = replace(advertise, port=advertise.port or bound.port)
    routes = Routes(room.is_confined, bound, advertise)
    if isinstance(invite, OnlineInvite):
        await room.go_online(room.relays(invite.relay), invite.words, advertise)
    else:
        place = invite.address
        routes = (
            replace(routes, relay=place)
            if invite.public
            else replace(routes, book={HOST: (place,)})
        )
        if joining.online:
            await room.go_online(room.relays(None), None, advertise)
    return replace(routes, online=room.online.relays if room.online else None)


def _usual_place(room: Room, invite: AnyInvite, joining: Joining) -> Address | None:
    """To listen on. A table on this machine keeps us on it, and one at a relay here needs none."""
    if isinstance(invite, OnlineInvite) or joining.online:
        return Address(EVERYWHERE, 0)
    if invite.public and invite.address.is_loopback:
        return None
    return Address("127.0.0.1" if invite.address.is_loopback or room.me.ssh_pass else EVERYWHERE, 0)


def _start(room: Room, seat: SeatFile, start: Start, routes: Routes) -> None:
    for other, addresses in start.book.items():
        if other != seat.journal.seating.person:
            routes = routes.learn(other, addresses)
    if start.relay and not routes.relay and start.relay.is_loopback == routes.confined:
        routes = replace(routes, relay=start.relay)
    routes = replace(routes, online_keys=start.online_keys)
    with room.me.home.writing():
        seat.start(start.signed, routes.wire())


async def _reclaim_for(room: Room, caller: Caller, routes: Routes) -> SeatFile | None:
    """The seat that we signed for under this invite, if its game started without us."""

    def is_for_this_table(journal: Journal) -> bool:
        words, _, _ = journal.invite.partition("@")
        return not journal.seating.started and words == caller.invite.words

    seat = SeatFile.take_newest(room.me.home, is_for_this_table)
    return seat if seat and await reclaim(room, seat, caller, routes) else None


async def _take_seat(room: Room, caller: Caller, routes: Routes) -> SeatFile:
    seat = await _sit_in_lobby(room, caller, routes)
    for _ in range(MAX_CHARTERS - 1):
        if seat is None:
            if not room.me.auto:  # a bot in the player's seat needs no asking
                await room.dialogue.ask(_AGAIN)
            seat = await _patiently(
                partial(_sit_in_lobby, room, caller, routes), _is_busy, PATIENCE
            )
    if seat is None:
        raise Problem("That table keeps failing to start; ask its host for a new one.")
    return seat


async def _sit_in_lobby(room: Room, caller: Caller, routes: Routes) -> SeatFile | None:
    """One seat key's stay in the lobby. None if it signed a charter that will not be played."""
    keys = SeatKeys.draw(secrets.SystemRandom())
    member = keys.member(room.me.name, room.identity)
    seat: SeatFile | None = None

    def save(charter: Charter) -> None:
        nonlocal seat
        ours = [place.member for place in charter.places].index(member)
        seating = Seating(SignedCharter(charter, ()), {ours: keys})
        seat = SeatFile.create(room.me.home, seating, routes.wire(), str(caller.invite))

    lobby = await enter(room, caller, keys)
    try:
        online = room.online is not None
        lobby.ask_for_seat(member, routes.own_addresses(), online, room.me.ssh_pass, save)
        start = await lobby.wait()
        assert seat is not None
        _start(room, seat, start, routes)
        return seat
    except Unreachable:
        if seat is None:
            raise
    except (FalseStart, Refused) as error:
        if seat:
            seat.discard()
        # Having signed, we must not take "try again later" for leave to sign again unasked.
        if isinstance(error, Refused) and not (seat and _is_busy(error)):
            raise
        return None
    finally:
        room.leave_lobby()
        lobby.link.abort()
        if seat and not seat.journal.seating.started:
            seat.close()
    room.dialogue.show(Waiting("The link dropped as the game began. Calling the host again..."))
    reclaiming = partial(_reclaim_for, room, caller, routes)
    return await _patiently(reclaiming, lambda error: isinstance(error, _StartMissed), PATIENCE)


async def _take_seat_again(room: Room, caller: Caller, routes: Routes) -> SeatFile:
    def passing(problem: Problem) -> bool:
        if isinstance(problem, Offline):
            room.dialogue.show(Waiting(f"{problem} Still trying..."))
            return True
        # A host who lacks the last result may be about to resume for it.
        return _is_busy(problem) or (isinstance(problem, Unreachable) and room.serves_a_result)

    try:
        return await _patiently(partial(_take_seat, room, caller, routes), passing, float("inf"))
    except Unreachable as error:
        raise Problem("The host has gone, so there is no rematch; host one yourself.") from error


async def _patiently(
    attempt: Callable[[], Awaitable[T]], passing: Callable[[Problem], bool], seconds: float
) -> T:
    """Try again after each passing problem, for so long."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return await attempt()
        except Problem as problem:
            if not passing(problem) or time.monotonic() >= deadline:
                raise
        await asyncio.sleep(RETRY)


def _is_busy(problem: Problem) -> bool:
    return isinstance(problem, Refused) and problem.refusal in (Refusal.STARTED, Refusal.BUSY)


async def enter(room: Room, caller: Caller, keys: SeatKeys | None) -> GuestLobby:
    link = await caller.call()
    lobby: GuestLobby = GuestLobby(link, keys, room.chat, lambda: room.show_lobby(lobby))
    return lobby
