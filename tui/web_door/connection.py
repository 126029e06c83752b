"""One connection to the web door: an HTTP request, and then perhaps a WebSocket.

The `websockets` library speaks both protocols, but its own server is not used: that runs on
asyncio's, which on Windows stops listening when a caller resets, and it has no limit on bytes.
"""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import suppress
from http import HTTPStatus

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import State
from websockets.server import ServerProtocol

from netcore.platform.interfaces import send_at_once
from netcore.rate import Bucket, Rate
from netcore.tasks import finishes_within, loop_time

REQUEST_TIME = 10.0  # seconds from connecting to the end of the request
MAX_REQUEST = 1 << 14  # bytes
MAX_MESSAGE = 1 << 12  # bytes
INCOMING = Rate(per_second=1 << 14, burst=1 << 16)  # bytes, in frames of any kind
SEND_BUFFER = 1 << 16  # bytes that the system may hold for a WebSocket
CLOSING_TIME = 10.0  # seconds for the last bytes to be taken
MAX_DISCARDED = 1 << 21  # bytes that are read meanwhile, since a reset could overtake a refusal
_CHUNK = 1 << 12

_NO_LOG = logging.Logger(__name__, logging.CRITICAL + 1)  # it would land on the host's board


class WebConnection:
    """A caller's socket. Its methods raise OSError if the socket breaks."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.address: str = (writer.get_extra_info("peername") or [""])[0].removeprefix("::ffff:")
        self._reader, self._writer = reader, writer
        self._protocol = ServerProtocol(max_size=MAX_MESSAGE, logger=_NO_LOG)  # no compression
        self._pings: dict[bytes, asyncio.Event] = {}
        send_at_once(writer.get_extra_info("socket"))

    async def request(self) -> Request | HTTPStatus:
        """Read the request, or else return what is wrong with it."""
        try:
            async with asyncio.timeout(REQUEST_TIME):
                if (head := await self._reader.readexactly(4)) != b"GET ":
                    return HTTPStatus.METHOD_NOT_ALLOWED
                head += await self._reader.readuntil(b"\r\n\r\n")
        except TimeoutError:
            return HTTPStatus.REQUEST_TIMEOUT
        except asyncio.LimitOverrunError:
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        except EOFError:
            return HTTPStatus.BAD_REQUEST
        if len(head) > MAX_REQUEST:
            return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
        self._protocol.receive_data(head)
        requests = (e for e in self._protocol.events_received() if isinstance(e, Request))
        return next(requests, HTTPStatus.BAD_REQUEST)

    def respond(self, response: Response) -> None:
        self._writer.write(response.serialize())

    def upgrade(self, request: Request) -> bool:
        """Answer a request for a WebSocket, and return whether it is now open."""
        self._protocol.send_response(self._protocol.accept(request))
        self._flush()
        if is_open := self._protocol.state is State.OPEN:
            self._writer.transport.set_write_buffer_limits(0)
            raw = self._writer.get_extra_info("socket")
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
        return is_open

    async def messages(self) -> AsyncIterator[bytes]:
        """Yield each text message, until the WebSocket closes or breaks a limit."""
        budget, message = Bucket(INCOMING), b""
        while self._protocol.state is State.OPEN and (data := await self._reader.read(_CHUNK)):
            if budget.delay(loop_time(), len(data)):
                self._fail(CloseCode.POLICY_VIOLATION, "too fast")  # not translated
                return
            self._protocol.receive_data(data)
            self._flush()
            for frame in self._protocol.events_received():
                assert isinstance(frame, Frame)
                if frame.opcode is Opcode.BINARY:
                    self._fail(CloseCode.UNSUPPORTED_DATA, "text only")  # not translated
                    return
                if frame.opcode is Opcode.PONG and (answered := self._pings.get(bytes(frame.data))):
                    answered.set()
                elif frame.opcode in (Opcode.TEXT, Opcode.CONT):
                    message += frame.data
                    if frame.fin:
                        yield message
                        message = b""
            await asyncio.sleep(0)  # reading what is buffered lets nothing else run

    async def send(self, text: str) -> None:
        """Send a message, and wait until the system has taken it."""
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(text.encode())
            self._flush()
            await self._writer.drain()

    async def answers_ping(self, within: float) -> bool:
        """Return whether the other end is alive. Only `messages` notices its answer."""
        if self._protocol.state is not State.OPEN:
            return False
        answered = self._pings[ping := secrets.token_bytes(8)] = asyncio.Event()
        try:
            self._protocol.send_ping(ping)
            self._flush()
            return await finishes_within(within, answered.wait())
        finally:
            del self._pings[ping]

    async def close(self) -> None:
        """Close in good order, if the other end takes what is left in time."""
        self._fail(CloseCode.NORMAL_CLOSURE, "")
        with suppress(OSError):  # which a timeout is too
            self._writer.write_eof()
            async with asyncio.timeout(CLOSING_TIME):
                left = MAX_DISCARDED
                while left > 0 and (data := await self._reader.read(left)):
                    left -= len(data)
                self._writer.close()
                await self._writer.wait_closed()

    def abort(self) -> None:
        self._writer.transport.abort()

    def _fail(self, code: CloseCode, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.fail(code, reason)
            self._flush()

    def _flush(self) -> None:
        if (data := b"".join(self._protocol.data_to_send())) and not self._writer.is_closing():
            self._writer.write(data)
