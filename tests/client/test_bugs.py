"""A bug in each kind of background work. The player hears of it, and keeps their seat."""

import asyncio
from contextvars import ContextVar

import pytest

from netcore.client import flows, lobby, log_sync
from netcore.client.invite_service import InviteService
from netcore.client.log_sync import LogSync
from netcore.client.match import Match
from netcore.client.room_runner import RoomRunner
from netcore.client.room_tables import RoomTables
from netcore.client.scenes import RoomScene, TableScene
from netcore.link.acceptor import Acceptor
from netcore.link.game_links import GameLinks
from netcore.link.handshakes import SeatHandshake
from netcore.link.link import Link
from netcore.link.pool import LinkPool
from netcore.link.room_links import RoomLinks
from netcore.node.node import Node
from netcore.platform import tcp
from netcore.tasks import until_one_ends
from tests.client.test_rooms import one_resigns, playing, scored
from tests.support.sessions import ending, scene
from tests.support.waiting import until

pytestmark = [pytest.mark.virtual_time, pytest.mark.usefixtures("fast")]

UNLUCKY = ContextVar("unlucky", default=False)  # the sessions that are started while it is set


class Bug(Exception):
    pass


class Sabotage:
    """Makes one thing fail once, in an unlucky session, from `strike` on."""

    def __init__(self, monkeypatch):
        self._monkeypatch, self._due, self.struck = monkeypatch, asyncio.Event(), False

    def strike(self):
        self._due.set()

    def task(self, owner, name):
        real = getattr(owner, name)

        async def fail():
            await self._due.wait()
            if not self.struck:
                self._fail()
            await asyncio.Event().wait()

        async def sabotaged(*arguments):
            await (until_one_ends(fail(), real(*arguments)) if UNLUCKY.get() else real(*arguments))

        self._monkeypatch.setattr(owner, name, sabotaged)

    def lasting_task(self, owner, name):
        """For one that has nothing to do on loopback."""
        self._monkeypatch.setattr(owner, name, lambda *_: asyncio.Event().wait())
        self.task(owner, name)

    def dialling(self, owner):
        """The dialers of the pool with such an owner wake when a link is lost."""
        self.call(LinkPool, "_rank", lambda pool, _: UNLUCKY.get() and type(pool._owner) is owner)

        async def lose_a_link(pool):
            await self._due.wait()
            pool._lost.set()

        def dial(pool, *arguments):
            pool._dialling.spawn(lose_a_link(pool))
            return real(pool, *arguments)

        real = LinkPool.dial
        self._monkeypatch.setattr(LinkPool, "dial", dial)

    def call(self, owner, name, is_unlucky=lambda *_: UNLUCKY.get()):
        real = getattr(owner, name)

        def sabotaged(*arguments):
            if self._due.is_set() and not self.struck and is_unlucky(*arguments):
                self._fail()
            return real(*arguments)

        self._monkeypatch.setattr(owner, name, sabotaged)

    def _fail(self):
        self.struck = True
        raise Bug


@pytest.fixture
def sabotage(monkeypatch):
    return Sabotage(monkeypatch)


async def at_a_duel(evening):
    """Ada is the host, and unlucky."""
    token = UNLUCKY.set(True)
    ada = await evening.host()
    UNLUCKY.reset(token)
    await scene(ben := evening.join("Ben"), RoomScene)
    ben.room.set_ready(True)
    await scene(ada, RoomScene, lambda room: sum(p.ready for p in room.players) == 2)
    ada.room.start()
    await playing(ben)
    await playing(ada)
    return ada, ben


async def anything_happens(ben):
    table = await playing(ben)
    ben.chat("hello")
    ben.move(table.ask.step, table.view.moves()[0])


async def wins_when_ben_resigns(ada, ben):
    await playing(ada)
    await ben.resign()
    assert (await ending(ada)).report.winner == "Ada"


STOPPING = {
    "dialling a player": lambda s: s.dialling(GameLinks),
    "dialling a member": lambda s: s.dialling(RoomLinks),
    "serving the invite": lambda s: s.lasting_task(InviteService, "_serve"),
    "fetching logs": lambda s: s.task(LogSync, "fetch_for_ever"),
    "the room's clock": lambda s: s.task(RoomRunner, "_work_for_ever"),
    "going to tables": lambda s: s.task(RoomTables, "run"),
    "a call from the node's worker": lambda s: s.call(Match, "heard"),
    "the node's worker": lambda s: s.call(Node, "work", lambda node: node.person == 0),
}


ON_A_REAL_MACHINE = {
    "listening": lambda s: s.task(tcp, "_until_called"),
    "the node's thread": STOPPING["the node's worker"],
    "a call from that thread": STOPPING["a call from the node's worker"],
}


@pytest.mark.parametrize("where", STOPPING)
async def test_a_bug_stops_the_session_and_the_seat_resumes(evening, sabotage, where):
    STOPPING[where](sabotage)
    await stops_and_resumes(evening, sabotage)


@pytest.mark.real_time
@pytest.mark.parametrize("where", ON_A_REAL_MACHINE)
async def test_so_does_a_bug_on_a_socket_or_a_thread(evening, sabotage, short_countdown, where):
    ON_A_REAL_MACHINE[where](sabotage)
    await stops_and_resumes(evening, sabotage)


async def stops_and_resumes(evening, sabotage):
    ada, ben = await at_a_duel(evening)
    sabotage.strike()
    await anything_happens(ben)
    with pytest.raises(Bug):
        await ending(ada)
    again = evening.start("Ada", flows.resume())
    await wins_when_ben_resigns(again, ben)


CONTAINED = {
    "a player's link": lambda s: s.task(GameLinks, "read"),
    "a player's frame, in the node": lambda s: s.call(Node, "receive", lambda n, *_: n.person == 0),
    "a member's link": lambda s: s.call(RoomRunner, "received"),
    "a stranger's handshake": lambda s: s.task(Acceptor, "_greet"),
    "a spectator's welcome": lambda s: s.call(Match, "welcome"),
    "a link's ping": lambda s: s.call(Link, "_ping"),
}


@pytest.mark.parametrize("where", CONTAINED)
async def test_a_bug_that_a_peer_can_cause_is_told_and_stops_no_game(
    evening, sabotage, bugs, where
):
    CONTAINED[where](sabotage)
    ada, ben = await at_a_duel(evening)
    sabotage.strike()
    evening.join("Eve", watch=True)
    await anything_happens(ben)
    await until(lambda: bugs)
    assert isinstance(bugs.pop(), Bug)
    await wins_when_ben_resigns(ada, ben)


async def test_a_bug_in_calling_a_player_is_told_and_the_game_starts(evening, sabotage, bugs):
    sabotage.call(SeatHandshake, "call", lambda *_: True)
    sabotage.strike()
    ada, ben = await at_a_duel(evening)
    await until(lambda: bugs)
    assert isinstance(bugs.pop(), Bug)
    await wins_when_ben_resigns(ada, ben)


async def test_a_bug_in_fetching_one_log_is_told_and_another_holder_is_asked(
    evening, monkeypatch, bugs
):
    ada, ben = await at_a_duel(evening)
    await one_resigns(ben, ada)
    await scene(ada, RoomScene, scored(1))
    faults, verify = [Bug()], log_sync._verify

    def failing_once(*arguments):
        if faults:
            raise faults.pop()
        return verify(*arguments)

    monkeypatch.setattr(log_sync, "_verify", failing_once)
    await scene(evening.join("Cy"), RoomScene, scored(1))
    assert isinstance(bugs.pop(), Bug)


async def test_a_bug_stops_a_spectator_too(evening, sabotage):
    sabotage.task(lobby, "_follow")
    await at_a_duel(evening)
    UNLUCKY.set(True)
    await scene(eve := evening.join("Eve", watch=True), TableScene)
    sabotage.strike()
    with pytest.raises(Bug):
        await ending(eve)


async def test_a_bug_in_work_that_a_screen_began_stops_the_session(evening):
    async def fail():
        raise Bug

    ada = await evening.host()
    ada._runner._tasks.spawn(fail())
    with pytest.raises(Bug):
        await ending(ada)


async def test_a_bug_while_closing_is_raised_once(evening, sabotage):
    sabotage.call(RoomRunner, "leave", lambda _: True)
    ada = await evening.host()
    sabotage.strike()
    with pytest.raises(Bug):
        await ada.close()
    await ada.close()
