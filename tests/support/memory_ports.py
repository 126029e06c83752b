"""The store, the network and the workers of a machine that exists only in memory."""

import asyncio
import errno
import io
from collections import deque
from contextlib import closing, contextmanager
from itertools import cycle
from types import SimpleNamespace

from netcore.address import Address
from netcore.errors import Problem
from netcore.platform import threads
from netcore.ports.network import Rank, Scope
from netcore.ports.store import FileInfo

DELAY = 0.001  # seconds, one way
_FREE_PORTS = cycle(range(20_000, 60_000))


class InlineWorkers:
    async def run(self, job):
        await asyncio.sleep(0)
        return job()

    async def run_in_pieces(self, job):
        with closing(job):
            while True:
                await asyncio.sleep(0)
                try:
                    next(job)
                except StopIteration as end:
                    return end.value

    async def slow_hash(self, data, salt, **costs):
        return await self.run(lambda: threads.argon2(data, salt, **costs))


class MemoryFile:
    def __init__(self, store, content=b""):
        self.content, self.synced, self._store = bytearray(content), bytes(content), store

    def write_at(self, offset, data):
        self._store.check_space(data)
        self.content[offset : offset + len(data)] = data

    def truncate(self, size):
        del self.content[size:]

    def sync(self):
        self.synced = bytes(self.content)

    def close(self):
        pass


class MemoryStore:
    def __init__(self):
        self.files, self.variables, self.is_full = {}, {}, False
        self._locked = set()

    def after_a_power_cut(self):
        """A store with only what was synced, and no lock held."""
        left = MemoryStore()
        left.files = {name: MemoryFile(left, file.synced) for name, file in self.files.items()}
        return left

    def check_space(self, data):
        if self.is_full and data:
            raise OSError(errno.ENOSPC, "No space left on device")

    def prepare(self):
        with self.writing():
            self.check_space(b"x")

    @contextmanager
    def writing(self):
        try:
            yield
        except OSError as error:
            raise Problem(f"Cannot write to memory ({error.strerror}).") from error

    def locate(self, name):
        return f"memory:{name}"

    def variable(self, name):
        return self.variables.get(name, "")

    def names_in(self, folder):
        inside = (name.removeprefix(f"{folder}/") for name in self._under(folder))
        return list({name.partition("/")[0] for name in inside})

    def info(self, name):
        return FileInfo(len(self.files[name].content), 0.0) if name in self.files else None

    def open(self, name):
        return io.BytesIO(self._file(name).content)

    def edit(self, name):
        return self.files.setdefault(name, MemoryFile(self))

    def append(self, name, data):
        file = self.edit(name)
        file.write_at(len(file.content), data)

    def save(self, name, content, *, replace=True):
        with self.writing():
            self.check_space(content)
        if replace or name not in self.files:
            self.files[name] = MemoryFile(self, content)

    def move(self, name, new_name):
        self.files[new_name] = self._file(name)
        del self.files[name]

    def delete(self, name):
        for each in (name, *self._under(name)):
            self.files.pop(each, None)

    def lock(self, name):
        if name in self._locked:
            return None
        self._locked.add(name)
        return SimpleNamespace(release=lambda: self._locked.discard(name))

    def _under(self, folder):
        return [name for name in self.files if name.startswith(f"{folder}/")]

    def _file(self, name):
        if name not in self.files:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        return self.files[name]


class MemoryStream:
    """One end of a connection. What is written arrives in order, after `DELAY`."""

    source, backlog, direct = "memory", 0, True

    def __init__(self, rank):
        self.rank, self.closed = rank, False
        self._inbox, self._on_the_way, self._at_end = asyncio.StreamReader(), deque(), False

    @classmethod
    def pair(cls, rank=Rank.DIRECT):
        one, other = cls(rank), cls(rank)
        one._other, other._other = other, one
        return one, other

    async def read(self, size):
        return await self._inbox.readexactly(size)

    def write(self, data):
        if not self.closed:
            self._other._on_the_way.append(data)
            asyncio.get_running_loop().call_later(DELAY, self._other._arrive)

    def end(self):
        self.write(None)

    def abort(self):
        self.end()
        self.closed = self._at_end = True
        self._inbox.feed_eof()

    close = abort

    def _arrive(self):
        if (data := self._on_the_way.popleft()) is None:
            self._at_end = True
            self._inbox.feed_eof()
        elif not self._at_end:
            self._inbox.feed_data(data)


class MemoryNetwork:
    """One machine's part in a network where a port alone finds a listener. It has no internet."""

    def __init__(self, listeners):
        """All the machines of a network share `listeners`."""
        self._listeners, self._streams, self._is_plugged_in = listeners, [], True

    def unplug(self):
        """For good, and with no word of goodbye."""
        self._is_plugged_in = False
        for stream in self._streams:
            stream.abort()
        for port in [port for port, (owner, _) in self._listeners.items() if owner is self]:
            del self._listeners[port]

    async def listen(self, address, take, tasks):
        port = address.port or next(_FREE_PORTS)
        if port in self._listeners:
            raise Problem(f"Port {port} is in use; choose another, or port 0 for any free one.")
        listener = self._listeners[port] = (self, take)

        def stop(_):
            if self._listeners.get(port) is listener:
                del self._listeners[port]

        tasks.spawn(asyncio.Event().wait()).add_done_callback(stop)
        return Address(address.host, port)

    async def connect(self, address):
        await asyncio.sleep(2 * DELAY)
        if not (self._is_plugged_in and address.port in self._listeners):
            raise ConnectionRefusedError
        (owner, take), (ours, theirs) = self._listeners[address.port], MemoryStream.pair()
        self._streams.append(ours)
        owner._streams.append(theirs)
        take(theirs)
        return ours

    def reachable_at(self, bound):
        if bound.is_wildcard:
            return {Address("192.0.2.1", bound.port): Scope.THIS_NETWORK}
        return {bound: Scope.THIS_MACHINE if bound.is_loopback else Scope.THIS_NETWORK}

    def with_advice(self, failure):
        return failure

    async def announce_table(self, bound, facts):
        await asyncio.Event().wait()

    announce_room = announce_table

    async def browse_room(self, bound, tag):
        yield ()
        await asyncio.Event().wait()

    async def load_online(self):
        raise Problem("Online play needs iroh, which this machine lacks.")
