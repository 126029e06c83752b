"""Network tools for a namespace: python -m tests.support.wires TOOL ARGUMENT..."""

import asyncio
import fcntl
import os
import socket
import struct
import sys
from collections import deque
from pathlib import Path

TUNSETIFF, TAP_WITHOUT_HEADER = 0x400454CA, 0x1002
EVERY_PROTOCOL = socket.htons(3)


def ready():
    print("ready", flush=True)


def slow_cable(seconds):
    """Joins two new interfaces, `wan` and `far`. Not every kernel has netem."""
    loop = asyncio.new_event_loop()
    ends = [os.open("/dev/net/tun", os.O_RDWR) for _ in range(2)]

    def carry(source, sink, on_the_way):
        on_the_way.append(os.read(source, 1 << 16))
        loop.call_later(float(seconds), lambda: os.write(sink, on_the_way.popleft()))

    for end, other, name in zip(ends, reversed(ends), (b"wan", b"far"), strict=True):
        fcntl.ioctl(end, TUNSETIFF, struct.pack("16sH", name, TAP_WITHOUT_HEADER))
        loop.add_reader(end, carry, end, other, deque())
    loop.set_exception_handler(lambda *_: None)  # an end that is not up yet
    ready()
    loop.run_forever()


def capture(device, path):
    """Writes each frame in hex, on a line of its own."""
    with socket.socket(socket.AF_PACKET, socket.SOCK_RAW, EVERY_PROTOCOL) as tap:
        tap.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 24)
        tap.bind((device, 0))
        with Path(path).open("w", buffering=1) as file:
            ready()
            while True:
                print(tap.recv(1 << 17).hex(), file=file)


def mute(host, port):
    """Takes connections, and says nothing."""
    with socket.create_server((host, int(port))) as server:
        ready()
        held = []
        while True:
            held.append(server.accept())


if __name__ == "__main__":
    {"slow-cable": slow_cable, "capture": capture, "mute": mute}[sys.argv[1]](*sys.argv[2:])
