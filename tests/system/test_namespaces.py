"""A transit relay and LAN listings, on networks of our own."""

import json

from tests.support.networks import RELAY
from tests.support.processes import assert_one_finished_game, run, wait_until


def test_three_players_behind_separate_nats_meet_at_the_relay(network, crowd):
    for name in ("Ada", "Ben", "Cy"):
        network.home(name)
    relay = crowd.relay(RELAY, network.inside("relay"))

    arguments = ("host", "--players", 3, "--relay", relay.address)
    host = crowd.auto("Ada", *arguments, prefix=network.inside("Ada"))
    by_relay, direct = host.event("invite")["invites"]
    blocked = run(
        crowd.folder / "Ben", "join", direct, "--auto", "easy", prefix=network.inside("Ben")
    )
    assert "cannot be reached" in blocked.stderr, "the NAT lets nobody in"
    guests = [crowd.auto(n, "join", by_relay, prefix=network.inside(n)) for n in ("Ben", "Cy")]

    assert assert_one_finished_game([host, *guests])["removed"] == []


def test_two_players_on_one_bridge_find_each_other(network, crowd):
    network.switch("lan")
    for number, name in enumerate(("Zoe", "Ben"), start=1):
        network.plug(network.machine(name), "eth0", f"10.9.0.{number}", "lan")
    network.cable("Zoe", "docker0", "172.17.0.1", network.machine("box"))
    host = crowd.auto("Zoë", "host", "terrible", "--players", 2, prefix=network.inside("Zoe"))
    invites = host.event("invite")["invites"]
    words = invites[0].partition("@")[0]
    assert invites == [f"{words}@10.9.0.1:7373", f"{words}@172.17.0.1:7373"], "likeliest first"

    look = (crowd.folder / "Ben", "join", "--json")
    listed = wait_until(lambda: run(*look, prefix=network.inside("Ben")).stdout, patience=60)

    table = json.loads(listed)
    assert table == {"game": "terrible", "host": "Zoë", "free": 1, "address": "10.9.0.1:7373"}
    guest = crowd.auto("Ben", "join", f"{words}@{table['address']}", prefix=network.inside("Ben"))
    assert_one_finished_game([host, guest])


def test_without_multicast_the_search_says_so(network, tmp_path):
    done = run(tmp_path, "join", "--json", prefix=network.inside(network.machine("bare")))
    assert (done.returncode, done.stdout) == (0, "")
    assert "no multicast" in done.stderr
