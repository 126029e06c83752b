import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netcore import codec
from netcore.errors import Malformed

values = st.recursive(
    st.integers(-(2**63), 2**64 - 1) | st.binary(max_size=300) | st.text(max_size=40),
    lambda inner: st.lists(inner, max_size=20),
    max_leaves=7,
)


@given(values)
def test_a_value_comes_back_as_it_went(value):
    assert codec.decode(codec.encode(value)) == value


@given(values, st.data())
def test_whatever_is_accepted_has_exactly_that_encoding(value, data):
    damaged = bytearray(codec.encode(value))
    at = data.draw(st.integers(0, len(damaged)))
    damaged[at : at + data.draw(st.integers(0, 2))] = data.draw(st.binary(max_size=3))
    try:
        decoded = codec.decode(bytes(damaged))
    except Malformed:
        return
    assert codec.encode(decoded) == damaged


@pytest.mark.parametrize(
    "data",
    [
        *map(msgpack.packb, [True, [1, False], None, 1.0, {}, {"a": 1}, msgpack.ExtType(1, b"")]),
        msgpack.packb(msgpack.Timestamp(1)),
        b"",
        b"\xcc\x01",  # 1, the long way
        b"\x01\x01",
        b"\xa1\xff",
        b"\xdd\xff\xff\xff\xff",
        b"\xc6\xff\xff\xff\xff",
        b"\x91" * (codec.MAX_DEPTH + 1) + b"\x01",
        b"\x91" * 60_000,
        msgpack.packb([0] * (codec.MAX_ITEMS + 1)),
        msgpack.packb("x" * (codec.MAX_TEXT + 1)),
        msgpack.packb(bytes(codec.MAX_BYTES + 1)),
    ],
    ids=lambda data: data[:6].hex(),
)
def test_anything_else_is_refused(data):
    with pytest.raises(Malformed):
        codec.decode(data)
