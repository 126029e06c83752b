"""Length-prefixed frames over a stream."""

from netcore.codec import Value, decode, encode
from netcore.errors import Malformed
from netcore.phrases import phrase
from netcore.ports.network import Stream

MAX_PLAIN_FRAME = 512  # before a stranger has shown any key
MAX_BACKLOG = 1 << 20  # unsent bytes, after which a peer that never reads is dropped

# Every way in which a stream can end. TimeoutError is an OSError, and a short read an EOFError.
BROKEN = (OSError, EOFError, Malformed)


async def read_frame(stream: Stream, limit: int) -> bytes:
    length = int.from_bytes(await stream.read(2), "big")
    if length > limit:
        raise Malformed(phrase("a frame is too long"))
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
