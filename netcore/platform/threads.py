"""Work on threads. libsodium frees the GIL, so the cryptography can use several cores."""

import asyncio
import threading
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing
from typing import TypeVar

from nacl.pwhash import argon2id

from netcore.platform.cores import use_all_cores
from netcore.ports.workers import SLOW_HASH_SIZE

# Enough that a game, a log being verified, a review and two handshakes do not wait for each other.
MAX_WORKER_THREADS = 6

T = TypeVar("T")

_workers = ThreadPoolExecutor(MAX_WORKER_THREADS, "worker")
_lone_worker = ThreadPoolExecutor(1, "lone worker")


class ThreadWorkers:
    """The `Workers` of a real machine."""

    def __init__(self) -> None:
        use_all_cores()

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(_workers, job)

    async def run_in_pieces(self, job: Generator[object, None, T]) -> T:
        unwanted = threading.Event()

        def work() -> T:
            with closing(job):
                while not unwanted.is_set():
                    try:
                        next(job)
                    except StopIteration as end:
                        result: T = end.value
                        return result
            raise CancelledError

        try:
            return await self.run(work)
        finally:
            unwanted.set()

    async def slow_hash(self, data: bytes, salt: bytes, *, passes: int, memory: int) -> bytes:
        hashing = _lone_worker.submit(argon2, data, salt, passes=passes, memory=memory)
        return await asyncio.wrap_future(hashing)


def argon2(data: bytes, salt: bytes, *, passes: int, memory: int) -> bytes:
    return argon2id.kdf(SLOW_HASH_SIZE, data, salt, opslimit=passes, memlimit=memory)
