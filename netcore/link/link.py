"""Noise encryption over any stream."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from cryptography.exceptions import InvalidTag
from noise import exceptions as noise_errors
from noise.connection import NoiseConnection

from netcore.codec import Value, blob, decode, encode
from netcore.errors import Malformed
from netcore.link.quality import Gauge, Quality
from netcore.link.streams import BROKEN, read_frame, write_frame
from netcore.phrases import phrase
from netcore.ports.network import Rank, Stream
from netcore.rate import Bucket, Rate
from netcore.tasks import finishes_within, loop_time

MAX_CONTENT = 65_519  # Noise's limit
FRAME_RATE = Rate(per_second=400, burst=800)  # a faster peer is read more slowly
BYTE_RATE = Rate(per_second=1 << 20, burst=1 << 21)
PING_EVERY = 2.0
DEAD_AFTER = 8.0  # without a whole frame
GOODBYE_TIMEOUT = 1.0  # besides the link's delay, of which MAX_GOODBYE_DELAY counts
MAX_GOODBYE_DELAY = 2.0
PING_SIZE = 8

_PROTOCOL = b"Noise_NNpsk0_25519_ChaChaPoly_SHA256"
_TAG_SIZE = 16
_NOISE_ERRORS = (
    InvalidTag,
    ValueError,
    noise_errors.NoiseInvalidMessage,
    noise_errors.NoiseValueError,
)


class Handshake:
    """One side of Noise's two opening messages, which only a holder of `key` can make."""

    def __init__(self, key: bytes, prologue: bytes, *, initiator: bool) -> None:
        self.noise = NoiseConnection.from_name(_PROTOCOL)
        self.noise.set_psks(key)
        self.noise.set_prologue(prologue)
        (self.noise.set_as_initiator if initiator else self.noise.set_as_responder)()
        self.noise.start_handshake()

    def write(self) -> bytes:
        try:
            return bytes(self.noise.write_message())
        except _NOISE_ERRORS as error:  # the other side's key has small order
            raise Malformed(phrase("the handshake failed")) from error

    def read(self, message: bytes) -> None:
        try:
            self.noise.read_message(message)
        except _NOISE_ERRORS as error:
            raise Malformed(phrase("the handshake failed")) from error


class Channel(Protocol):
    """Frames to and from one peer: a link, or a pipe inside one."""

    rank: Rank
    binding: bytes  # the same at both ends, and different for each link
    on_quality: Callable[[], None]

    @property
    def quality(self) -> Quality: ...

    def slow_down(self, frames: Rate) -> None: ...

    def send(self, value: Value) -> None: ...

    async def receive(self) -> Value: ...

    async def finish(self) -> None: ...

    def abort(self) -> None: ...


class Link:
    """An encrypted connection that keeps itself alive, times itself and notices when it is dead."""

    def __init__(self, stream: Stream, handshake: Handshake) -> None:
        self.binding = bytes(handshake.noise.get_handshake_hash())
        self.rank = stream.rank
        self.on_quality: Callable[[], None] = lambda: None  # told of each change
        self._stream = stream
        self._noise = handshake.noise
        self._frames, self._bytes = Bucket(FRAME_RATE), Bucket(BYTE_RATE)
        self._sending = True
        self._ended = asyncio.Event()
        self._gauge = Gauge(stream.direct)
        self._asked: tuple[bytes, float] | None = None  # the ping that awaits its pong, and when
        self._pings: asyncio.Handle = asyncio.get_running_loop().call_soon(self._ping)

    @property
    def quality(self) -> Quality:
        return self._gauge.quality

    def slow_down(self, frames: Rate) -> None:
        self._frames = Bucket(frames)

    def send(self, value: Value) -> None:
        """Send without blocking or failing: a broken link shows itself to the receiver."""
        self._write(encode(value))

    async def receive(self) -> Value:
        """Return the next frame, or drop the link and raise one of BROKEN."""
        try:
            while True:
                match decode(content) if (content := await self._read()) else None:
                    case None:
                        pass  # it only shows that the link is alive
                    case ["ping", token]:
                        self.send(["pong", blob(token, PING_SIZE)])
                    case ["pong", token]:
                        self._time(token)
                    case value:
                        return value
        except BROKEN:
            self.abort()
            raise

    async def finish(self) -> None:
        """Close after what was sent has arrived. Another task must be in `receive`."""
        self._sending = False
        try:
            with suppress(OSError):
                self._stream.end()
                await finishes_within(self._goodbye_time(), self._ended.wait())
        finally:
            self.abort()

    async def say_goodbye(self, value: Value) -> None:
        """Send a last word on a link that no other task is reading."""
        self.send(value)
        try:
            with suppress(*BROKEN):
                async with asyncio.timeout(self._goodbye_time()):
                    while True:  # closing with unread input would reset the connection
                        await self.receive()
        finally:
            self.abort()

    def abort(self) -> None:
        self._sending = False
        self._pings.cancel()
        self._stream.abort()
        self._ended.set()

    async def _read(self) -> bytes:
        async with asyncio.timeout(DEAD_AFTER):
            frame = await read_frame(self._stream, MAX_CONTENT + _TAG_SIZE)
        now = loop_time()
        await asyncio.sleep(max(self._frames.delay(now, 1), self._bytes.delay(now, len(frame))))
        try:
            return bytes(self._noise.decrypt(frame))
        except _NOISE_ERRORS as error:
            raise Malformed(phrase("a frame was altered")) from error

    def _write(self, content: bytes) -> None:
        assert len(content) <= MAX_CONTENT
        if self._sending:
            write_frame(self._stream, self._noise.encrypt(content))

    def _ping(self) -> None:
        if self._stream.closed:
            return
        if self._asked:
            self._write(b"")
        else:
            self._asked = (secrets.token_bytes(PING_SIZE), loop_time())
            self.send(["ping", self._asked[0]])
        self._pings = asyncio.get_running_loop().call_later(PING_EVERY, self._ping)

    def _time(self, token: Value) -> None:
        if self._asked and token == self._asked[0]:
            seconds, self._asked = loop_time() - self._asked[1], None
            if self._gauge.record(self._stream.direct, seconds):
                self.on_quality()

    def _goodbye_time(self) -> float:
        return GOODBYE_TIMEOUT + min((self.quality.delay or 0) / 1_000, MAX_GOODBYE_DELAY)
