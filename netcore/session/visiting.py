"""Playing at the table of a host whose client knows no rooms."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from netcore.errors import Problem
from netcore.net.caller import Caller
from netcore.net.guest import FalseStart, GuestLobby
from netcore.net.lobby import Start
from netcore.net.refusals import Offline, Refusal, Refused, Unreachable
from netcore.net.routes import Routes
from netcore.record.journal import Journal, Seating
from netcore.record.seat import SeatFile
from netcore.room.consent import Habit
from netcore.session.presenter import rules_for
from netcore.session.scenes import RoomScene, Scene, Waiting
from netcore.session.venue import Company, Venue
from netcore.table.charter import Charter, SeatKeys, SignedCharter

HOST = 0  # its seat
RETRY = 2.0
MAX_CHARTERS = 5  # signed for one game, however often its start fails
PATIENCE = 12.0  # seconds for a host to answer again, or to see that a start has failed
MAX_UNSTARTED_AGE = 3_600  # seconds for which a seat is kept with no word from its host
REMATCH = Waiting("Waiting for the host to start the rematch...")
_AGAIN = "The game could not start, because someone dropped out. Join again?"

T = TypeVar("T")


class LobbyCompany(Company):
    """A lobby, as an older host keeps one, and as any host does for spectators."""

    def __init__(self, venue: Venue) -> None:
        super().__init__()
        self.lobby: GuestLobby | None = None  # once it has a roster
        self._venue = venue
        venue.company = self

    async def enter(self, caller: Caller, keys: SeatKeys | None) -> GuestLobby:
        def changed() -> None:
            self.lobby = lobby
            self._venue.show()

        lobby = GuestLobby(await caller.call(), keys, self._venue.chat, changed)
        return lobby

    def say(self, text: str) -> None:
        if self.lobby:
            self.lobby.say(text)

    def scene(self) -> Scene | None:
        if not (lobby := self.lobby):
            return None
        venue, roster = self._venue, lobby.roster
        host, *others = (replace(p, ready=True) for p in venue.introduce(roster.places))
        return RoomScene(
            rules_for(roster.terms.game, roster.rules_version),
            roster.terms,
            (replace(host, link=lobby.link.quality), *others),
            roster.seat_of(lobby.keys.signer.public) if lobby.keys else None,
            hosting=False,
            capacity=roster.capacity,
            starts_when_full=roster.starts_when_full,
            invites={},
            watchers=roster.watchers,
            chat=venue.chat.lines,
            protocol=roster.protocol,
            online=venue.status,
            tonight=self.tonight(),
        )


class _StartMissed(Problem):
    def __init__(self, cause: Problem, seat: SeatFile) -> None:
        super().__init__(
            f"{cause} You signed for a game there, and your seat is kept: "
            f"join again, run `monsterboo resume`, or give it up by deleting {seat.path}."
        )


async def visit(venue: Venue, caller: Caller, routes: Routes, *, again: bool = False) -> None:
    """`again` is for a player who has just finished a game there."""
    LobbyCompany(venue)
    if again:
        seat = await _take_seat_again(venue, caller, routes)
    else:
        seat = await reclaim_for(venue, caller, routes) or await _wait_for_seat(
            venue, caller, routes
        )
    while True:
        assert seat.journal.routes is not None
        async with venue.playing(seat) as match:
            match.connect(venue.gate, Routes.read(seat.journal.routes), venue.online)
            await match.until_moved_on()
            venue.dialogue.show(REMATCH)
        seat = await _take_seat_again(venue, caller, routes)


async def reclaim(venue: Venue, seat: SeatFile, caller: Caller, routes: Routes) -> bool:
    """Ask the host for the `start` that a saved seat missed. False if its game never began.

    Unless it gives True, the seat has been closed.
    """
    seating = seat.journal.seating
    (keys,) = seating.keys.values()
    started = False
    try:
        lobby = GuestLobby(await caller.call(), None, venue.chat, lambda: None)
        try:
            lobby.ask_for_start(seating.signed.charter, keys)
            _start(venue, seat, await lobby.wait(), routes)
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


def _start(venue: Venue, seat: SeatFile, start: Start, routes: Routes) -> None:
    for other, addresses in start.book.items():
        if other != seat.journal.seating.person:
            routes = routes.learn(other, addresses)
    if start.relay and not routes.relay and start.relay.is_loopback == routes.confined:
        routes = replace(routes, relay=start.relay)
    routes = replace(routes, online_keys=start.online_keys)
    with venue.me.home.writing():
        seat.start(start.signed, routes.wire())


async def reclaim_for(venue: Venue, caller: Caller, routes: Routes) -> SeatFile | None:
    """The seat that we signed for under this invite, if its game started without us."""

    def is_for_this_table(journal: Journal) -> bool:
        words, _, _ = journal.invite.partition("@")
        return not (journal.seating.started or journal.room) and words == caller.invite.words

    seat = SeatFile.take_newest(venue.me.home, is_for_this_table)
    return seat if seat and await reclaim(venue, seat, caller, routes) else None


async def _take_seat(venue: Venue, caller: Caller, routes: Routes) -> SeatFile:
    seat = await _sit_in_lobby(venue, caller, routes)
    for _ in range(MAX_CHARTERS - 1):
        if seat is None:
            if not venue.me.auto:  # a bot in the player's seat needs no asking
                await venue.dialogue.ask(_AGAIN)
            seat = await _patiently(
                partial(_sit_in_lobby, venue, caller, routes), _is_busy, PATIENCE
            )
    if seat is None:
        raise Problem("That table keeps failing to start; ask its host for a new one.")
    return seat


async def _sit_in_lobby(venue: Venue, caller: Caller, routes: Routes) -> SeatFile | None:
    """One seat key's stay in the lobby. None if it signed a charter that will not be played."""
    keys = SeatKeys.draw(secrets.SystemRandom())
    member = keys.member(venue.me.name, venue.identity)
    seat: SeatFile | None = None

    def save(charter: Charter) -> None:
        nonlocal seat
        ours = [place.member for place in charter.places].index(member)
        seating = Seating(SignedCharter(charter, ()), {ours: keys})
        seat = SeatFile.create(venue.me.home, seating, routes.wire(), str(caller.invite))

    company = venue.company
    assert isinstance(company, LobbyCompany)
    lobby = await company.enter(caller, keys)
    try:
        online = venue.online is not None
        lobby.ask_for_seat(member, routes.own_addresses(), online, save)
        start = await lobby.wait()
        assert seat is not None
        _start(venue, seat, start, routes)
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
        company.lobby = None
        lobby.link.abort()
        if seat and not seat.journal.seating.started:
            seat.close()
    venue.dialogue.show(Waiting("The link dropped as the game began. Calling the host again..."))
    reclaiming = partial(reclaim_for, venue, caller, routes)
    return await _patiently(reclaiming, lambda error: isinstance(error, _StartMissed), PATIENCE)


async def _wait_for_seat(venue: Venue, caller: Caller, routes: Routes) -> SeatFile:
    """A person who comes late is seated at the next game."""

    def under_way(problem: Problem) -> bool:
        late = isinstance(problem, Refused) and problem.refusal is Refusal.STARTED
        if waits := late and venue.me.habit is Habit.PERSON:
            venue.dialogue.show(Waiting("A game is under way. You will be seated at the next..."))
        return waits

    return await _patiently(partial(_take_seat, venue, caller, routes), under_way, float("inf"))


async def _take_seat_again(venue: Venue, caller: Caller, routes: Routes) -> SeatFile:
    def passing(problem: Problem) -> bool:
        if isinstance(problem, Offline):
            venue.dialogue.show(Waiting(f"{problem} Still trying..."))
            return True
        # A host who lacks the last result may be about to resume for it.
        return _is_busy(problem) or (isinstance(problem, Unreachable) and venue.serves_a_result)

    try:
        return await _patiently(partial(_take_seat, venue, caller, routes), passing, float("inf"))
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
