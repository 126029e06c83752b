"""Sessions in this process, on real loopback sockets."""

import asyncio

from netcore.address import Address
from netcore.node.scenes import Failed, TableScene
from netcore.node.session import Me
from netcore.record.home import Home

ANY_PORT = Address("127.0.0.1", 0)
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


async def failure(session):
    return (await scene(session, Failed)).text
