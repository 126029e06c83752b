"""Real clients in this process: on real ports, or in a test marked `virtual_time`, in memory."""

import asyncio
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from unittest.mock import patch

from netcore.address import Address
from netcore.client import flows
from netcore.client.me import Me
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import Failed, RoomScene, TableScene
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.formats.verify import read_stream
from netcore.link.invite import read_invite
from netcore.link.online_keys import invite_secret, public_half
from netcore.pieces import finish
from netcore.platform.clock import SystemClock
from netcore.platform.home import Home
from netcore.platform.network import SystemNetwork
from netcore.platform.threads import ThreadWorkers
from netcore.ports.platform import Platform
from netcore.storage.names import LOGS, files_in
from netcore.table.terms import Terms
from tests.support.memory_ports import InlineWorkers, MemoryNetwork, MemoryStore
from tests.support.virtual_time import VirtualClock, is_virtual

ANY_PORT = Address("127.0.0.1", 0)
DUEL = Terms("terrible", turn_clock=0)
PATIENCE = 120


@dataclass(frozen=True)
class Person:
    me: Me
    platform: Platform

    @property
    def store(self):
        return self.platform.store

    def called(self, name):
        return replace(self, me=replace(self.me, name=name))

    def start(self, flow):
        return Session(self.platform, self.me, flow)


def online_key_of(words):
    """The public key by which seven words find their host."""
    return public_half(asyncio.run(invite_secret(ThreadWorkers(), words)))


def system_platform(home):
    return Platform(home, SystemNetwork(), ThreadWorkers(), SystemClock())


def someone(folder, name, **how):
    """On this machine, with a home of their own."""
    return Person(Me(name, **how), system_platform(Home(folder / name)))


def in_memory(listeners=None):
    """A platform in virtual time. Those that share `listeners` can reach each other."""
    network = MemoryNetwork({} if listeners is None else listeners)
    return Platform(MemoryStore(), network, InlineWorkers(), VirtualClock())


async def scene(session, kind, condition=lambda scene: True):
    async with asyncio.timeout(PATIENCE):
        async for current in session.scenes():
            if isinstance(current, kind) and condition(current):
                return current
            assert not isinstance(current, Failed), current.text
    raise AssertionError("the session was closed")


async def ending(session):
    return (await scene(session, TableScene, lambda table: table.ending)).ending


def crashing_at_the_start(name):
    """While this is entered, that member fails between signing a charter and sitting down."""
    started = RoomRunner.started

    def crash(runner, signed):
        if runner.room.name == name:
            raise Problem("a crash")
        started(runner, signed)

    return patch.object(RoomRunner, "started", crash)


async def failure(session):
    return str((await scene(session, Failed)).reason)


def own_report(store):
    """On the only log in a player's store."""
    (name,) = files_in(store, LOGS)
    with store.open(name) as file:
        return finish(read_stream(file)).report


def seated(count):
    return lambda lobby: len(lobby.players) == count


def all_different(count):
    """A newcomer takes another monster or colour once they have heard who has theirs."""
    return lambda room: all(len({p.avatar[at] for p in room.players}) == count for at in (0, 1))


def ready(count):
    return lambda room: sum(player.ready for player in room.players) == count


def named(room, name):
    return next(player for player in (*room.players, *room.absent) if player.name == name)


class Evening:
    """Friends, each with a machine of their own. `folder` holds their homes, in real time only."""

    def __init__(self, folder=None):
        self.folder = folder
        self.sessions = []
        self.platforms, self._listeners = {}, {}

    def someone(self, name, **how):
        if not is_virtual():
            return someone(self.folder, name, **how)
        if name not in self.platforms:
            self.platforms[name] = in_memory(self._listeners)
        return Person(Me(name, **how), self.platforms[name])

    def store(self, name):
        return self.someone(name).store

    def files(self, pattern):
        """Those in memory whose names match, with their owner first: "Ada/logs/*"."""
        stores = self.platforms.items()
        names = (f"{owner}/{name}" for owner, each in stores for name in each.store.files)
        return [name for name in names if fnmatchcase(name, pattern)]

    def start(self, name, flow, **how):
        return self.keep(self.someone(name, **how).start(flow))

    def keep(self, started):
        self.sessions.append(started)
        return started

    async def power_cut(self, name, session):
        """Nobody hears another word from the machine, and it keeps only what it had synced."""
        old = self.platforms[name]
        old.network.unplug()
        store, network = old.store.after_a_power_cut(), MemoryNetwork(self._listeners)
        self.platforms[name] = replace(old, store=store, network=network)
        await session.close()

    async def close(self):
        await asyncio.gather(*(each.close() for each in self.sessions))

    async def host(self, terms=DUEL, auto=None, **how):
        flow = flows.host(terms, flows.Hosting(listen=ANY_PORT, **how))
        host = self.start("Ada", flow, auto=auto)
        self.invite = read_invite(next(iter((await scene(host, RoomScene)).invites)))
        return host

    def join(self, name, invite=None, watch=False, **how):
        invite = read_invite(invite) if isinstance(invite, str) else invite or self.invite
        return self.start(name, (flows.watch if watch else flows.join)(invite), **how)

    async def gather(self, *names, terms=DUEL, **how):
        """Ada's room, with these people in it and ready."""
        everyone = [await self.host(terms, **how)]
        for name in names:
            everyone.append(guest := self.join(name))
            await scene(guest, RoomScene)
            guest.room.set_ready(True)
        for each in everyone:
            await scene(each, RoomScene, ready(len(everyone) + how.get("bots", 0)))
        return everyone

    def wrong_invite(self):
        return replace(self.invite, words="owl-owl-owl-owl")
