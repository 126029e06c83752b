"""Whatever a caller sends, it is refused quickly, and a guest who is in notices nothing."""

import asyncio
import json
import socket
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from netcore.link.pending import MAX_STRANGERS
from netcore.rate import Rate
from tests.tui.web_door.pages import ELSEWHERE, needs_addresses, open_room, until
from tui.web.frames import Tap
from tui.web_door import page_link
from tui.web_door.connection import MAX_MESSAGE
from tui.web_door.messages import MAX_VALUES, read_message
from tui.web_door.server import MAX_PENDING_AT_ONE_ADDRESS

TAP = {"type": "tap", "screen": "s", "step": "", "action": "a"}


@pytest.mark.parametrize(
    "message",
    [
        b"",
        b"\xff",
        b"[]",
        b"[" * MAX_MESSAGE,
        b'{"type":"open","language":"de"}',
        b'{"type":"knock","words":"w"}',
        b'{"type":"knock","words":"w","token":null}',
        json.dumps(TAP | {"step": 1}).encode(),
        json.dumps(TAP | {"values": ["a"]}).encode(),
        json.dumps(TAP | {"values": {"a": {"b": "c"}}}).encode(),
        json.dumps(TAP | {"values": dict.fromkeys(range(MAX_VALUES + 1), "")}).encode(),
    ],
    ids=lambda message: repr(message[-30:]),
)
def test_a_message_of_another_shape_is_not_read(message):
    assert read_message(message) is None


def test_a_tap_keeps_only_its_own_fields_and_whole_characters():
    sent = TAP | {"language": "de", "values": {"text": "😀\ud83d"}}
    assert read_message(json.dumps(sent).encode()) == Tap("s", "", "a", {"text": "😀?"})


async def test_bad_frames_end_only_their_own_link(room, monkeypatch):
    bob = await room.join("Bob")

    async def code_after(data):
        page = await room.connect()
        with suppress(ConnectionClosed):
            await page.socket.send(data)
        return await page.close_code()

    assert await code_after("x" * (MAX_MESSAGE + 1)) == 1009
    assert await code_after("x" * 1_000_000) == 1009
    assert await code_after(["x" * 1_000] * 5) == 1009
    assert await code_after(b"binary") == 1003
    for code, frames in ((1002, b"\x81\x02hi"), (1008, b"\x89\x80\0\0\0\0" * 30_000)):
        page = await room.connect()
        page.socket.transport.write(frames)  # one with no mask, and a flood of pings
        assert await page.close_code() == code
    for text in ("{", json.dumps(TAP)):  # a tap has to follow a knock
        await (page := await room.connect()).socket.send(text)
        await page.is_told("did not understand")
    with monkeypatch.context() as patched:
        patched.setattr("tui.web_door.admission.KNOCK_TIME", 0.05)
        await (await room.connect()).is_told("too slow")

    await bob.socket.send(['{"type":', '"ping"}'])
    await bob.hear("pong")
    await bob.send("open", language="de")
    await bob.is_told("did not understand")

    monkeypatch.setattr(page_link, "TAPS", Rate(per_second=1e-6, burst=1))
    bob = await room.knock(bob.token)
    await bob.sees("room")
    for text in ("<b>one</b>", "two", "three"):
        await bob.tap("say", text=text)
    assert "too many taps" in (await bob.hear("note"))["text"]
    await bob.sees("room", "<b>one</b>")
    assert await bob.is_served() and "two" not in str(bob.screen["shown"]["chat"])
    assert [message["type"] for message in bob.heard].count("note") == 1


@needs_addresses
async def test_floods_of_guesses_and_connections_keep_no_guest_out(tmp_path, monkeypatch):
    monkeypatch.setattr("tui.guests.guests.WRONG_IN_ALL", Rate(per_second=1e-6, burst=2))
    async with open_room(tmp_path) as room:
        bob = await room.join("Bob")
        await (await room.knock(words="")).is_told("lacks tonight's words")
        await (await room.knock("stale", "wrong")).is_told("not tonight's")
        assert room.guests.try_words("wrong", "192.0.2.1") is False  # as the SSH door does
        await (await room.knock(address=ELSEWHERE)).is_told("too many wrong links")
        assert room.guests.try_words(room.door.password, "192.0.2.2") is None

        async def still_open(addresses):
            readers = [(await room.raw(address))[0] for address in addresses]
            assert (await room.get())[0] == 200  # so all of those have been taken
            return lambda: sum(not (each.at_eof() or each.exception()) for each in readers)

        count = await still_open([ELSEWHERE] * 100)
        await until(lambda: count() == MAX_PENDING_AT_ONE_ADDRESS)
        more = await still_open(f"127.0.0.{1 + n % 5}" for n in range(200))
        await until(lambda: count() + more() <= MAX_STRANGERS)
        assert await bob.is_served()
        await (await room.knock(bob.token, "")).sees("room")


async def test_a_slow_reader_gets_the_latest_frame_and_a_dead_one_is_cut(room, monkeypatch):
    links, original = [], page_link.PageLink.run
    monkeypatch.setattr(
        page_link.PageLink, "run", lambda self: links.append(self) or original(self)
    )

    async def stalled():
        """A page that has been sent far more than the sockets hold, and has read none of it."""
        page = await room.knock(bob.token)
        await page.sees("room")
        raw = page.socket.transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 16)
        page.go_silent()
        for number in range(100):
            links[-1].tell("frame", screens=[{"kind": f"{number}", "filling": "x" * 100_000}])
            await asyncio.sleep(0)
        return page

    bob = await room.join("Bob")
    guest = room.guest("Bob")
    slow = await stalled()
    slow.socket.transport.resume_reading()
    await slow.sees("99")
    assert len(slow.heard) < 20

    with monkeypatch.context() as patched:
        patched.setattr(page_link, "SENDING_TIME", 0.1)
        patched.setattr(page_link, "PING_EVERY", 600)
        await stalled()
        await until(lambda: guest.gone_since)

    monkeypatch.setattr(page_link, "PING_EVERY", 0.01)
    monkeypatch.setattr(page_link, "PING_TIME", 0.3)
    await (dead := await room.knock(bob.token)).hear("admitted")
    dead.go_silent()
    await until(lambda: guest.gone_since)
    assert guest.is_running and room.player("Bob")
