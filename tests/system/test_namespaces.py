"""A transit relay and LAN listings, on networks of our own."""

import json
import subprocess
from functools import partial

import pytest

from tests.support.networks import RELAY
from tests.support.processes import SHORT, assert_one_finished_game, patched, run, wait_until

pytestmark = pytest.mark.usefixtures("cheap")


def test_three_players_behind_separate_nats_meet_at_the_relay(network, crowd):
    for name in ("Ada", "Ben", "Cy"):
        network.home(name)
    relay = crowd.relay(RELAY, network.inside("relay"))

    arguments = ("host", "--players", 3, *SHORT, "--relay", relay.address)
    host = crowd.auto("Ada", *arguments, prefix=network.inside("Ada"))
    by_relay, direct = host.event("invite")["invites"]
    sooner = patched("import netcore.platform.tcp as t; t.CONNECT_TIMEOUT = 1")
    prefix = (*network.inside("Ben"), *sooner)
    blocked = run(crowd.folder / "Ben", "join", direct, "--auto", "easy", prefix=prefix)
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
    assert "does not show which rooms are open" in done.stderr


def test_a_host_on_several_networks_is_listed_where_each_guest_can_reach_it(network, crowd):
    network.machine("Zoe")
    for number, (lan, guest) in enumerate((("10.0.0", "Ben"), ("192.168.1", "Cy"))):
        network.plug("Zoe", f"eth{number}", f"{lan}.5", network.switch(f"lan{number}"))
        network.plug(network.machine(guest), "eth0", f"{lan}.6", f"lan{number}")
    network.run("Zoe", "ip route add default via 192.168.1.1")
    network.cable("Zoe", "off", "10.1.0.5", network.machine("box"))
    network.run("Zoe", "ip link set off down")
    far_end = network.cable("Zoe", "unplugged", "10.2.0.5", network.machine("wall"))
    network.run("wall", f"ip link set {far_end} down")
    look = [*network.inside("Zoe"), "ip", "link", "show", "unplugged"]
    wait_until(lambda: b"state UP" not in subprocess.check_output(look, timeout=30), 30)

    host = crowd.auto("Zoe", "host", "--players", 3, prefix=network.inside("Zoe"))

    places = [invite.partition("@")[2] for invite in host.event("invite")["invites"]]
    assert places == ["192.168.1.5:7373", "10.0.0.5:7373"]
    for guest, place in zip(("Cy", "Ben"), places, strict=True):
        search = partial(run, crowd.folder / guest, "join", "--json", prefix=network.inside(guest))
        assert json.loads(wait_until(lambda look=search: look().stdout, 60))["address"] == place


def test_a_name_whose_ipv6_address_is_dead_is_joined_by_ipv4(network, crowd):
    network.switch("lan")
    for number, name in enumerate(("Zoe", "Ben"), start=1):
        network.plug(network.machine(name), "eth0", f"10.9.0.{number}", "lan")
    host = crowd.auto("Zoe", "host", "terrible", "--players", 2, prefix=network.inside("Zoe"))
    words = host.event("invite")["invite"].partition("@")[0]
    resolved = "import netcore.platform.tcp as t; t.resolve = lambda _: ['2001:db8::1', '10.9.0.1']"
    network.run("Ben", "ip addr add 2001:db8::2/64 dev eth0 nodad")
    network.run("Ben", "ip neigh add 2001:db8::1 lladdr 02:00:00:00:00:01 dev eth0")  # so, silence

    prefix = (*network.inside("Ben"), *patched(resolved))
    crowd.auto("Ben", "join", f"{words}@attic.example", prefix=prefix).event("started")
