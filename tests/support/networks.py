"""Small networks of our own, made of Linux network namespaces. None has a route out."""

import secrets
import shutil
import subprocess
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from tests.support.processes import ROOT, wait_until

HAS_IROH = find_spec("iroh") is not None  # asked before a test bars it from this process
RELAY = "198.51.100.1"
RELAY_URL = f"http://{RELAY}:3340"

# Like a real router, it drops what comes unasked to itself too. Otherwise it would remember a
# friend's early packet, and give our own answer another port.
ROUTER = """
table ip nat {{
    chain out {{ type nat hook postrouting priority 100; oifname "wan" masquerade {ports}; }}
}}
table ip filter {{
    chain through {{
        type filter hook forward priority 0; iifname "wan" ct state new drop; {rule}
    }}
    chain own {{ type filter hook input priority 0; iifname "wan" ct state new drop; }}
}}
"""
PLAIN = ROUTER.format(ports="", rule="")
SYMMETRIC = ROUTER.format(ports="fully-random", rule="")
NO_UDP = ROUTER.format(ports="", rule="ip protocol udp drop;")
DEAD = ROUTER.format(ports="", rule="drop;")


@cache
def why_no_namespaces():
    if not (shutil.which("ip") and shutil.which("nft")):
        return "making networks needs the ip and nft commands"
    with Network() as network:
        try:
            network.machine("probe")
        except subprocess.CalledProcessError:
            return "network namespaces cannot be made here"
    return None


def why_no_internet():
    if not HAS_IROH:
        return "iroh has no build for this system"
    if not shutil.which("iroh-relay"):
        return "iroh-relay is not installed; .ci/run shows how to build it"
    return why_no_namespaces()


def why_no_slow_cable():
    return None if Path("/dev/net/tun").exists() else "a slow cable needs /dev/net/tun"


class Network:
    def __init__(self):
        self._stem = f"boo{secrets.token_hex(3)}"
        self._made, self._started = [], []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self._started:
            process.kill()
            process.communicate(timeout=30)
        for name in self._made:
            subprocess.run(["ip", "netns", "del", self._stem + name], timeout=30)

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
            [*self.inside(name), *command.split()],
            input=text,
            stdout=subprocess.DEVNULL,
            text=True,
            check=True,
            timeout=30,
        )

    def cable(self, name, device, address, other):
        """Gives the name of the far end."""
        far = f"to{name}"
        steps = (
            f"link add {device} type veth peer name {far} netns {self._stem + other}",
            f"addr add {address}/24 dev {device}",
            f"link set {device} up",
        )
        self.run(name, "ip -batch -", "\n".join(steps))
        self.run(other, f"ip link set {far} up")
        return far

    def plug(self, name, device, address, switch):
        self.run(switch, f"ip link set {self.cable(name, device, address, switch)} master hub")

    def start(self, name, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": ROOT}
        self._started.append(subprocess.Popen([*self.inside(name), *map(str, command)], **pipes))
        return self._started[-1]

    def tool(self, name, *arguments):
        """One of `tests.support.wires`, once it is ready."""
        process = self.start(name, sys.executable, "-m", "tests.support.wires", *arguments)
        assert process.stdout.readline() == "ready\n"
        return process


class Internet(Network):
    """A relay's machine on a switch, and homes that reach it through routers."""

    def __init__(self, folder, delay=0):
        """`delay` is in seconds, each way, on the relay's cable."""
        super().__init__()
        self._folder, self._delay = folder, delay
        self._homes = 1

    def __enter__(self):
        self.switch("net")
        self.machine("relay")
        if self._delay:
            self.tool("relay", "slow-cable", self._delay)
            self.run("relay", f"ip link set far netns {self._stem}net")
            self.run("net", "ip link set far master hub up")
            self.run("relay", f"ip addr add {RELAY}/24 dev wan")
            self.run("relay", "ip link set wan up")
        else:
            self.plug("relay", "wan", RELAY, "net")
        return self

    def home(self, name, router=PLAIN, others=()):
        """A machine, with any others on its LAN. Gives their public address."""
        self._homes += 1
        public, lan, box = f"198.51.100.{self._homes}", f"10.0.{self._homes}", f"r{name}"
        self.plug(self.switch(box), "wan", public, "net")
        self.run(box, f"ip addr add {lan}.1/24 dev hub")
        self.run(box, "tee /proc/sys/net/ipv4/ip_forward", "1")
        self.run(box, "nft -f -", router)
        self.run(box, "ip route add default via 198.51.100.254")  # where nothing answers
        for number, machine in enumerate((name, *others), start=2):
            self.plug(self.machine(machine), "eth0", f"{lan}.{number}", box)
            self.run(machine, f"ip route add default via {lan}.1")
        return public

    def relay(self, port=3340):
        """The real one, over plain HTTP."""
        config = f'http_bind_addr = "{RELAY}:{port}"\nenable_metrics = false\n'
        return self.iroh_relay("relay", f"{RELAY}:{port}", config)

    def iroh_relay(self, name, place, config):
        """Once it listens at `place`."""
        path = self._folder / f"relay-{place}.toml"
        path.write_text(config)
        process = self.start(name, "env", "RUST_LOG=off", "iroh-relay", "--config-path", path)
        look = [*self.inside(name), "ss", "-Hltn", f"src {place}"]
        wait_until(lambda: subprocess.run(look, capture_output=True, timeout=30).stdout, 30)
        return process

    def on(self, name, relays=RELAY_URL):
        """What to put before a command to run it on that machine."""
        return (*self.inside(name), "env", f"MONSTERBOO_RELAYS={relays}")

    def capture(self, name, device):
        """Gives a function that gives the frames so far."""
        path = self._folder / f"{name}.frames"
        self.tool(name, "capture", device, path)
        return lambda: [bytes.fromhex(line) for line in path.read_text().split("\n")[:-1]]

    def strangers(self, name, burst, *keys):
        """A flood of calls to an invite's key, and perhaps to a seat's."""
        program = (sys.executable, "-m", "tests.support.strangers")
        return self.start(name, *program, RELAY_URL, burst, *keys)
