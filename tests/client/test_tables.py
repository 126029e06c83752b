"""Lobbies and links on real sockets, with friends, strangers and worse."""

import asyncio
import os
import socket
import threading
import time
from dataclasses import replace

import pytest

from netcore.address import Address
from netcore.client import session
from netcore.client.scenes import Presence, RoomScene, TableScene
from netcore.errors import Problem
from netcore.formats.report import Status
from netcore.formats.verify import verify
from netcore.link import acceptor, caller, guess_limiter, pending
from netcore.link.caller import MAX_FAILED_HANDSHAKES, Caller
from netcore.link.handshakes import GREETING, opening
from netcore.link.invite import AddressInvite
from netcore.link.streams import send_plain
from netcore.node.node import LONGEST_SLEEP, Node
from netcore.platform.tcp import TcpStream
from netcore.rate import Rate
from netcore.room.chat import SAY_RATE
from netcore.room.limits import MAX_WATCHERS
from netcore.storage.friends import Acquaintance
from netcore.table.terms import Terms
from tests.support.sessions import (
    ANY_PORT,
    DUEL,
    ending,
    failure,
    named,
    ready,
    scene,
    seated,
    someone,
)
from tests.support.waiting import until


async def is_dropped(stream):
    try:
        async with asyncio.timeout(30):
            while await stream.read(1):
                pass
    except (ConnectionError, EOFError):
        pass
    stream.abort()
    return True


async def test_the_host_adds_a_bot_removes_a_guest_and_starts(evening):
    host = await evening.host(Terms())
    ben = evening.join("Ben")
    await scene(host, RoomScene, seated(2))
    twin = evening.keep(
        session.join(replace(someone(evening.folder, "x"), name="Ben"), str(evening.invite))
    )
    await scene(host, RoomScene, seated(3))
    host.room.add_bot("easy")
    lobby = await scene(ben, RoomScene, seated(4))
    assert [(p.name, p.bot) for p in lobby.players] == [
        ("Ada", False),
        ("Ben #2", False),
        ("Ben #3", False),
        ("Moth", True),
    ]
    assert (lobby.you, lobby.hosting, lobby.invites) == (1, False, {})

    host.room.remove(named(host.scene, "Ben #3").handle)
    assert "You were removed" in await failure(twin)
    assert "mistyped or expired" in await failure(evening.join("Eve"))
    ben.room.set_ready(True)
    await scene(host, RoomScene, ready(3))
    host.room.start()

    tables = [
        await scene(each, TableScene, lambda table: table.check_words) for each in (host, ben)
    ]
    assert len({(table.names, table.game_id, table.check_words) for table in tables}) == 1
    assert tables[0].names == ("Ada", "Ben", "Moth")


async def test_each_way_of_being_turned_away_is_explained(evening):
    host = await evening.host(players=2, auto="easy")
    assert "mistyped or expired" in await failure(evening.join("Eve", evening.wrong_invite()))
    await scene(evening.join("Ben"), TableScene)
    assert "has started" in await failure(evening.join("Cy", auto="easy"))

    busy = session.Hosting(listen=evening.invite.address)
    second = evening.keep(session.host(someone(evening.folder, "Dot"), DUEL, busy))
    assert f"Port {evening.invite.address.port} is in use" in await failure(second)
    await host.close()
    assert "No table is open" in await failure(evening.join("Cy"))


@pytest.mark.parametrize("guest", [{"watch": True}, {"auto": "easy"}, {"pauses": False}])
async def test_those_who_cannot_host_hear_that_the_host_has_closed_the_room(evening, guest):
    host = await evening.host()
    ben = evening.join("Ben", **guest)
    await scene(ben, RoomScene)
    await host.close()
    assert "The host closed the table" in await failure(ben)


async def test_another_protocol_version_is_told_so(evening, monkeypatch):
    await evening.host()
    monkeypatch.setattr("netcore.link.handshakes.opening", lambda *parts: [GREETING, 2, "new"])
    assert "another version" in await failure(evening.join("Ben"))


async def test_a_guest_stops_after_three_failed_handshakes(evening):
    calls = []

    def impostor(reader, writer):
        calls.append(TcpStream(reader, writer))
        send_plain(calls[-1], ["ok", b"B" + bytes(32)])

    async with await asyncio.start_server(impostor, "127.0.0.1", 0) as server:
        invite = AddressInvite("owl-owl-owl-owl", Address(*server.sockets[0].getsockname()))
        assert "is not that table's host" in await failure(evening.join("Ben", invite))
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


async def test_wrong_guesses_are_limited_and_never_lock_a_seated_player_out(evening, monkeypatch):
    monkeypatch.setattr(
        guess_limiter,
        "GUESSES_A_SOURCE",
        replace(guess_limiter.GUESSES_A_SOURCE, per_second=1e-6, burst=3),
    )
    host = await evening.host(players=2)
    ben = evening.join("Ben")
    await scene(ben, TableScene, lambda table: table.ask)
    await ben.close()
    await scene(host, TableScene, lambda table: table.players[1].presence is Presence.AWAY)
    answers = [await failure(evening.join("Eve", evening.wrong_invite())) for _ in range(4)]
    assert ["Too many others" in answer for answer in answers] == [False, False, False, True]

    evening.keep(session.resume(someone(evening.folder, "Ben"), listen=ANY_PORT))

    await scene(host, TableScene, lambda table: table.players[1].presence is Presence.HERE)


async def test_a_burst_of_spectators_from_one_address_is_not_taken_for_guessing(evening):
    host = await evening.host()
    for number in range(MAX_WATCHERS):
        evening.join(f"Fan{number}", watch=True)
    await asyncio.gather(*(scene(each, RoomScene) for each in evening.sessions))
    await scene(host, RoomScene, lambda room: room.watchers == MAX_WATCHERS)
    assert host.scene.watchers == MAX_WATCHERS > guess_limiter.GUESSES_A_SOURCE.burst


async def test_guesses_made_all_at_once_are_limited_too(evening, monkeypatch):
    monkeypatch.setattr(guess_limiter, "GUESSES_A_SOURCE", Rate(per_second=1e-6, burst=3))
    await evening.host()
    guessers = [evening.join(f"Eve{number}", evening.wrong_invite()) for number in range(8)]
    answers = await asyncio.gather(*map(failure, guessers))
    assert sum("mistyped" in answer for answer in answers) == 3


async def test_a_slow_host_is_not_called_a_wrong_one(evening, monkeypatch):
    monkeypatch.setattr(caller, "HANDSHAKE_TIMEOUT", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as mute:
        invite = AddressInvite("owl-owl-owl-owl", Address(*mute.getsockname()))
        assert "too slow to answer" in await failure(evening.join("Ben", invite))


async def test_a_table_on_loopback_cannot_be_taken_online(evening):
    host = await evening.host()
    assert not host.scene.can_go_online
    with pytest.raises(Problem, match="cannot go online"):
        host.room.go_online()


async def test_a_resumed_seat_has_the_same_hand(evening):
    me = someone(evening.folder, "Ada")
    first = evening.keep(session.play(me, Terms(turn_clock=0, window=600), 2, "easy"))
    before = await scene(first, TableScene, lambda table: table.ask)
    assert session.resumable(me.home) is None, "it is held"
    await first.close()
    assert session.resumable(me.home) == "Monster Boo against bots"
    if os.name == "posix":
        assert {path.stat().st_mode & 0o077 for path in me.home.seats.iterdir()} == {0}

    again = evening.keep(session.resume(me))
    after = await scene(again, TableScene)
    assert before.view.faces.items() <= after.view.faces.items() and len(before.view.faces) >= 8
    await again.leave()
    assert session.resumable(me.home) is None and not list(me.home.seats.iterdir())


async def test_only_the_hosts_own_door_makes_someone_an_ssh_guest(evening):
    host = await evening.host(Terms())
    evening.join("Ben", ssh_pass=host.ssh_pass)
    await scene(host, RoomScene, seated(2))
    evening.join("Eve", ssh_pass="a guess")
    lobby = await scene(host, RoomScene, seated(3))
    assert [player.kept_by for player in lobby.players] == [None, "Ada", None]


async def test_closing_in_the_middle_of_a_rematch_leaves_no_thread_behind(evening):
    before = set(threading.enumerate())
    player = evening.keep(
        session.play(someone(evening.folder, "Ada", auto="easy"), DUEL, 1, "easy")
    )
    await ending(player)
    (thread,) = (each for each in set(threading.enumerate()) - before if each.name == "node")
    player.rematch()
    for _ in range(5):
        await asyncio.sleep(0)
    await player.close()
    thread.join(30)
    assert not thread.is_alive()


async def test_an_address_that_cannot_even_be_looked_up_is_explained(evening):
    odd = Address("::1%a..b", 9)
    assert "cannot be found" in await failure(
        evening.join("Ben", AddressInvite("owl-owl-owl-owl", odd))
    )
    host = evening.keep(
        session.host(someone(evening.folder, "Ada"), DUEL, session.Hosting(listen=odd))
    )
    assert "cannot listen" in await failure(host)


async def test_a_rematch_keeps_the_score_and_a_friends_name_with_a_new_key_stands_out(evening):
    host = await evening.host(auto="easy", players=2)
    ben = evening.join("Ben", auto="easy")
    first = await ending(host)
    await ending(ben)
    ben.rematch()
    host.rematch()

    def second_game_over(table):
        return table.game_id != first.report.game_id and table.ending

    ours, theirs = [await scene(each, TableScene, second_game_over) for each in (host, ben)]
    winners = [first.report.winner_seat, ours.ending.report.winner_seat]
    for table in (ours, theirs):
        assert [player.wins for player in table.players] == [winners.count(0), winners.count(1)]
    assert [p.acquaintance for p in ours.players] == [Acquaintance.YOU, Acquaintance.FRIEND]

    host.rematch()
    await scene(host, RoomScene)
    evening.keep(
        session.join(replace(someone(evening.folder, "Eve"), name="ben"), str(evening.invite))
    )
    third = await scene(host, TableScene)
    assert third.players[1].acquaintance is Acquaintance.NEW_KEY


async def test_leaving_tells_the_other_player_at_once(evening):
    host = await evening.host(players=2, auto="easy")
    ben = evening.join("Ben")
    await scene(ben, TableScene, lambda table: table.ask and table.players[0].link)
    await ben.leave()
    report = (await ending(host)).report
    assert (report.status, report.winner, report.removed[0].reason) == (
        Status.FINISHED,
        "Ada",
        "left",
    )


async def test_a_spectator_in_the_lobby_follows_the_game_to_its_end(evening):
    host = await evening.host(players=2, auto="easy")
    watcher = evening.join("Cy", watch=True)
    await scene(host, RoomScene, lambda lobby: lobby.watchers == 1)
    evening.join("Ben", auto="easy")
    assert (await ending(watcher)).report == (await ending(host)).report
    assert watcher.scene.view.seat is None


async def test_a_spectator_who_floods_and_never_reads_cannot_hold_the_table_up(evening):
    host = await evening.host(players=2, auto="easy")
    ben = evening.join("Ben", auto="easy", auto_delay=0.05)
    game_id = bytes.fromhex((await scene(host, TableScene)).game_id)
    pest = await Caller(evening.invite).call()
    for _ in range(10_000):
        pest.send(["head", 0, game_id, b"", [], []])
    try:
        assert (await ending(ben)).report.status is Status.FINISHED
    finally:
        pest.abort()


async def test_chat_is_cleaned_and_limited_and_follows_the_players_from_lobby_to_table(evening):
    host, ben = await evening.gather("Ben")
    host.chat("first")
    await scene(ben, RoomScene, lambda lobby: lobby.chat)
    host.room.start()
    await scene(host, TableScene)
    await scene(ben, TableScene, lambda table: table.ask)
    for number in range(20):
        ben.chat(f"hello\x1b[2J {number}")
    assert [line.name for line in ben.scene.chat].count("(not sent)") == 20 - SAY_RATE.burst
    heard = (await scene(host, TableScene, lambda table: len(table.chat) > SAY_RATE.burst)).chat
    said = [f"hello[2J {n}" for n in range(SAY_RATE.burst)]
    assert [line.text for line in heard] == ["first", *said]


async def test_the_thread_of_an_idle_table_sleeps_until_its_node_is_due(evening, monkeypatch):
    player = evening.keep(session.play(someone(evening.folder, "Ada"), DUEL, 1, "easy"))
    await scene(player, TableScene, lambda table: table.ask and table.awaited == (0,))
    work, woken = Node.work, []
    monkeypatch.setattr(Node, "work", lambda node: woken.append(time.monotonic()) or work(node))
    await until(lambda: len(woken) > 3)
    assert woken[3] - woken[1] > 1.9 * LONGEST_SLEEP


async def test_a_host_who_leaves_keeps_the_result_of_an_ssh_guest_whose_turn_it_is(evening, fast):
    host = await evening.host(Terms(turn_clock=0, window=600), players=2)
    bob = evening.join("Bob", ssh_pass=host.ssh_pass)
    while (
        not (table := await scene(bob, TableScene, lambda now: now.choosing)).ask
        or table.view.prompt.topic != "play"
    ):
        asked = bob if table.ask else host  # until it is the guest's turn to play
        table = await scene(asked, TableScene, lambda now: now.ask)
        asked.move(table.ask.step, table.view.moves()[0])
        await scene(bob, TableScene, lambda now, step=table.ask.step: now.steps > step)

    await asyncio.wait_for(host.leave(), 30)

    report = verify(*evening.folder.glob("Ada/logs/*"))
    assert (report.status, report.winner) == (Status.FINISHED, "Bob")
    assert [(each.name, each.reason) for each in report.removed] == [("Ada", "left")]
