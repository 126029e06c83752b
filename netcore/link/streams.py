"""What a way of connecting has to provide, and the length-prefixed frames that go over it."""

from enum import IntEnum
from typing import Protocol

from netcore.codec import Value, decode, encode
from netcore.errors import Malformed

MAX_PLAIN_FRAME = 512  # before a stranger has shown any key
MAX_BACKLOG = 1 << 20  # unsent bytes, after which a peer that never reads is dropped

# Every way in which a stream can end. TimeoutError is an OSError, and a short read an EOFError.
BROKEN = (OSError, EOFError, Malformed)


class Rank(IntEnum):
    """Of two streams to one peer, the higher is used and the lower dropped."""

    RELAYED = 1
    ONLINE = 2  # relayed at first, and direct as soon as the routers allow
    DIRECT = 3


class Stream(Protocol):
    """Bytes in order, both ways, with no encryption or trust of their own."""

    rank: Rank
    source: str  # strangers from one source share its limits

    @property
    def direct(self) -> bool:
        """Whether no relay carries it just now."""

    @property
    def backlog(self) -> int:
        """Bytes that were written and have not left yet."""

    @property
    def closed(self) -> bool: ...

    async def read(self, size: int) -> bytes:
        """Exactly so many bytes. Raises one of BROKEN."""

    def write(self, data: bytes) -> None:
        """Never blocks and never fails: a broken stream shows itself to its reader."""

    def end(self) -> None:
        """Tell the other side that nothing more will be written. Raises OSError."""

    def close(self) -> None:
        """Once the backlog has left."""

    def abort(self) -> None:
        """Close at once."""


async def read_frame(stream: Stream, limit: int) -> bytes:
    length = int.from_bytes(await stream.read(2), "big")
    if length > limit:
        raise Malformed("a frame is too long")
    return await stream.read(length)


def write_frame(stream: Stream, data: bytes) -> None:
    if stream.backlog > MAX_BACKLOG:
        stream.abort()
    if not stream.closed:
        stream.write(len(data).to_bytes(2, "big") + data)


async def receive_plain(stream: Stream) -> Value:
    return decode(await read_frame(stream, MAX_PLAIN_FRAME))


def send_plain(stream: Stream, value: Value) -> None:
    write_frame(stream, encode(value))
