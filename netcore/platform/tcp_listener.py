"""Taking TCP connections. asyncio's own server, on Windows, closes for good if one is reset."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress

from netcore.address import Address
from netcore.platform.interfaces import bind
from netcore.platform.tcp import TcpStream
from netcore.ports.network import Stream
from netcore.tasks import Tasks

MAX_AT_ONCE = 500  # tries before a pause, as when descriptors have run out
LOOK_AGAIN = 0.05  # seconds: that pause, and the wait where the loop cannot watch a socket


async def listen(address: Address, take: Callable[[Stream], None], tasks: Tasks) -> Address:
    """Do as `Network.listen` says."""
    sock = await asyncio.to_thread(bind, address)
    sock.setblocking(False)
    bound = Address(*sock.getsockname()[:2])

    async def adopt(accepted: socket.socket) -> None:
        with suppress(OSError):
            take(TcpStream(*await asyncio.open_connection(sock=accepted)))

    async def serve() -> None:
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

    if serving := tasks.spawn(serve()):
        serving.add_done_callback(lambda _: sock.close())
    else:
        sock.close()
    return bound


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
