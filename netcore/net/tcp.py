"""Streams over TCP."""

import asyncio
import socket
from collections.abc import Callable
from typing import Self

from netcore.address import Address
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
        try:
            async with asyncio.timeout(CONNECT_TIMEOUT):
                return cls(*await asyncio.open_connection(address.host, address.port))
        except UnicodeError as error:  # a name that the resolver will not even look up
            raise socket.gaierror from error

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


async def listen(
    address: Address, take: Callable[[Stream], None]
) -> tuple[asyncio.Server, Address]:
    """Gives the server, and the address that it really has. Raises Problem."""
    sock = await asyncio.to_thread(bind, address)
    server = await asyncio.start_server(lambda *ends: take(TcpStream(*ends)), sock=sock)
    return server, Address(*sock.getsockname()[:2])
