"""A mesh on a kind of stream that it has never heard of."""

import asyncio
from random import Random

import pytest

from netcore.link import dialers as dialling
from netcore.link.acceptor import Acceptor
from netcore.link.game_links import GameLinks
from netcore.link.handshakes import SeatHandshake
from netcore.link.routes import Routes
from netcore.ports.network import Rank
from netcore.table.terms import Terms
from tests.support.tables import make_charter
from tests.support.waiting import until


class Pipe:
    """One end of a stream in memory."""

    source, backlog, direct = "pipe", 0, True

    def __init__(self, rank):
        self.rank, self.closed = rank, False
        self.inbox = asyncio.StreamReader()

    async def read(self, size):
        return await self.inbox.readexactly(size)

    def write(self, data):
        self.other.inbox.feed_data(data)

    def abort(self):
        for end in (self, self.other):
            end.closed = True
            end.inbox.feed_eof()

    end = close = abort


class Pipes:
    slowest_retry = 0.05

    def __init__(self, acceptor, rank):
        self.acceptor, self.rank = acceptor, rank
        self.works, self.made, self.tries = True, [], 0

    def attempts(self, target):
        return [self._connect]

    async def _connect(self):
        self.tries += 1
        if not self.works:
            raise ConnectionRefusedError
        ours, theirs = Pipe(self.rank), Pipe(self.rank)
        ours.other, theirs.other = theirs, ours
        self.acceptor.answer(theirs)
        self.made.append(ours)
        return ours

    def speaks_first(self, target):
        return True


class Ear:
    def __init__(self):
        self.changes, self.frames = [], []

    def linked(self, peer, up):
        self.changes.append(up)

    async def received(self, peer, frame):
        self.frames.append(frame)

    def rerouted(self, routes):
        pass

    def requalified(self):
        pass


@pytest.fixture
async def two(monkeypatch):
    """Seat 0's mesh, what it and seat 1 hear, and its two ways to seat 1."""
    monkeypatch.setattr(dialling, "SLOWEST_UPGRADE", 0.05)
    signed, keys = make_charter(Random(0), Terms(), 2)
    gates, ears = (Acceptor(), Acceptor()), (Ear(), Ear())
    both = [GameLinks(ear) for ear in ears]
    dialers = [Pipes(gates[1], Rank.DIRECT), Pipes(gates[1], Rank.RELAYED)]
    for us, mesh in enumerate(both):
        pair = SeatHandshake.between(signed.charter, keys[us], us, 1 - us)
        mesh.connect(gates[us], Routes(confined=True), [pair], [] if us else dialers)
    yield both[0], ears, dialers
    for each in (*both, *gates):
        await each.close()


async def test_a_worse_way_is_not_dialled_while_the_best_works(two):
    mesh, ears, (best, worse) = two
    await until(lambda: ears[0].changes)
    mesh.send(1, ["hello"])
    await asyncio.sleep(2 * dialling.HEAD_START)
    assert (ears[1].frames, best.tries, worse.tries) == ([["hello"]], 1, 0)


async def test_a_worse_way_stands_in_and_gives_way_with_no_break(two):
    mesh, ears, (best, worse) = two
    await until(lambda: ears[0].changes)
    best.works = False
    best.made[0].abort()
    await until(lambda: ears[0].changes == [True, False, True])
    mesh.send(1, ["by the worse"])
    await until(lambda: ears[1].frames)

    best.works = True
    await until(lambda: worse.made[0].closed)
    mesh.send(1, ["by the best"])
    await until(lambda: len(ears[1].frames) == 2)
    assert ears[0].changes == [True, False, True, True] and worse.tries == 1


async def test_a_peer_who_hangs_up_at_once_cannot_make_us_dial_flat_out(two):
    _, ears, (best, _) = two
    ears[1].linked = lambda peer, up: best.made[-1].abort()
    loop = asyncio.get_running_loop()
    best.slowest_retry, began = 2.0, loop.time()
    await until(lambda: best.tries == 3)
    assert loop.time() - began > 1.9 * dialling.FIRST_RETRY
