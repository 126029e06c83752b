"""Links between two seats, on real sockets."""

import asyncio
import time
from random import Random

import pytest

from netcore.address import Address, RelayUrl
from netcore.codec import decode, encode
from netcore.errors import Malformed
from netcore.link import acceptor, link
from netcore.link.handshakes import SeatHandshake
from netcore.link.invite_key import InviteKey
from netcore.link.online_keys import seat_key_online
from netcore.link.quality import Gauge, Quality
from netcore.link.routes import Routes
from netcore.link.streams import BROKEN, MAX_BACKLOG, write_frame
from netcore.platform.tcp import TcpStream
from netcore.table.charter import SeatKeys
from netcore.table.terms import Terms
from tests.support.sessions import ANY_PORT, system_platform
from tests.support.tables import make_charter
from tests.support.waiting import until


@pytest.fixture
async def pairs():
    """An acceptor that expects seat 0 to call seat 1, and the links that it has let in."""
    signed, keys = make_charter(Random(0), Terms(), 3)
    taker, links = acceptor.Acceptor(system_platform(None), print), asyncio.Queue()
    answerer = SeatHandshake(signed.charter, keys[1], 1, 0)

    async def answer(stream, theirs):
        links.put_nowait((await answerer.answer(stream, theirs))[1])

    taker.peers[answerer.name] = answer
    await taker.listen(ANY_PORT)
    streams = []

    async def call(pair):
        streams.append(await TcpStream.connect(taker.address))
        return (await pair.call(streams[-1]))[1], await asyncio.wait_for(
            links.get(), 1 if pair is answerer else 30
        )

    yield call, SeatHandshake(signed.charter, keys[0], 0, 1), answerer, streams
    for stream in streams:
        stream.abort()
    await taker.close()


async def test_a_call_reflected_back_at_its_maker_is_refused(pairs):
    call, _, answerer, _ = pairs
    with pytest.raises(Malformed, match="signature"):
        await call(answerer)


async def test_an_altered_frame_breaks_the_link(pairs):
    call, caller, _, streams = pairs
    ours, theirs = await call(caller)
    ours.send(["hello"])
    assert await theirs.receive() == ["hello"]
    write_frame(streams[0], bytes(40))
    with pytest.raises(Malformed, match="altered"):
        await theirs.receive()


async def test_pings_keep_a_quiet_link_up_and_a_stalled_one_is_noticed(pairs, monkeypatch):
    call, caller, _, streams = pairs
    monkeypatch.setattr(link, "PING_EVERY", 0.05)
    ours, theirs = await call(caller)
    monkeypatch.setattr(link, "DEAD_AFTER", 1)
    asyncio.get_running_loop().call_later(2, ours.send, ["still here"])
    assert await theirs.receive() == ["still here"]
    streams[0].write(b"\xff\xf0half")
    with pytest.raises(TimeoutError):
        await theirs.receive()


async def test_a_peer_that_never_reads_is_dropped_before_it_costs_much(pairs):
    call, caller, _, streams = pairs
    ours, theirs = await call(caller)
    for _ in range(2_000):
        ours.send(bytes(60_000))
        assert streams[0].backlog <= MAX_BACKLOG + 2**16
    with pytest.raises(BROKEN):
        await ours.receive()
    theirs.abort()


async def test_a_flood_is_read_no_faster_than_the_limit(pairs):
    call, caller, _, _ = pairs
    ours, theirs = await call(caller)
    count = int(link.FRAME_RATE.burst + link.FRAME_RATE.per_second / 2)
    began = time.monotonic()
    for number in range(count):
        ours.send(number)
    assert [await theirs.receive() for _ in range(count)] == list(range(count))
    assert time.monotonic() - began > 0.45
    theirs.abort()


def test_a_player_on_loopback_dials_nothing_else_on_anothers_word():
    here, there = Address("127.0.0.1", 1), Address("192.0.2.7", 1)
    told = [there, here, Address("example.org", 1), Address("0.0.0.0", 1)]
    assert Routes(confined=True).learn(1, told).addresses == {1: (here,)}
    assert here not in Routes(confined=False).learn(1, told).addresses[1]


async def test_a_link_times_itself_and_ignores_a_pong_that_it_did_not_ask_for(pairs):
    call, caller, _, _ = pairs
    ours, theirs = await call(caller)
    theirs.send(["pong", bytes(8)])
    readers = [asyncio.create_task(each.receive()) for each in (ours, theirs)]
    await until(lambda: ours.quality.delay and theirs.quality.delay)
    assert ours.quality.direct and not any(reader.done() for reader in readers)
    theirs.send(["ping", bytes(60_000)])
    with pytest.raises(Malformed):
        await readers[0]
    await asyncio.gather(*readers, return_exceptions=True)


def test_a_links_quality_changes_only_when_it_is_worth_showing():
    gauge = Gauge(direct=False)
    trips = [(False, ms) for ms in (100, 95, 900, 110, 300, 300, 300)] + [(True, 400)]
    shown = [gauge.quality for direct, ms in trips if gauge.record(direct, ms / 1_000)]
    assert shown == [Quality(False, 100), Quality(False, 300), Quality(True, 400)]


@pytest.mark.parametrize("relays", [None, (), RelayUrl.parse_list("https://a.example http://b:9")])
def test_routes_are_saved_whole(relays):
    keys = SeatKeys(bytes(32))
    key = InviteKey(bytes(32), "seven words")
    routes = Routes(
        False, online=relays, online_keys={1: seat_key_online(keys)}, online_invite_key=key
    )
    assert Routes.read(decode(encode(routes.wire()))) == routes


def test_no_seats_online_key_is_in_the_charter():
    signed, keys = make_charter(Random(0), Terms(), 3)
    online = {seat_key_online(keys[seat]) for seat in range(3)}
    assert len(online) == 3
    assert not online & {place.member.seat_key for place in signed.charter.places}
