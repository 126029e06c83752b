"""The links of a game: which way is dialled, and which of two links is kept."""

import asyncio
from random import Random

import pytest

from netcore.link import pool
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import Dialer
from netcore.link.game_links import GameLinks
from netcore.link.handshakes import SeatHandshake
from netcore.link.routes import Routes
from netcore.ports.network import Rank
from netcore.table.terms import Terms
from tests.support.memory_ports import MemoryStream
from tests.support.sessions import in_memory
from tests.support.tables import make_charter
from tests.support.waiting import until

pytestmark = pytest.mark.virtual_time


class Way:
    """A way to one acceptor, which can be made to fail."""

    def __init__(self, acceptor, rank):
        self.dialer = Dialer(rank, 2.0, lambda target: [self.connect])
        self.works, self.made, self.tries = True, [], 0
        self._acceptor = acceptor

    async def connect(self):
        self.tries += 1
        if not self.works:
            raise ConnectionRefusedError
        ours, theirs = MemoryStream.pair(self.dialer.rank)
        self._acceptor.answer(theirs)
        self.made.append(ours)
        return ours


class Listener:
    def __init__(self):
        self.changes, self.frames = [], []

    def linked(self, peer, up):
        self.changes.append(up)

    async def received(self, peer, frame):
        self.frames.append(frame)

    def rerouted(self, routes):
        pass

    def quality_changed(self):
        pass


@pytest.fixture
async def two():
    """Both seats' links, what each hears, and seat 0's two ways to seat 1."""
    signed, keys = make_charter(Random(0), Terms(), 2)
    platform, heard = in_memory(), (Listener(), Listener())
    acceptors = [Acceptor(platform, print) for _ in heard]
    ways = [Way(acceptors[1], Rank.DIRECT), Way(acceptors[1], Rank.RELAYED)]
    pools = []
    for us, (acceptor, listener) in enumerate(zip(acceptors, heard, strict=True)):
        links = GameLinks(platform.network, acceptor, Routes(confined=True), listener)
        handshake = SeatHandshake(signed.charter, keys[us], us, 1 - us)
        links.dial([handshake], [] if us else [way.dialer for way in ways])
        pools.append(links.pool)
    heard[0].handshake = SeatHandshake(signed.charter, keys[0], 0, 1)
    yield pools, heard, ways
    for each in (*pools, *acceptors):
        await each.close()


async def test_a_worse_way_is_not_dialled_while_the_best_works(two):
    (links, _), heard, (best, worse) = two
    await until(lambda: heard[0].changes)
    links.send(1, ["hello"])
    await asyncio.sleep(2 * pool.HEAD_START)
    assert (heard[1].frames, best.tries, worse.tries) == ([["hello"]], 1, 0)


async def test_a_worse_way_stands_in_and_gives_way_with_no_break(two):
    (links, _), heard, (best, worse) = two
    await until(lambda: heard[0].changes)
    best.works = False
    best.made[0].abort()
    await until(lambda: heard[0].changes == [True, False, True])
    links.send(1, ["by the worse"])
    await until(lambda: heard[1].frames)

    best.works = True
    await until(lambda: worse.made[0].closed)
    links.send(1, ["by the best"])
    await until(lambda: len(heard[1].frames) == 2)
    assert heard[0].changes == [True, False, True, True] and worse.tries == 1


async def test_a_peer_who_hangs_up_at_once_cannot_make_us_dial_flat_out(two):
    _, heard, (best, _) = two
    heard[1].linked = lambda peer, up: best.made[-1].abort()
    loop = asyncio.get_running_loop()
    began = loop.time()
    await until(lambda: best.tries == 3)
    assert loop.time() - began > 1.9 * pool.FIRST_RETRY


async def test_both_seats_keep_the_same_one_of_many_links_and_never_lose_each_other(two):
    pools, heard, (best, _) = two
    streams = [await best.connect() for _ in range(8)]
    await asyncio.gather(*(pools[0].call(stream, heard[0].handshake) for stream in streams))
    await asyncio.sleep(2 * pool.OVERLAP)
    assert pools[0].links[1].binding == pools[1].links[0].binding
    assert sum(not stream.closed for stream in best.made) == 1
    assert all(heard[0].changes + heard[1].changes)


async def test_a_player_who_comes_back_by_a_worse_way_replaces_their_stalled_link(two):
    pools, heard, (best, worse) = two
    await asyncio.sleep(pool.SAME_MOMENT + 1)
    best.made[0].write = lambda data: None
    await pools[0].call(await worse.connect(), heard[0].handshake)
    pools[0].send(1, ["back"])
    await asyncio.sleep(0.1)
    assert heard[1].frames == [["back"]]


async def test_the_best_way_is_dialled_again_once_a_worse_link_has_replaced_it(two):
    pools, heard, (best, worse) = two
    await asyncio.sleep(pool.SAME_MOMENT + 1)
    await pools[0].call(await worse.connect(), heard[0].handshake)
    assert pools[0].links[1].rank is Rank.RELAYED
    await asyncio.sleep(pool.SLOWEST_UPGRADE)
    assert (best.tries, pools[0].links[1].rank) == (2, Rank.DIRECT)
