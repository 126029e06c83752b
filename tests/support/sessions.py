"""Sessions in this process, on real loopback sockets."""

import asyncio
from dataclasses import replace
from unittest.mock import patch

from netcore.address import Address
from netcore.client import session
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import Failed, RoomScene, TableScene
from netcore.client.session import Me
from netcore.errors import Problem
from netcore.link.invite import AddressInvite
from netcore.platform.home import Home
from netcore.table.terms import Terms

ANY_PORT = Address("127.0.0.1", 0)
DUEL = Terms("terrible", turn_clock=0)
PATIENCE = 120


def someone(folder, name, **how):
    return Me(Home(folder / name), name, **how)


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

    def crash(gathering, signed):
        if gathering.room.name == name:
            raise Problem("a crash")
        started(gathering, signed)

    return patch.object(RoomRunner, "started", crash)


async def failure(session):
    return (await scene(session, Failed)).text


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
    def __init__(self, folder):
        self.folder = folder
        self.sessions = []

    def keep(self, started):
        self.sessions.append(started)
        return started

    async def host(self, terms=DUEL, auto=None, **how):
        me = someone(self.folder, "Ada", auto=auto)
        host = self.keep(session.host(me, terms, session.Hosting(listen=ANY_PORT, **how)))
        self.invite = AddressInvite.parse(next(iter((await scene(host, RoomScene)).invites)))
        return host

    def join(self, name, invite=None, watch=False, **how):
        me = someone(self.folder, name, **how)
        return self.keep(session.join(me, str(invite or self.invite), watch=watch))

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
