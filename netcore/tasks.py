"""Tasks that never outlive their owner, and never fail unseen.

A bug in a task stops the job that `stopping_on_bugs` runs, and is raised there. The exception is
work for one connection: its other end may be dishonest, and would gain by stopping us. There a bug
is `contained`: it ends only that work, and goes to the event loop's exception handler.
"""

import asyncio
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

CANCEL_AGAIN = 5.0  # seconds; a library can swallow a cancellation

T = TypeVar("T")
OnBug = Callable[[BaseException], None]


def report(bug: BaseException) -> None:
    """For a bug that the program outlives."""
    asyncio.get_running_loop().call_exception_handler({"message": "a bug", "exception": bug})


_on_bug: ContextVar[OnBug] = ContextVar("on_bug", default=report)


@contextmanager
def contained() -> Iterator[None]:
    try:
        yield
    except Exception as bug:
        report(bug)


async def stopping_on_bugs(job: Coroutine[Any, Any, None]) -> None:
    """Runs the job, and raises the first bug in any `Tasks` that is made under it."""
    bugs: list[BaseException] = []
    failed = asyncio.Event()

    def on_bug(bug: BaseException) -> None:
        bugs.append(bug)
        failed.set()

    token = _on_bug.set(on_bug)
    try:
        await until_one_ends(job, failed.wait())
    finally:
        _on_bug.reset(token)
        if bugs:
            raise bugs[0]


class Tasks:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._context, self._on_bug = copy_context(), _on_bug.get()
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T] | None:
        """None once closed."""
        return self._spawn(job, self._on_bug)

    def spawn_contained(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T] | None:
        """For one connection."""
        return self._spawn(job, report)

    def call_from_thread(self, call: Callable[[], None]) -> None:
        """It runs on the event loop, and a bug in it counts as one in a task."""

        def run() -> None:
            try:
                call()
            except Exception as bug:
                self._on_bug(bug)

        self._loop.call_soon_threadsafe(run, context=self._context.copy())

    async def close(self) -> None:
        self._closed = True
        while running := [task for task in self._running if not task.done()]:
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=CANCEL_AGAIN)

    def _spawn(self, job: Coroutine[Any, Any, T], on_bug: OnBug) -> asyncio.Task[T] | None:
        if self._closed:
            job.close()
            return None

        def ended(task: asyncio.Task[T]) -> None:
            self._running.discard(task)
            if not task.cancelled() and (bug := task.exception()):
                on_bug(bug)

        task = asyncio.create_task(job, context=self._context.copy())
        self._running.add(task)
        task.add_done_callback(ended)
        return task


async def first_success(jobs: Iterable[Coroutine[Any, Any, T]], failure: type[Exception]) -> T:
    """Runs them all at once, and stops the rest. If all raise `failure`, raises an ExceptionGroup.

    Any other exception is a bug, and is raised at once.
    """
    running = [asyncio.create_task(job) for job in jobs]
    errors = []
    try:
        for next_done in asyncio.as_completed(running):
            try:
                return await next_done
            except failure as error:
                errors.append(error)
        raise ExceptionGroup("every way failed", errors)
    finally:
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)


async def until_one_ends(*jobs: Coroutine[Any, Any, object]) -> None:
    """Runs them all at once. The first to end stops the rest.

    What it raised is raised, or else what another did as it stopped.
    """
    running = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
    finally:
        running.sort(key=lambda task: not task.done())
        for task in running:
            task.cancel()
        for ending in await asyncio.gather(*running, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending
