import pytest

from netcore.address import Address
from netcore.errors import Problem
from netcore.platform.discovery import Listing, look_around, read_listing

GOOD = {b"game": b"boo", b"host": b"[b]Ada", b"free": b"2", b"at": b"192.0.2.8"}
IPS = ["192.0.2.7", "192.0.2.8"]


def test_a_listing():
    assert read_listing(GOOD, IPS, 7373) == Listing("boo", "[b]Ada", 2, Address("192.0.2.8", 7373))
    assert read_listing({**GOOD, b"at": b"\x1b"}, IPS, 7373).address.host == "192.0.2.7"


@pytest.mark.parametrize(
    "change",
    [
        {b"host": b"\x1b[2J"},
        {b"host": b"\xff"},
        {b"host": None},
        {b"game": b"chess"},
        {b"free": b"-1"},
        {b"free": b"x"},
    ],
)
def test_a_bad_listing_is_left_out(change):
    assert read_listing(GOOD | change, IPS, 7373) is None


async def test_nothing_is_looked_up_from_loopback():
    with pytest.raises(Problem, match="nothing is looked up"):
        await look_around(Address("127.0.0.1", 0), 1)
