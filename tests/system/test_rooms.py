"""Evenings between separate processes."""

import json
import time

import pytest

from tests.support.processes import (
    LOOPBACK,
    PATIENCE,
    assert_one_finished_game,
    patched,
    run_here,
)

pytestmark = pytest.mark.usefixtures("cheap")

NAMES = ("Ada", "Ben", "Cy", "Dot")


def host_and_join(crowd, people, *arguments, prefix=lambda name: (), invite="invite"):
    host = crowd.auto("Ada", "host", *arguments, "--players", people, prefix=prefix("Ada"))
    words = host.event("invite")[invite]
    return [host, *(crowd.auto(n, "join", words, prefix=prefix(n)) for n in NAMES[1:people])]


def standings(players):
    """Which are the same for all."""
    for player in players:
        player.hurry()
    events = [player.event("standings") for player in players]
    assert [player.popen.wait(PATIENCE) for player in players] == [0] * len(players)
    assert all(event == events[0] for event in events) and events[0]["complete"]
    return events[0]["rows"]


def saved_room(player):
    (line,) = run_here(player.home, "rooms", "--json").stdout.splitlines()
    return json.loads(line)


SOON = patched(
    "from netcore.room import delays; delays.LEAST_WAIT = 2; "
    "from netcore.link import link; link.PING_EVERY, link.DEAD_AFTER = 1, 4; "
    "from netcore.node import gossip; gossip.QUIET_AFTER = 4"
)


def on_a_lan(network, people):
    """Gives what to put before each one's command. Ada and Dot share a switch, as do the others."""
    for switch in ("lan", "far"):
        network.switch(switch)
    network.plug("far", "trunk", "10.8.0.1", "lan")
    network.run("far", "ip link set trunk master hub")
    for number, name in enumerate(NAMES[:people], start=1):
        switch = "lan" if name in ("Ada", "Dot") else "far"
        network.plug(network.machine(name), "eth0", f"10.9.0.{number}", switch)
    return lambda name: (*network.inside(name), *SOON)


def test_a_series_finishes_after_its_host_is_killed_for_good(network, crowd):
    how = ("terrible", "--series", "round-robin", "--grace", 2, "--auto-delay", 600)
    host, *others = host_and_join(crowd, 3, *how, prefix=on_a_lan(network, 3))
    host.event("started")
    host.kill()
    rows = standings(others)
    assert rows[-1] == {"name": "Ada", "played": 2, "won": 0, "rank": 3} and rows[0]["won"] == 2


def test_a_host_whose_link_is_down_wins_nothing_by_it(network, crowd):
    how = ("terrible", "--series", "winner-stays:3", "--grace", 2, "--auto-delay", 0.1)
    host, *others = host_and_join(crowd, 3, *how, prefix=on_a_lan(network, 3))
    won = host.event("result")["winner"] == "Ada"
    network.run("far", "ip link set trunk down")
    rows = standings(others)
    assert next(row["won"] for row in rows if row["name"] == "Ada") <= won
    assert host.event("waiting") and not host.said("standings") and host.popen.poll() is None


def test_a_round_robin_that_is_split_two_and_two_finishes_as_one_series(network, crowd):
    how = ("terrible", "--series", "round-robin", "--grace", 2, "--auto-delay", 0.3)
    players = host_and_join(crowd, 4, *how, prefix=on_a_lan(network, 4))
    for player in players:
        player.event("started")
    network.run("far", "ip link set trunk down")
    for player in players:
        player.event("waiting")
    time.sleep(4)  # twice as long as a majority would wait
    assert not any(player.said("standings") for player in players)
    network.run("far", "ip link set trunk up")
    rows = standings(players)
    assert [row["played"] for row in rows] == [3] * 4
    first, last = saved_room(players[0]), saved_room(players[-1])
    assert first["standings"] == last["standings"] and first["members"] == last["members"]
    assert {r["name"]: r["won"] for r in first["standings"]} == {r["name"]: r["won"] for r in rows}


def reopen(crowd, prefix, *arguments):
    """Without Ada, who was the host."""
    sooner = patched("from netcore.room import room; room.HOSTLESS_AFTER = 2")
    both = [
        crowd.auto(n, "room", "friday", "--players", 2, *arguments, prefix=(*prefix(n), *sooner))
        for n in NAMES[1:3]
    ]
    report = assert_one_finished_game(both)
    assert sorted(player["name"] for player in report["players"]) == ["Ben", "Cy"]
    assert sum(row["won"] for row in saved_room(both[0])["standings"]) == 2


def test_two_of_three_reopen_a_room_on_the_lan_at_new_addresses(network, crowd):
    network.switch("lan")
    for number, name in enumerate(NAMES[:3], start=1):
        network.plug(network.machine(name), "eth0", f"10.9.0.{number}", "lan")
    how = ("terrible", "--room", "Friday", "--series", "winner-stays:1")
    players = host_and_join(crowd, 3, *how, prefix=network.inside)
    standings(players)
    room = saved_room(players[0])
    for number, name in enumerate(NAMES[:3], start=11):
        network.run(name, "ip addr flush dev eth0")
        network.run(name, f"ip addr add 10.9.0.{number}/24 dev eth0")
    frames = network.capture("lan", "hub")
    reopen(crowd, network.inside)
    secrets = (b"Friday", room["id"].encode(), bytes.fromhex(room["id"]))
    assert any(b"monsterboo-room" in frame for frame in frames())
    assert not any(secret in frame for frame in frames() for secret in secrets)


def test_two_of_three_reopen_a_room_online_from_new_networks(internet, crowd):
    internet.relay()
    for name in (*NAMES[:3], "newBen", "newCy"):
        internet.home(name)
    how = ("terrible", "--online", "--room", "Friday", "--series", "winner-stays:1")
    standings(host_and_join(crowd, 3, *how, prefix=internet.on, invite="online_invite"))
    reopen(crowd, lambda name: internet.on(f"new{name}"))


def test_bad_usage_is_explained(tmp_path):
    for arguments, code, words in (
        (["host", "--series", "best-of:3"], 2, "first-to:N, round-robin or winner-stays:N"),
        (["host", "terrible", "--series", "first-to:2", "--players", 3], 2, "2 seats, not 3"),
        (["host", "--series", "round-robin", "--players", 17], 2, "2 to 16 players"),
        (["host", "--room", "\u200b "], 2, "needs a letter"),
        (["room", "--auto", "easy"], 1, "no saved room yet"),
    ):
        done = run_here(tmp_path, *arguments, *LOOPBACK)
        assert done.returncode == code and words in done.stderr, done.stderr
