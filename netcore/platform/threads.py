"""Work on threads. libsodium frees the GIL, so the cryptography can use several cores."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from netcore.platform.cores import use_all_cores

# Enough that a game, a log being verified and two handshakes do not wait for each other.
MAX_WORKER_THREADS = 4

T = TypeVar("T")

_workers = ThreadPoolExecutor(MAX_WORKER_THREADS, "worker")
_lone_worker = ThreadPoolExecutor(1, "lone worker")


class ThreadWorkers:
    """The `Workers` of a real machine."""

    def __init__(self) -> None:
        use_all_cores()

    async def run(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(_workers.submit(job))

    async def run_alone(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(_lone_worker.submit(job))
