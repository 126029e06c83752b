"""What a phone is told, and how long it is waited for, when its game, process or room ends."""

import asyncio
import os
import signal
from unittest.mock import patch

import pytest

from netcore.rate import Rate
from netcore.tasks import finishes_within
from tests.support.sessions import ending
from tests.tui.web_door.pages import until


async def test_the_door_lingers_for_a_phone_that_was_locked_and_tells_it_who_won(room, monkeypatch):
    monkeypatch.setattr("tui.guests.door.RELOAD_TIME", 0)
    monkeypatch.setattr("tui.guests.door.RESULT_DELIVERY_TIME", 0)
    bob = await room.join("Bob")
    guest = room.guest("Bob")
    await room.seat(bob)
    await bob.socket.close()
    await until(lambda: guest.gone_since)
    await room.session.resign()
    await ending(room.session)

    lingering = asyncio.create_task(room.door.linger())
    assert not await finishes_within(0.2, asyncio.shield(lingering))
    await (bob := await room.knock(bob.token)).sees("table", "You win!")
    assert not lingering.done()
    with patch("tui.guests.door.IDLE_AT_RESULT", 0.05):
        await room.door.linger()
    with patch.multiple("tui.guests.door", IDLE_AT_RESULT=600, MAX_LINGER=0.05):
        await room.door.linger()
    await bob.socket.close()  # so he has seen enough
    assert await finishes_within(5, lingering)

    await (bob := await room.knock(bob.token)).hear("frame")
    told = bob.is_told("The host has closed the room. Game over. You win!")
    await asyncio.gather(room.door.close(), told)


@pytest.mark.skipif(os.name != "posix", reason="no signal stops a process here")
async def test_a_hung_process_is_killed_and_only_so_many_are_started(room, monkeypatch):
    monkeypatch.setattr("tui.web_door.visit.STARTS", Rate(per_second=1e-6, burst=2))
    monkeypatch.setattr("tui.web_door.visit.LOOK_EVERY", 0.02)
    monkeypatch.setattr("tui.guests.process.STOPPING_TIME", 0.05)
    bob = await room.join("Bob")
    guest = room.guest("Bob")
    guest.process._process.send_signal(signal.SIGSTOP)
    for _ in range(3):  # more than it may leave unread
        guest.process.write(b" " * (1 << 20))
    await bob.is_told("a fault of its own", retry=True)

    await (await room.knock(bob.token)).sees("room")
    guest.process._process.send_signal(signal.SIGSTOP)
    monkeypatch.setattr("tui.web_door.visit.FIRST_FRAME_TIME", 0)
    await (await room.knock(bob.token)).is_told("a fault of its own", retry=True)
    await (await room.knock(bob.token)).is_told("too often")


async def test_one_who_names_themselves_too_late_is_shown_no_address(room):
    await (page := await room.knock()).sees("welcome")
    await room.session.close()
    await page.tap("join", name="Bob", shape="2", colour="3")
    await page.is_told("The room does not answer.")
    assert "127.0.0.1" not in str(page.heard)
