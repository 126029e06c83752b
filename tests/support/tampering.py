"""Ways to change one part of a nested value."""

from netcore.codec import decode, encode
from netcore.crypto.group import ORDER, G, add, read_point, scalar_bytes
from netcore.errors import Malformed

SMALL_ORDER = bytes.fromhex("ec" + "ff" * 30 + "7f")  # the point of order 2


def plain(value):
    """As it would arrive: lists all the way down."""
    return decode(encode(value))


def leaves(value, path=()):
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from leaves(item, (*path, index))
    else:
        yield path, value


def replaced(value, path, new):
    if not path:
        return new
    head, *rest = path
    return [replaced(item, rest, new) if i == head else item for i, item in enumerate(value)]


def neighbours(leaf):
    """Well-formed values that are close to a point or a scalar, and the same one in disguise."""
    number = int.from_bytes(leaf, "little")
    if number < ORDER:
        yield scalar_bytes((number + 1) % ORDER)
        yield scalar_bytes(number + ORDER)
    try:
        point = read_point(leaf)
    except Malformed:
        return
    yield add(point, G)
    yield add(point, SMALL_ORDER)
