"""Dialling a name with several addresses, and a listener that stays open."""

import asyncio
import errno
import socket
from contextlib import asynccontextmanager
from ipaddress import ip_address
from types import SimpleNamespace

import pytest

from netcore.address import Address
from netcore.link.caller import connect
from netcore.link.refusals import Unreachable
from netcore.platform import adapters, tcp
from netcore.platform.interfaces import bind, reachable_at
from netcore.platform.network import SystemNetwork
from netcore.platform.tcp import TcpStream
from netcore.tasks import Tasks
from tests.support.waiting import until

DEAD = ["2001:db8::1", "2001:db8::2", "2001:db8::3"]


@asynccontextmanager
async def listening(host="127.0.0.1"):
    tasks, taken = Tasks(), []
    try:
        yield await tcp.listen(Address(host, 0), taken.append, tasks), taken
    finally:
        await tasks.close()
        for stream in taken:
            stream.abort()


@pytest.fixture
def named(monkeypatch):
    """Gives a name these addresses. The dead ones never answer, and no packet is sent to them."""
    really, tried = asyncio.open_connection, []

    async def open_connection(host=None, port=None, **how):
        tried.extend(filter(None, [host]))
        return await (asyncio.Future() if host in DEAD else really(host, port, **how))

    def name(*hosts):
        monkeypatch.setattr(tcp, "resolve", lambda _: list(hosts))
        return tried

    monkeypatch.setattr(asyncio, "open_connection", open_connection)
    return name


async def test_a_dead_ipv6_address_does_not_stand_in_the_way(named):
    async with listening() as (bound, _):
        tried = named(*DEAD, "127.0.0.1")
        (await TcpStream.connect(Address("attic.example", bound.port))).abort()
    assert tried[:2] == [DEAD[0], "127.0.0.1"]


@pytest.mark.parametrize(
    ("hosts", "complaint"),
    [
        (["::1", "127.0.0.1"], "No room is open"),
        (["127.0.0.1", DEAD[0]], "No room is open"),
        ([DEAD[0], "127.0.0.1"], "No room is open"),
        (DEAD, "cannot be reached"),
    ],
)
async def test_a_refusal_at_any_address_means_no_table(named, monkeypatch, hosts, complaint):
    monkeypatch.setattr(tcp, "CONNECT_TIMEOUT", 1)
    monkeypatch.setattr(tcp, "HEAD_START", 0)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        named(*hosts)
        with pytest.raises(Unreachable, match=complaint):
            await connect(SystemNetwork(), Address("attic.example", closed.getsockname()[1]))


async def test_of_two_addresses_that_answer_only_one_stays_connected(named, monkeypatch):
    monkeypatch.setattr(tcp, "HEAD_START", 0)
    async with listening() as (bound, taken):
        named("127.0.0.1", "127.0.0.1")
        kept = await TcpStream.connect(Address("attic.example", bound.port))
        kept.write(b"!")
        await until(lambda: len(taken) == 2)
        async with asyncio.timeout(30):
            heard = await asyncio.gather(*(s.read(1) for s in taken), return_exceptions=True)
        kept.abort()
    assert heard.count(b"!") == 1


@pytest.mark.parametrize("name", ["localhost", "localhost.", "table.localhost"])
async def test_a_name_for_this_machine_is_loopback_and_is_never_looked_up(name, monkeypatch):
    really = socket.getaddrinfo
    monkeypatch.setattr(
        socket, "getaddrinfo", lambda h, *a, **k: h[0].isdigit() and really(h, *a, **k)
    )
    assert Address.parse(name).is_loopback and not Address.parse(f"not{name[-9:]}").is_loopback
    async with listening(name) as (bound, taken):
        assert bound.host == "127.0.0.1"
        (await TcpStream.connect(Address(name, bound.port))).close()
        await until(lambda: taken)


async def test_both_ends_of_a_link_send_at_once():
    def sends_at_once(sock):
        return sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

    async with listening() as (bound, taken):
        dialled = await TcpStream.connect(bound)
        await until(lambda: taken)
        assert all(sends_at_once(s._writer.get_extra_info("socket")) for s in (dialled, *taken))
        dialled.abort()
    with (
        bind(Address("127.0.0.1", 0)) as relay,
        socket.create_connection(relay.getsockname()),
        relay.accept()[0] as accepted,
    ):
        assert sends_at_once(accepted)


@pytest.mark.parametrize(
    ("code", "times", "pause"),
    [
        *((code, 200, 3_600) for code in (errno.ECONNRESET, errno.ENOTCONN, errno.EINVAL)),
        (errno.EMFILE, 3 * tcp.MAX_AT_ONCE, 0.01),
    ],
)
async def test_failed_accepts_close_nothing_and_hold_nobody_up(
    monkeypatch, caplog, code, times, pause
):
    really, failures = socket.socket.accept, [OSError(code, "no")] * times
    monkeypatch.setattr(tcp, "LOOK_AGAIN", pause)

    def accept(sock):
        if failures:
            raise failures.pop()
        return really(sock)

    monkeypatch.setattr(socket.socket, "accept", accept)
    async with listening() as (bound, taken):
        dialled = await TcpStream.connect(bound)
        await until(lambda: taken)
        dialled.abort()
    assert not failures and not caplog.records
    bind(bound).close()  # the port is free again


def test_windows_adapters_are_ranked_by_their_descriptions(monkeypatch):
    described = {
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "TAP-Windows Adapter V9": "10.8.0.2",
        "Realtek PCIe GbE Family Controller": "10.0.0.5",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.5",
    }
    listed = [
        SimpleNamespace(
            name="{GUID}", nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)]
        )
        for name, ip in described.items()
    ]
    monkeypatch.setattr(adapters.ifaddr, "get_adapters", lambda: listed)
    monkeypatch.setattr(adapters, "_is_ours_now", lambda _: True)

    def ranked(default_route):
        monkeypatch.setattr(adapters, "_default_routes", lambda: [ip_address(default_route)])
        return [name.split()[0] for name in reachable_at(Address("::", 7373)).values()]

    assert ranked("192.168.1.5")[:3] == ["Intel(R)", "Realtek", "TAP-Windows"]
    assert ranked("10.8.0.2")[2] == "TAP-Windows", "no friend is on a VPN to the office"
    assert ranked("172.20.0.1")[0] == "Hyper-V", "an external switch carries the real network"
