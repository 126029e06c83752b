"""Joining by seven words beside a bare iroh connection, and what an online table costs.

Every iroh here runs in a network namespace, against the real relay.
"""

import asyncio
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from netcore.client import flows
from netcore.client.scenes import RoomScene
from netcore.link.invite import read_invite
from tests.support.networks import NO_UDP, RELAY_URL, Internet, why_no_internet, why_no_slow_cable
from tests.support.processes import COMMAND, PATIENCE, Crowd, environment
from tests.support.sessions import online_key_of, scene, someone
from tests.support.troubles import join_in_vain
from tests.tui.app.terminal import RICH
from tests.tui.plain.program import Programs

JOINS = 7
ROUND_TRIPS = (0, 0.1, 0.2)  # added between two players; the path crosses the relay's cable 4 times
FLOOD_MINUTES = 3
STRANGERS_BURST = 120  # as in STRANGER_CALLS, whose module would load iroh
ALPN = b"bare"


async def bare_endpoint():
    import iroh

    relays = iroh.RelayMap.empty()
    relays.insert(iroh.RelayConfig(url=RELAY_URL, quic_port=None))
    mode = iroh.RelayMode.custom(relays)
    options = iroh.EndpointOptions(preset=iroh.preset_minimal(), alpns=[ALPN], relay_mode=mode)
    return iroh, await iroh.Endpoint.bind(options)


async def bare_host():
    _, endpoint = await bare_endpoint()
    await endpoint.online()
    print(endpoint.id().to_bytes().hex(), flush=True)
    while True:
        connection = await (await (await endpoint.accept_next()).accept()).connect()
        pipes = await connection.accept_bi()
        await pipes.send().write_all(await pipes.recv().read(1))
        await connection.closed()


async def bare_guest(key):
    """From importing iroh to the echo of one byte."""
    began = perf_counter()
    iroh, endpoint = await bare_endpoint()
    where = iroh.EndpointAddr(iroh.EndpointId.from_bytes(bytes.fromhex(key)), RELAY_URL, [])
    connection = await endpoint.connect(where, ALPN)
    pipes = await connection.open_bi()
    await pipes.send().write_all(b"!")
    await pipes.recv().read(1)
    print(perf_counter() - began, flush=True)
    await endpoint.close()


async def guest(invite, folder):
    """From the Enter after the last word, with iroh not yet imported, to the lobby."""
    began = perf_counter()
    joined = someone(Path(folder), "Ben").start(flows.join(read_invite(invite)))
    await scene(joined, RoomScene)
    print(perf_counter() - began, flush=True)
    await joined.close()


def part(internet, machine, *arguments):
    """One of the coroutines above, and the line that it prints."""
    process = internet.start(machine, sys.executable, "-m", __spec__.name, *arguments)
    return process, process.stdout.readline().strip()


def joining(folder, round_trip):
    with Internet(folder, round_trip / 4) as internet, Crowd(folder) as crowd:
        internet.relay()
        for name in ("Ada", "Ben"):
            internet.home(name, NO_UDP)
        hosting = ("host", "--relay", RELAY_URL, "--players", 6)
        host = crowd.auto("Ada", *hosting, prefix=internet.on("Ada"))
        invite = host.event("invite")["online_invite"]
        host.until_status("online")
        _, key = part(internet, "Ada", "bare_host")

        def timed(*arguments):
            process, seconds = part(internet, "Ben", *arguments)
            process.wait(PATIENCE)
            return float(seconds)

        runs = [(timed("guest", invite, folder), timed("bare_guest", key)) for _ in range(JOINS)]
    ours, bare = map(median, zip(*runs, strict=True))
    print(
        f"Last word to room, {1000 * round_trip:3.0f} ms round trip {ours:5.2f} s, "
        f"{ours / bare:4.1f}x bare iroh's {bare:4.2f} s"
    )


def megabytes(pid, field):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition(f"{field}:")[2].split()[0]) * 1024 / 1e6


def memory(folder):
    """Of the app, as host and as guest, once six players have been dealt their hands."""
    with Internet(folder) as internet, Crowd(folder) as crowd, Programs(folder) as programs:
        internet.relay()

        def app(name, *arguments):
            internet.home(name)
            command = [*internet.on(name), *COMMAND, *arguments, "--name", name]
            return programs.start(command, environment(folder / name) | RICH, (80, 24))

        host = app("Ada", "host", "--online", "--players", "6")
        words = host.expect(r"join ((\w+-){6}\w+)\W")[1]
        apps = {"host": host, "guest": app("Ben", "join", words)}
        for name in ("Cy", "Dot", "Eve", "Fay"):
            internet.home(name)
            crowd.auto(name, "join", words, prefix=internet.on(name))
        for role, player in apps.items():
            player.expect("Match the")
            now, peak = (megabytes(player.process.pid, field) for field in ("VmRSS", "VmHWM"))
            print(f"App of the {role} at an online table of six {now:4.0f} MB, peak {peak:.1f}")


def strangers(folder):
    with Internet(folder) as internet, Crowd(folder) as crowd:
        internet.relay()
        for name in ("Ada", "Mal"):
            internet.home(name, NO_UDP)
        host = crowd.auto("Ada", "host", "--online", "--players", 2, prefix=internet.on("Ada"))
        key = online_key_of(host.event("invite")["online_invite"]).hex()
        host.until_status("online")
        readings = [megabytes(host.popen.pid, "VmRSS")]
        flood = internet.strangers("Mal", STRANGERS_BURST, key)
        for _ in range(FLOOD_MINUTES):
            sleep(60)
            readings.append(megabytes(host.popen.pid, "VmRSS"))
        flood.terminate()
        calls = flood.stdout.read().split()[-1]
    print(f"A host, minute by minute, under {calls} strangers' calls:", *map(round, readings), "MB")


def troubles(folder):
    with Internet(folder) as internet, Crowd(folder) as crowd, ThreadPoolExecutor(8) as pool:
        guests, began = join_in_vain(internet, crowd), perf_counter()

        def lasts(guest):
            guest.popen.wait(PATIENCE)
            return perf_counter() - began

        for trouble, seconds in zip(guests, pool.map(lasts, guests.values()), strict=True):
            print(f"Told and gone, with {trouble:<24} {seconds:4.1f} s")


def run():
    if reason := why_no_internet() or why_no_slow_cable():
        return print(f"Nothing online is measured: {reason}.")
    measures = [lambda folder, added=added: joining(folder, added) for added in ROUND_TRIPS]
    for measure in (*measures, memory, strangers, troubles):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder))
    return None


if __name__ == "__main__":
    parts = {each.__name__: each for each in (bare_host, bare_guest, guest)}
    asyncio.run(parts[sys.argv[1]](*sys.argv[2:]))
