"""How many guests the doors take between them, and who makes room for whom."""

import asyncio
import os
import sys

import pytest

from netcore.rate import Rate
from tests.support.sessions import ANY_PORT
from tests.tui.web_door.pages import ELSEWHERE, FAR, needs_addresses, open_room, until
from tui.ssh.door import SshDoor


@pytest.mark.skipif(os.name != "posix", reason="the SSH door needs pseudo-terminals")
@pytest.mark.filterwarnings("ignore:DSA is deprecated")
async def test_both_doors_share_one_limit_and_each_sends_away_its_own(room, monkeypatch):
    import asyncssh

    async def by_ssh():
        alone = {"config": None, "client_keys": None, "agent_path": None, "known_hosts": None}
        how = {"username": "Cy", "password": ssh.password, **alone}
        async with asyncssh.connect("127.0.0.1", ssh.port, **how) as connection:
            return await (await connection.create_process()).stdout.read()

    monkeypatch.setattr("tui.guests.guests.MAX_GUESTS", 1)
    ssh = await SshDoor.open(room.guests, ANY_PORT, 0)
    try:
        bob = await room.join("Bob")
        guest = room.guest("Bob")
        assert "all the guests that it can take" in await by_ssh()

        await bob.socket.close()
        await until(lambda: guest.gone_since)
        cy = asyncio.create_task(by_ssh())
        await until(lambda: room.player("Cy") and not guest.process)
        await (await room.knock(bob.token)).is_told("all the guests that it can take")

        monkeypatch.setattr("tui.guests.guests.MAX_GUESTS", 2)
        await (bob := await room.knock(bob.token)).sees("room")
        await ssh.shut()
        assert "The host has shut the SSH door." in await cy
        assert await bob.is_served() and guest.is_running
        await asyncio.gather(room.door.shut(), bob.is_told("The host has shut the web door."))
    finally:
        await ssh.close()


@needs_addresses
async def test_newcomers_who_give_no_name_keep_nobody_out(room, monkeypatch):
    monkeypatch.setattr("tui.guests.guests.MAX_GUESTS", 3)
    monkeypatch.setattr("tui.web_door.visit.LOOK_EVERY", 0.02)

    async def nameless(address):
        await (page := await room.knock(address=address)).hear("admitted")
        return page

    bob = await room.join("Bob")
    await bob.socket.close()
    guest = room.guest("Bob")
    first, second = await nameless(ELSEWHERE), await nameless(ELSEWHERE)
    await (await room.knock(address=ELSEWHERE)).is_told("all the guests")
    other = await nameless(FAR)
    await first.is_told("someone else has taken your place")

    monkeypatch.setattr("tui.web_door.visit.NAMELESS_AWAY_TIME", 0)
    await second.socket.close()
    await until(lambda: len(room.known) == 2)
    monkeypatch.setattr("tui.web_door.visit.NAMING_TIME", 0)
    await other.is_told("You gave no name")
    await until(lambda: room.known == [guest])
    assert guest.is_running  # his screen was locked all along
    assert list(guest.home.path.parent.iterdir()) == [guest.home.path]
    assert len(room.door._guests.guest_list._entries) == 1


async def test_whoever_has_been_gone_longest_makes_room_and_can_come_back(room, monkeypatch):
    monkeypatch.setattr("tui.guests.guests.MAX_GUESTS", 2)
    pages = await asyncio.gather(room.join("Bob"), room.join("Cy"))
    bob, cy = room.guest("Bob"), room.guest("Cy")
    await pages[1].socket.close()
    await until(lambda: cy.gone_since)
    await pages[0].socket.close()
    await until(lambda: bob.gone_since)
    await (nameless := await room.knock()).hear("admitted")
    assert bob.is_running and not cy.is_running

    await (await room.knock(pages[1].token, "")).hear("admitted")
    await nameless.is_told("someone else has taken your place")
    assert bob.is_running and cy.is_running


async def test_newcomers_are_limited_in_rate(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.web_door.guests.NEWCOMERS", Rate(per_second=1e-6, burst=1))
    async with open_room(tmp_path) as room:
        await (await room.knock()).hear("admitted")
        await (await room.knock()).is_told("Too many people have come at once")
        assert len(room.known) == 1


async def test_a_guest_is_told_if_no_process_can_start(room, monkeypatch, bugs):
    monkeypatch.setattr("tui.web_door.process.command", lambda _: [sys.executable, "-Sc", "1/0"])
    await (await room.knock()).is_told("a fault of its own", retry=False)
    assert "ended as it started, with code 1" in str(bugs.pop())
    monkeypatch.setattr(sys, "executable", f"{sys.executable}-gone")
    await (await room.knock()).is_told("cannot start your game")
