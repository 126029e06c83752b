"""What macOS does differently on a network, as far as another system can act it out."""

import asyncio
import errno
import os
from random import Random
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from netcore.address import Address
from netcore.errors import Problem
from netcore.link import caller
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import dialers_for
from netcore.link.room_links import RoomLinks
from netcore.platform import discovery, interfaces
from netcore.platform.home import Home
from netcore.platform.network import SystemNetwork
from netcore.room.limits import MAX_ADDRESSES, MAX_MEMBERS
from netcore.room.status import Contact
from netcore.table.charter import SeatKeys
from tests.support.sessions import system_platform
from tests.support.waiting import until
from tests.tui.app.driver import see
from tui.app.application import MonsterBooApp
from tui.app.screens.join import JoinScreen
from tui.cli import cli

PERMISSION = "Privacy & Security > Local Network"


@pytest.fixture(params=["darwin", "linux"])
def is_mac(request, monkeypatch):
    monkeypatch.setattr(interfaces, "sys", SimpleNamespace(platform=request.param))
    return request.param == "darwin"


def blocked(*_, **__):
    raise OSError(errno.EHOSTUNREACH, "No route to host")


async def test_a_blocked_join_names_the_permission(is_mac, monkeypatch):
    monkeypatch.setattr(asyncio, "open_connection", blocked)
    with pytest.raises(Problem, match="cannot be reached") as failure:
        await caller.connect(SystemNetwork(), Address("127.0.0.1", 7373))
    assert (PERMISSION in str(failure.value)) == is_mac


async def test_blocked_multicast_names_the_permission(is_mac, monkeypatch):
    monkeypatch.setattr(discovery, "_zeroconf", blocked)
    for job in (
        discovery.look_around(None, 60),
        SystemNetwork().announce_room(Address("::", 1), ""),
    ):
        with pytest.raises(Problem) as failure:
            await job
        assert (PERMISSION in str(failure.value)) == is_mac


def test_an_empty_listing_names_the_permission(is_mac, monkeypatch, tmp_path):
    """zeroconf keeps a failure to send to itself."""
    monkeypatch.setattr(discovery, "look_around", lambda *_: asyncio.sleep(0, ()))
    said = CliRunner().invoke(cli, ["join"], env={"MONSTERBOO_HOME": str(tmp_path)}).output
    assert "No room answered" in said and (PERMISSION in said) == is_mac


async def test_the_apps_empty_list_names_the_permission(monkeypatch, tmp_path):
    async def nothing(_):
        yield ()

    monkeypatch.setattr(interfaces, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(discovery, "browse", nothing)
    async with MonsterBooApp(Home(tmp_path)).run_test() as pilot:
        await pilot.app.push_screen(JoinScreen(None, "", False))
        await see(pilot, "Local Network")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such limit")
async def test_a_full_room_is_dialled_by_a_program_that_starts_with_256_descriptors():
    import resource

    callers = []
    mute = await asyncio.start_server(
        lambda _, writer: callers.append(writer), "127.0.0.1", backlog=999
    )
    contact = Contact((Address(*mute.sockets[0].getsockname()),) * MAX_ADDRESSES)
    own, *others = (SeatKeys.draw(Random(seed)) for seed in range(MAX_MEMBERS + 1))
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    platform = system_platform(None)
    links = RoomLinks(Acceptor(platform, print), own, bytes(32), None)
    try:
        members = {keys.member("Ben", keys.signer): contact for keys in others}
        links.seek(members, dialers_for(platform.network, None))
        await until(lambda: len(callers) >= MAX_MEMBERS * MAX_ADDRESSES)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
        await links.pool.close()
        for each in (mute, *callers):
            each.close()
