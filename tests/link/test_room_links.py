"""Links between the members of a room, and the pipes inside them."""

import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from netcore.address import Address
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import dialers_for
from netcore.link.handshakes import RoomHandshake
from netcore.link.pipes import MAX_PIPES
from netcore.link.room_links import RoomLinks
from netcore.link.streams import BROKEN
from netcore.room.status import Contact
from netcore.table.charter import SeatKeys
from tests.support.sessions import in_memory
from tests.support.waiting import until

pytestmark = pytest.mark.virtual_time

SECRET = bytes(32)


class Member:
    def __init__(self, seed, listeners, secret=SECRET):
        platform = in_memory(listeners)
        self.network, self.listeners = platform.network, listeners
        self.keys, self.acceptor = SeatKeys.draw(Random(seed)), Acceptor(platform, print)
        self.key = self.keys.signer.public
        self.links = RoomLinks(self.acceptor, self.keys, secret, self)
        self.changes, self.frames, self.pipes = [], [], []

    def linked(self, peer, up):
        self.changes.append(up)

    def received(self, peer, frame):
        self.frames.append(frame)

    def asked(self, peer, request, pipe):
        self.pipes.append(pipe)

    def wake(self):
        pass

    async def call(self, other):
        return await self.links.try_at(self.network, other.acceptor.address)


@pytest.fixture
async def two():
    both = Member(1, listeners := {}), Member(2, listeners)
    for each in both:
        await each.acceptor.listen(Address("127.0.0.1", 0))
    yield both
    for each in both:
        await each.links.pool.close()
        await each.acceptor.close()


async def test_two_who_dial_at_once_keep_the_same_link_and_never_miss_each_other(two):
    ada, ben = two
    await asyncio.gather(ada.call(ben), ben.call(ada))
    await asyncio.sleep(1.5)
    ada.links.send(ben.key, ["one"])
    ben.links.send(ada.key, ["two"])
    await until(lambda: ada.frames and ben.frames)
    assert all(ada.changes + ben.changes)


async def test_a_lost_link_is_made_again(two):
    ada, ben = two
    member = ben.keys.member("Ben", ben.keys.signer)
    ada.links.seek({member: Contact((ben.acceptor.address,))}, dialers_for(ada.network, None))
    await until(lambda: ben.changes)
    ben.links.drop(ada.key)
    await until(lambda: ada.changes == [True, False, True])


async def test_the_secret_alone_does_not_make_anyone_a_given_member(two):
    ada, ben = two
    eve = SeatKeys.draw(Random(3)).signer
    posing = RoomHandshake(SECRET, SimpleNamespace(public=ben.key, sign=eve.sign))
    with pytest.raises(BROKEN):
        _, link = await posing.call(await ben.network.connect(ada.acceptor.address))
        await asyncio.wait_for(link.receive(), 30)
    assert not ada.changes
    assert await Member(4, ada.listeners, b"another room's".ljust(32)).call(ada) is None


async def test_a_member_who_dials_their_own_address_gets_no_link(two):
    ada, _ = two
    assert await ada.call(ada) is None
    await asyncio.sleep(1)
    assert not ada.changes


async def test_a_member_can_open_only_so_many_pipes(two):
    ada, ben = two
    await ada.call(ben)
    *kept, refused = (ada.links.open_pipe(ben.key, ["log"]) for _ in range(MAX_PIPES + 1))
    with pytest.raises(EOFError):
        await asyncio.wait_for(refused.receive(), 30)
    ben.pipes[1].send(["second"])
    assert len(ben.pipes) == MAX_PIPES and await asyncio.wait_for(kept[1].receive(), 30) == [
        "second"
    ]
