"""Links between the members of a room, and the pipes inside them."""

import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from netcore.address import Address
from netcore.link.acceptor import Acceptor
from netcore.link.dialers import Direct
from netcore.link.handshakes import RoomHandshake
from netcore.link.pipes import MAX_PIPES
from netcore.link.room_links import RoomLinks
from netcore.link.streams import BROKEN
from netcore.platform.tcp import TcpStream
from netcore.room.status import Contact
from netcore.table.charter import SeatKeys
from tests.support.waiting import until

SECRET = bytes(32)


class ListedMember:
    def __init__(self, seed, secret=SECRET):
        self.keys, self.acceptor = SeatKeys.draw(Random(seed)), Acceptor()
        self.key = self.keys.signer.public
        self.links = RoomLinks(self.acceptor, self.keys, secret, self)
        self.changes, self.frames, self.pipes = [], [], []

    def linked(self, peer, up):
        self.changes.append(up)

    def received(self, peer, frame):
        self.frames.append(frame)

    def asked(self, peer, request, pipe):
        self.pipes.append(pipe)

    def requalified(self):
        pass


@pytest.fixture
async def two():
    both = ListedMember(1), ListedMember(2)
    for each in both:
        await each.acceptor.listen(Address("127.0.0.1", 0))
    yield both
    for each in both:
        await each.links.close()
        await each.acceptor.close()


async def test_two_who_dial_at_once_keep_the_same_link_and_never_miss_each_other(two):
    ada, ben = two
    await asyncio.gather(
        ada.links.try_at(ben.acceptor.address), ben.links.try_at(ada.acceptor.address)
    )
    await asyncio.sleep(1.5)
    ada.links.send(ben.key, ["one"])
    ben.links.send(ada.key, ["two"])
    await until(lambda: ada.frames and ben.frames)
    assert all(ada.changes + ben.changes)


async def test_a_lost_link_is_made_again(two):
    ada, ben = two
    member = ben.keys.member("Ben", ben.keys.signer)
    ada.links.seek({member: Contact((ben.acceptor.address,))}, [Direct()])
    await until(lambda: ben.changes)
    ben.links.drop(ada.key)
    await until(lambda: ada.changes == [True, False, True])


async def test_the_secret_alone_does_not_make_anyone_a_given_member(two):
    ada, ben = two
    eve = SeatKeys.draw(Random(3)).signer
    posing = RoomHandshake(SECRET, SimpleNamespace(public=ben.key, sign=eve.sign))
    with pytest.raises(BROKEN):
        _, link = await posing.call(await TcpStream.connect(ada.acceptor.address))
        await asyncio.wait_for(link.receive(), 30)
    assert not ada.changes
    assert (
        await ListedMember(4, b"another room's".ljust(32)).links.try_at(ada.acceptor.address)
        is None
    )


async def test_a_member_can_open_only_so_many_pipes(two):
    ada, ben = two
    await ada.links.try_at(ben.acceptor.address)
    *kept, refused = (ada.links.open_pipe(ben.key, ["log"]) for _ in range(MAX_PIPES + 1))
    with pytest.raises(EOFError):
        await asyncio.wait_for(refused.receive(), 30)
    ben.pipes[1].send(["second"])
    assert len(ben.pipes) == MAX_PIPES and await asyncio.wait_for(kept[1].receive(), 30) == [
        "second"
    ]
