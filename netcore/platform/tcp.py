"""Streams over TCP: connecting, and listening."""

import asyncio
import socket
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import starmap, zip_longest
from typing import Self

from netcore.address import Address, is_ip
from netcore.platform.interfaces import bind, resolve, send_at_once
from netcore.ports.network import Rank, Stream, UnknownHost
from netcore.tasks import Tasks, finishes_within, first_success

CONNECT_TIMEOUT = 5.0
HEAD_START = 0.25  # that each of a name's addresses has on the next, as in RFC 8305
MAX_TRIED = 8  # of a name's addresses
MAX_AT_ONCE = 500  # tries before a pause, as when descriptors have run out
LOOK_AGAIN = 0.05  # seconds: that pause, and the wait where the loop cannot watch a socket


class TcpStream:
    """A `Stream` over one TCP connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.rank = Rank.DIRECT
        self.source: str = (writer.get_extra_info("peername") or ["gone"])[0]
        send_at_once(writer.get_extra_info("socket"))

    @classmethod
    async def connect(cls, address: Address) -> Self:
        """Connect to whichever address of the host answers first. A refusal is raised first."""
        opened: list[Self] = []
        refusals: list[OSError] = []
        kept = None

        async def attempt(place: int, host: str) -> Self:
            if place:
                await finishes_within(place * HEAD_START, failed[place - 1].wait())
            try:
                opened.append(cls(*await asyncio.open_connection(host, address.port)))
            except OSError as error:
                if isinstance(error, ConnectionRefusedError):
                    refusals.append(error)
                failed[place].set()
                raise
            return opened[-1]

        try:
            async with asyncio.timeout(CONNECT_TIMEOUT):
                hosts = _families_in_turn(await look_up(address.host))[:MAX_TRIED]
                failed = [asyncio.Event() for _ in hosts]
                first: Self = await first_success(starmap(attempt, enumerate(hosts)), OSError)
            return (kept := first)
        except (ExceptionGroup, TimeoutError) as failure:
            error = failure.exceptions[0] if isinstance(failure, ExceptionGroup) else failure
            raise (refusals[0] if refusals else error) from None
        finally:
            for stream in opened:
                if stream is not kept:
                    stream.abort()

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
    """Return a name's addresses. asyncio's own look-up delays our exit while DNS is silent."""
    if is_ip(host) and "%" not in host:
        return [host]
    found: Future[list[str]] = Future()
    found.set_running_or_notify_cancel()

    def ask() -> None:
        try:
            found.set_result(resolve(host))
        except (OSError, UnicodeError) as error:  # the last for a name that it will not look up
            found.set_exception(UnknownHost(*error.args))
        except Exception as bug:
            found.set_exception(bug)

    threading.Thread(target=ask, name="look-up", daemon=True).start()
    return await asyncio.wrap_future(found)


def _families_in_turn(hosts: list[str]) -> list[str]:
    like_the_first = [host for host in hosts if (":" in host) == (":" in hosts[0])]
    others = [host for host in hosts if host not in like_the_first]
    return [host for pair in zip_longest(like_the_first, others) for host in pair if host]


async def listen(address: Address, take: Callable[[Stream], None], tasks: Tasks) -> Address:
    """Do as `Network.listen` says."""
    sock = await asyncio.to_thread(bind, address)
    bound = Address(*sock.getsockname()[:2])

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        take(TcpStream(reader, writer))

    if serving := tasks.spawn(accept_callers(sock, serve, tasks)):
        serving.add_done_callback(lambda _: sock.close())
    else:
        sock.close()
    return bound


async def accept_callers(
    sock: socket.socket,
    serve: Callable[[asyncio.StreamReader, asyncio.StreamWriter], Awaitable[None]],
    tasks: Tasks,
) -> None:
    """Serve each caller in a task. On Windows, asyncio's own server closes at a caller's reset."""

    async def adopt(accepted: socket.socket) -> None:
        with suppress(OSError):
            await serve(*await asyncio.open_connection(sock=accepted))

    sock.setblocking(False)
    while True:
        await _until_called(sock)
        for _ in range(MAX_AT_ONCE):
            try:
                tasks.spawn_contained(adopt(sock.accept()[0]))
            except BlockingIOError:
                break
            except OSError:  # that caller gave up, and each system has its own code for it
                continue
        else:
            await asyncio.sleep(LOOK_AGAIN)


async def _until_called(sock: socket.socket) -> None:
    loop, called = asyncio.get_running_loop(), asyncio.Event()
    try:
        loop.add_reader(sock, called.set)
    except NotImplementedError:  # Windows
        return await asyncio.sleep(LOOK_AGAIN)
    try:
        await called.wait()
    finally:
        loop.remove_reader(sock)
