"""Tasks that never outlive their owner."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, TypeVar

CANCEL_AGAIN = 5.0  # seconds; a library can swallow a cancellation

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T] | None:
        """None once closed."""
        if self._closed:
            job.close()
            return None
        task = asyncio.create_task(job)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def close(self) -> None:
        self._closed = True
        while running := [task for task in self._running if not task.done()]:
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=CANCEL_AGAIN)


async def first_success(jobs: Iterable[Coroutine[Any, Any, T]]) -> T:
    """Runs them all at once, and stops the rest. If all fail, raises an ExceptionGroup."""
    running = [asyncio.create_task(job) for job in jobs]
    errors = []
    try:
        for next_done in asyncio.as_completed(running):
            try:
                return await next_done
            except Exception as error:
                errors.append(error)
        raise ExceptionGroup("every way failed", errors)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def until_one_ends(*jobs: Coroutine[Any, Any, None]) -> None:
    """Runs them all at once. The first to end stops the rest, and what it raised is raised."""
    running = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
