"""What only real sockets, threads and files can show of a client, with strangers and worse."""

import asyncio
import os
import socket

import pytest

from netcore.address import Address
from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene
from netcore.formats.report import Status
from netcore.link import acceptor, caller, pending
from netcore.link.caller import MAX_FAILED_HANDSHAKES, Caller
from netcore.link.handshakes import TO_WATCH, opening
from netcore.link.invite import AddressInvite
from netcore.link.streams import send_plain
from netcore.platform.tcp import TcpStream
from netcore.table.terms import Terms
from tests.support.sessions import (
    DUEL,
    ending,
    failure,
    scene,
)

pytestmark = pytest.mark.usefixtures("short_countdown")


async def is_dropped(stream):
    try:
        async with asyncio.timeout(30):
            while await stream.read(1):
                pass
    except (ConnectionError, EOFError):
        pass
    stream.abort()
    return True


async def test_each_way_of_being_turned_away_is_explained(evening):
    host = await evening.host(players=2, auto="easy")
    assert "mistyped or expired" in await failure(evening.join("Eve", evening.wrong_invite()))
    await scene(evening.join("Ben"), TableScene)
    assert "has started" in await failure(evening.join("Cy", auto="easy"))

    busy = flows.Hosting(listen=evening.invite.address)
    second = evening.start("Dot", flows.host(DUEL, busy))
    assert f"Port {evening.invite.address.port} is in use" in await failure(second)
    await host.close()
    assert "No room is open" in await failure(evening.join("Cy"))


async def test_a_guest_stops_after_three_failed_handshakes(evening):
    calls = []

    def impostor(reader, writer):
        calls.append(TcpStream(reader, writer))
        send_plain(calls[-1], ["ok", b"B" + bytes(32)])

    async with await asyncio.start_server(impostor, "127.0.0.1", 0) as server:
        invite = AddressInvite("owl-owl-owl-owl", Address(*server.sockets[0].getsockname()))
        assert "is not that room's host" in await failure(evening.join("Ben", invite))
        for call in calls:
            call.abort()
    assert len(calls) == MAX_FAILED_HANDSHAKES


@pytest.mark.parametrize(
    "noise",
    [
        b"GET / HTTP/1.1\r\n\r\n",
        b"\xff\xff",
        b"\x00\x03\xc1\xc1\xc1",
        b"\x00\x01\x90",
        b"",
        b"\x00\x40abc",
    ],
    ids=["web", "huge length", "undecodable", "empty list", "nothing", "half a frame"],
)
async def test_a_stranger_is_dropped_and_the_table_does_not_notice(evening, monkeypatch, noise):
    host = await evening.host()
    before = host.scene
    with monkeypatch.context() as patch:
        patch.setattr(acceptor, "HANDSHAKE_TIMEOUT", 0.2)
        stranger = await TcpStream.connect(evening.invite.address)
        stranger.write(noise)
        assert await is_dropped(stranger)
    assert host.scene is before
    await scene(evening.join("Ben"), RoomScene)


@pytest.mark.parametrize("first", [b"A", b"B", b"S", b"?"])
@pytest.mark.parametrize(
    "point", [bytes(32), b"\x01" + bytes(31), b"\x02" + bytes(31), b"\xff" * 32]
)
async def test_bad_key_exchange_input_only_drops_the_connection(evening, caplog, first, point):
    await evening.host()
    stranger = await TcpStream.connect(evening.invite.address)
    send_plain(stranger, opening("door", first + point))
    send_plain(stranger, b"")
    assert await is_dropped(stranger)
    await evening.sessions[0].close()
    assert not caplog.records


async def test_hundreds_of_idle_connections_are_bounded_and_keep_nobody_out(evening, monkeypatch):
    monkeypatch.setattr(acceptor, "HANDSHAKE_TIMEOUT", 100)
    await evening.host()
    strangers = [await TcpStream.connect(evening.invite.address) for _ in range(300)]
    await scene(evening.join("Ben"), RoomScene)
    assert (
        sum(not each._reader.at_eof() and not each._reader.exception() for each in strangers)
        <= pending.MAX_STRANGERS
    )
    for each in strangers:
        each.abort()


async def test_a_slow_host_is_not_called_a_wrong_one(evening, monkeypatch):
    monkeypatch.setattr(caller, "HANDSHAKE_TIMEOUT", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        invite = AddressInvite("owl-owl-owl-owl", Address(*mute.getsockname()))
        assert "too slow to answer" in await failure(evening.join("Ben", invite))


async def test_a_resumed_seat_has_the_same_hand(evening):
    me = evening.someone("Ada")
    first = evening.keep(me.start(flows.play(Terms(turn_clock=0, window=600), 2, "easy")))
    before = await scene(first, TableScene, lambda table: table.ask)
    assert flows.resumable(me.store) is None, "it is held"
    await first.close()
    kept = flows.resumable(me.store)
    assert (kept.terms.game, kept.others) == ("boo", ())
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in evening.folder.glob("Ada/seats/*")} == {0}

    again = evening.keep(me.start(flows.resume()))
    after = await scene(again, TableScene)
    assert before.view.faces.items() <= after.view.faces.items() and len(before.view.faces) >= 8
    await again.leave()
    assert flows.resumable(me.store) is None and not list(evening.folder.glob("Ada/seats/*"))


async def test_closing_in_the_middle_of_a_rematch_leaves_no_task_or_worker_busy(evening, fast):
    before, ada, running = asyncio.all_tasks(), evening.someone("Ada", auto="easy"), []
    run = ada.platform.workers.run

    def counted(job):
        running.append(job)
        try:
            return job()
        finally:
            running.remove(job)

    ada.platform.workers.run = lambda job: run(lambda: counted(job))
    player = evening.keep(ada.start(flows.play(DUEL, 1, "easy")))
    await ending(player)
    player.rematch()
    for _ in range(5):
        await asyncio.sleep(0)
    await player.close()
    assert not running and asyncio.all_tasks() == before


async def test_a_saved_room_can_be_read_only_by_its_owner(evening):
    await (await evening.host(name="Friday")).close()
    (saved,) = evening.folder.glob("Ada/rooms/*.room")
    assert os.name != "posix" or not saved.stat().st_mode & 0o077


async def test_an_address_that_cannot_even_be_looked_up_is_explained(evening):
    odd = Address("::1%a..b", 9)
    assert "cannot be found" in await failure(
        evening.join("Ben", AddressInvite("owl-owl-owl-owl", odd))
    )
    host = evening.start("Ada", flows.host(DUEL, flows.Hosting(listen=odd)))
    assert "cannot listen" in await failure(host)


async def test_a_spectator_who_floods_and_never_reads_cannot_hold_the_table_up(evening):
    host = await evening.host(players=2, auto="easy")
    ben = evening.join("Ben", auto="easy", auto_delay=0.05)
    game_id = bytes.fromhex((await scene(host, TableScene)).game_id)
    pest = await Caller(evening.someone("Eve").platform, evening.invite, None).call(TO_WATCH)
    for _ in range(10_000):
        pest.send(["head", 0, game_id, b"", [], []])
    try:
        assert (await ending(ben)).report.status is Status.FINISHED
    finally:
        pest.abort()
