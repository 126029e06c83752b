"""Calls libsodium's C functions, which have a memory of their own."""

from functools import cache, lru_cache
from typing import Any

from browser import sodium

# For one call's arguments and result. Nothing else is allocated, so the memory never moves.
MAX_CALL_BYTES = 1 << 20

_START: int = getattr(sodium, "_malloc")(MAX_CALL_BYTES)  # noqa: B009 (C names begin so)
NULL = 0


def call(name: str, result_size: int, *arguments: bytes | int) -> bytes | None:
    """Call a function whose first argument is where its result goes. Return None if it fails."""
    if status(name, bytes(result_size), *arguments):
        return None
    result: bytes = _first_bytes(result_size).to_bytes()
    return result


def status(name: str, *arguments: bytes | int) -> int:
    """Return what a function returns. It is given a pointer in place of any bytes."""
    data, numbers = b"", []
    for argument in arguments:
        if isinstance(argument, int):
            numbers.append(argument)
        else:
            numbers.append(_START + len(data))
            data += argument
    if len(data) > MAX_CALL_BYTES:
        raise OverflowError("too many bytes for one call of libsodium")
    _first_bytes(len(data)).assign(data)
    returned: int = _function(name)(*numbers)
    return returned


def with_length(data: bytes) -> tuple[bytes, int, int]:
    """Return the arguments for bytes of any length, which is passed as two 32-bit halves."""
    return data, len(data), 0


def sized(size: int, data: bytes) -> bytes:
    """Return the data, or raise ValueError unless it has the size that C will take it to have."""
    if len(data) != size:
        raise ValueError(f"{size} bytes are needed, not {len(data)}")
    return bytes(data)


@cache
def _function(name: str) -> Any:
    return getattr(sodium, f"_{name}")


@lru_cache(maxsize=64)
def _first_bytes(count: int) -> Any:
    return sodium.HEAPU8.subarray(_START, _START + count)
