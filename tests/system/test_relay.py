"""Games through the real transit relay."""

import asyncio
from pathlib import Path

import pytest

from netcore.address import Address
from netcore.client import flows
from netcore.client.scenes import RoomScene, TableScene
from netcore.link.invite import read_invite
from netcore.table.terms import Terms
from tests.support.processes import SHORT, assert_one_finished_game, run, run_here, wait_until
from tests.support.sessions import ending, scene, someone

pytestmark = pytest.mark.usefixtures("cheap")


def listening_sockets(pid):
    inodes = {path.readlink().name for path in Path(f"/proc/{pid}/fd").iterdir()}
    tables = (Path(f"/proc/net/{kind}").read_text().splitlines()[1:] for kind in ("tcp", "tcp6"))
    rows = [line.split() for table in tables for line in table]
    return [row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in inodes]


def test_a_restart_of_the_relay_only_pauses_the_game(crowd):
    relay = crowd.relay()
    players = crowd.table(3, "--relay", relay.address, *SHORT, "--auto-delay", 0.2)
    wait_until(lambda: players[0].log_size() > 45_000)
    if Path("/proc/net/tcp6").exists():
        assert listening_sockets(relay.popen.pid)
        assert not any(listening_sockets(player.popen.pid) for player in players)
    relay.kill()
    crowd.relay(relay.address)

    assert assert_one_finished_game(players)["removed"] == []


def test_an_expired_invite_and_a_missing_relay_are_explained(crowd, monkeypatch):
    monkeypatch.setattr("netcore.link.caller.RELAY_PATIENCE", 1)
    relay = crowd.relay()
    invite = f"misty-fang-lantern-moth@{relay.address}/{'a' * 16}"
    assert "No host is waiting" in run_here(crowd.folder, "join", invite, "--auto", "easy").stderr
    assert "is in use" in run(crowd.folder, "relay", "--listen", relay.address).stderr
    relay.kill()
    hosted = run_here(
        crowd.folder, "host", "--relay", relay.address, "--players", 2, "--auto", "easy"
    )
    assert (hosted.returncode, hosted.stdout) == (1, "")
    assert hosted.stderr.startswith("No relay is open at")


async def test_five_guests_at_once_are_all_seated(crowd, tmp_path):
    relay = Address.parse(crowd.relay().address)
    host = someone(tmp_path, "Ada").start(flows.host(Terms(), flows.Hosting(relay=relay)))
    invite = next(iter((await scene(host, RoomScene)).invites))
    guests = [
        someone(tmp_path, f"Guest{n}").start(flows.join(read_invite(invite))) for n in range(5)
    ]
    try:
        lobby = await scene(host, RoomScene, lambda lobby: len(lobby.players) == 6)
        assert sorted(p.name for p in lobby.players[1:]) == [f"Guest{n}" for n in range(5)]
    finally:
        await asyncio.gather(*(each.close() for each in (host, *guests)))


@pytest.mark.usefixtures("short_countdown")
async def test_the_relay_sees_no_name_chat_or_invite_word(crowd, tmp_path):
    relay = Address.parse(crowd.relay().address)
    captured = []

    async def pipe(reader, writer):
        seen = bytearray()
        captured.append(seen)
        try:
            while data := await reader.read(65_536):
                seen += data
                writer.write(data)
        except OSError:
            pass
        finally:
            writer.close()

    async def tap(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(relay.host, relay.port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    server = await asyncio.start_server(tap, "127.0.0.1", 0)
    tapped = Address(*server.sockets[0].getsockname())
    me = someone(tmp_path, "Wilhelmina", auto="normal", auto_delay=0.05)
    host = me.start(flows.host(Terms("terrible"), flows.Hosting(relay=tapped)))
    invite = next(iter((await scene(host, RoomScene)).invites))
    guest = someone(tmp_path, "Bartholomew", auto="easy").start(flows.join(read_invite(invite)))
    try:
        await scene(guest, RoomScene)
        guest.chat("said in the lobby")
        await scene(host, RoomScene, lambda room: room.chat and room.can_start)
        host.room.start()
        await scene(guest, TableScene, lambda table: table.steps > 3)
        guest.chat("said at the table")
        await scene(host, TableScene, lambda table: len(table.chat) == 2)
        log = Path((await ending(guest)).log).read_bytes()
    finally:
        await asyncio.gather(host.close(), guest.close())
        server.close()

    traffic = b"\n".join(captured)
    assert b"please relay" in traffic and len(traffic) > len(log)
    # Short words turn up in random bytes by chance, so those are sought beside their neighbours.
    words = read_invite(invite).words.split("-")
    telling = [w for w in words if len(w) > 4] + ["-".join(words[i : i + 2]) for i in range(3)]
    for secret in ("Wilhelmina", "Bartholomew", "said in", "said at", *telling):
        assert secret.encode() not in traffic
    assert b"Wilhelmina" in log and b"said " not in log
