"""Getting the menu into the states that its tests need."""

import asyncio

from netcore.address import Address
from netcore.client import flows
from netcore.client.scenes import RoomScene
from netcore.platform.discovery import Listing
from netcore.table.terms import Terms
from tests.support.sessions import ANY_PORT, scene
from tests.support.waiting import until


async def back_at_the_menu(pilot):
    await until(lambda: len(pilot.app.screen_stack) == 1 and not pilot.app.screen._busy)


async def save_a_room(evening, name):
    """Have Ada, as Addy, host a room and close it."""
    how = flows.Hosting(listen=ANY_PORT, name=name)
    host = evening.someone("Ada").called("Addy").start(flows.host(Terms(), how))
    await scene(host, RoomScene)
    await host.close()


def pretend_a_room_nearby(patch, host):
    async def browse(listen):
        yield (Listing("boo", host, 2, Address("127.0.0.1", 7400)),)
        await asyncio.Event().wait()

    patch.setattr("netcore.platform.discovery.browse", browse)
