"""One strict encoding for all that is signed, hashed, sent or stored.

A value is an int, bytes, a str or a list of values, and has exactly one encoding. The readers
below take a decoded value apart, and raise Malformed unless it has the form asked for.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TypeAlias, TypeVar

import msgpack

from netcore.errors import Malformed
from netcore.phrases import phrase

Value: TypeAlias = int | bytes | str | Sequence["Value"]

MAX_BYTES = 65_000  # of one bytes value; with its wrapping it still fits a frame
MAX_TEXT = 1_024
MAX_ITEMS = 512
MAX_DEPTH = 8
MAX_NUMBER = 2**53  # so that a verifier in any language can hold every number

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)


def encode(value: Value) -> bytes:
    """Return the one encoding of a value."""
    packed: bytes = msgpack.packb(value)
    return packed


def decode(data: bytes) -> Value:
    """Decode bytes from outside. Raises Malformed unless they are exactly what `encode` gives."""
    try:
        value: Value = msgpack.unpackb(
            data,
            max_bin_len=MAX_BYTES,
            max_str_len=MAX_TEXT,
            max_array_len=MAX_ITEMS,
            max_map_len=0,
            max_ext_len=0,
        )
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        raise Malformed(phrase("it cannot be decoded")) from error
    _check_types(value, MAX_DEPTH)
    if encode(value) != data:
        raise Malformed(phrase("it is not in its shortest encoding"))
    return value


def _check_types(value: object, depth: int) -> None:
    if type(value) is list:
        if not depth:
            raise Malformed(phrase("it is nested too deeply"))
        for item in value:
            _check_types(item, depth - 1)
    elif type(value) not in (int, bytes, str):  # exact types: True is not 1
        raise Malformed(phrase("it holds a type that is not allowed"))


def number(value: Value, below: int = MAX_NUMBER) -> int:
    """Read a whole number from 0 up to, but not including, `below`."""
    if type(value) is not int or not 0 <= value < below:
        raise Malformed(phrase("a number is missing or out of range"))
    return value


def flag(value: Value) -> bool:
    return bool(number(value, 2))


def blob(value: Value, size: int | None = None) -> bytes:
    """Read a bytes value, which must have exactly `size` bytes if that is given."""
    if type(value) is not bytes or size not in (None, len(value)):
        raise Malformed(phrase("some bytes are missing or of the wrong length"))
    return value


def string(value: Value) -> str:
    if type(value) is not str:
        raise Malformed(phrase("some text is missing"))
    return value


def fields(value: Value, count: int) -> list[Value]:
    """Read a list of exactly `count` values, which the caller has yet to check."""
    if type(value) is not list or len(value) != count:
        raise Malformed(phrase("a list is missing or of the wrong length"))
    return value


def exactly(count: int, read: Callable[[Value], T], value: Value) -> tuple[T, ...]:
    """Read a list of exactly `count` values, each with `read`."""
    return tuple(map(read, fields(value, count)))


def at_most(count: int, read: Callable[[Value], T], value: Value) -> tuple[T, ...]:
    """Read a list of up to `count` values, each with `read`."""
    if type(value) is not list or len(value) > count:
        raise Malformed(phrase("a list is missing or too long"))
    return tuple(map(read, value))


def optional(read: Callable[[Value], T], value: Value) -> T | None:
    """Read a list of one value with `read`. An empty list gives None."""
    return next(iter(at_most(1, read, value)), None)


def one_of(kind: type[E], value: Value) -> E:
    """Read a member of an enum from its text."""
    if string(value) not in tuple(kind):
        raise Malformed(phrase("a word is of no known kind"))
    return kind(string(value))
