"""Streams over TCP."""

import asyncio
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Self

from netcore.address import Address, is_ip
from netcore.net.interfaces import bind
from netcore.net.streams import Rank, Stream

CONNECT_TIMEOUT = 5.0


class TcpStream:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.rank = Rank.DIRECT
        self.source: str = (writer.get_extra_info("peername") or ["gone"])[0]

    @classmethod
    async def connect(cls, address: Address) -> Self:
        async with asyncio.timeout(CONNECT_TIMEOUT):
            *others, last = await look_up(address.host)
            for host in others:
                with suppress(OSError):
                    return cls(*await asyncio.open_connection(host, address.port))
            return cls(*await asyncio.open_connection(last, address.port))

    @property
    def direct(self) -> bool:
        return self.rank is Rank.DIRECT

    @property
    def backlog(self) -> int:
        return self._writer.transport.get_write_buffer_size()

    @property
    def closed(self) -> bool:
        return self._writer.is_closing()

    async def read(self, size: int) -> bytes:
        return await self._reader.readexactly(size)

    def write(self, data: bytes) -> None:
        self._writer.write(data)

    def end(self) -> None:
        self._writer.write_eof()

    def close(self) -> None:
        self._writer.close()

    def abort(self) -> None:
        self._writer.transport.abort()


async def look_up(host: str) -> list[str]:
    """A name's addresses. asyncio's own look-up would hold up our exit while DNS is silent."""
    if is_ip(host) and "%" not in host:
        return [host]
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()

    def ask() -> None:
        try:
            answers = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            found.set_result([host if is_ip(host) else str(each[4][0]) for each in answers])
        except (OSError, UnicodeError) as error:  # the last for a name that it will not look up
            found.set_exception(socket.gaierror(*error.args))

    threading.Thread(target=ask, name="look-up", daemon=True).start()
    return await asyncio.wrap_future(found)


async def listen(
    address: Address, take: Callable[[Stream], None]
) -> tuple[asyncio.Server, Address]:
    """Gives the server, and the address that it really has. Raises Problem."""
    sock = await asyncio.to_thread(bind, address)
    server = await asyncio.start_server(lambda *ends: take(TcpStream(*ends)), sock=sock)
    return server, Address(*sock.getsockname()[:2])
