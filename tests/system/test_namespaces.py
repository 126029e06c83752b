"""Small networks of our own, made of Linux network namespaces."""

import json
import secrets
import shutil
import subprocess

import pytest

from tests.support.processes import assert_one_finished_game, run, wait_until

NAT = """
table ip nat {
    chain out { type nat hook postrouting priority 100; oifname "wan" masquerade; }
}
table ip filter {
    chain through { type filter hook forward priority 0; iifname "wan" ct state new drop; }
}
"""


class Network:
    def __init__(self):
        self._stem = f"boo{secrets.token_hex(3)}"
        self._made = []

    def machine(self, name):
        subprocess.run(
            ["ip", "netns", "add", self._stem + name], check=True, capture_output=True, timeout=30
        )
        self._made.append(name)
        self.run(name, "ip link set lo up")
        return name

    def switch(self, name):
        self.run(self.machine(name), "ip link add hub type bridge mcast_snooping 0")
        self.run(name, "ip link set hub up")
        return name

    def inside(self, name):
        return ("ip", "netns", "exec", self._stem + name)

    def run(self, name, command, text=None):
        subprocess.run(
            [*self.inside(name), *command.split()], input=text, text=True, check=True, timeout=30
        )

    def cable(self, name, device, address, other):
        """Gives the name of the far end."""
        far = f"to{name}"
        self.run(name, f"ip link add {device} type veth peer name {far} netns {self._stem + other}")
        self.run(name, f"ip addr add {address}/24 dev {device}")
        self.run(name, f"ip link set {device} up")
        self.run(other, f"ip link set {far} up")
        return far

    def plug(self, name, device, address, switch):
        self.run(switch, f"ip link set {self.cable(name, device, address, switch)} master hub")

    def remove(self):
        for name in self._made:
            subprocess.run(["ip", "netns", "del", self._stem + name], timeout=30)


@pytest.fixture
def network():
    if not (shutil.which("ip") and shutil.which("nft")):
        pytest.skip("making networks needs the ip and nft commands")
    made = Network()
    try:
        made.machine("probe")
    except subprocess.CalledProcessError:
        pytest.skip("network namespaces cannot be made here")
    yield made
    made.remove()


def test_three_players_behind_separate_nats_meet_at_the_relay(network, crowd):
    network.plug(network.machine("relay"), "wan", "198.51.100.1", network.switch("net"))
    for number, name in enumerate(("Ada", "Ben", "Cy"), start=2):
        router = network.machine(f"r{name}")
        network.plug(router, "wan", f"198.51.100.{number}", "net")
        lan = network.cable(network.machine(name), "eth0", f"10.0.{number}.2", router)
        network.run(router, f"ip addr add 10.0.{number}.1/24 dev {lan}")
        network.run(router, "tee /proc/sys/net/ipv4/ip_forward", "1")
        network.run(router, "nft -f -", NAT)
        network.run(name, f"ip route add default via 10.0.{number}.1")
    relay = crowd.relay("198.51.100.1", network.inside("relay"))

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
    done = run(tmp_path, "join", "--json", prefix=network.inside("probe"))
    assert (done.returncode, done.stdout) == (0, "")
    assert "no multicast" in done.stderr
