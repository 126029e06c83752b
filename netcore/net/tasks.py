"""Background tasks with one owner."""

import asyncio
from collections.abc import Coroutine
from typing import Any


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, job: Coroutine[Any, Any, Any]) -> None:
        if self._closed:
            return job.close()
        task = asyncio.create_task(job)
        self._running.add(task)
        return task.add_done_callback(self._running.discard)

    async def close(self) -> None:
        self._closed = True
        for task in self._running:
            task.cancel()
        if self._running:
            await asyncio.wait(self._running)
