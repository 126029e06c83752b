"""Tasks that never outlive their owner, and never fail unseen.

A bug in a task stops the job that a `BugCatcher` runs, and is raised there. The exception is
work for one connection: its other end may be dishonest, and would gain by stopping us. There a bug
is `contained`: it ends only that work, and goes to the event loop's exception handler.
"""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar, copy_context
from typing import Any, TypeVar

CANCEL_AGAIN = 5.0  # seconds; a library can swallow a cancellation

T = TypeVar("T")
OnBug = Callable[[BaseException], None]


def loop_time() -> float:
    """Return the event loop's time, in seconds that never run backwards."""
    return asyncio.get_running_loop().time()


def report(bug: BaseException) -> None:
    """Hand the event loop's exception handler a bug that the program outlives."""
    asyncio.get_running_loop().call_exception_handler({"message": "a bug", "exception": bug})


_on_bug: ContextVar[OnBug] = ContextVar("on_bug", default=report)


@contextmanager
def contained() -> Iterator[None]:
    """Report a bug inside the block, instead of raising it."""
    try:
        yield
    except Exception as bug:
        report(bug)


@contextmanager
def on_failure(undo: Callable[[], object]) -> Iterator[None]:
    """Call `undo` if the block raises or is cancelled, as to close what it was going to keep."""
    try:
        yield
    except BaseException:
        undo()
        raise


class BugCatcher:
    """Takes the first bug in any `Tasks` that is made inside `catching`, or by a task of it."""

    def __init__(self) -> None:
        self._bugs: list[BaseException] = []
        self._caught = asyncio.Event()

    @contextmanager
    def catching(self) -> Iterator[None]:
        token = _on_bug.set(self._catch)
        try:
            yield
        finally:
            _on_bug.reset(token)

    async def run(self, job: Coroutine[Any, Any, None]) -> None:
        """Run the job until it ends or a bug is caught, and then raise that bug."""
        try:
            await until_one_ends(job, self._caught.wait())
        finally:
            if self._bugs:
                raise self._bugs[0]

    def _catch(self, bug: BaseException) -> None:
        self._bugs.append(bug)
        self._caught.set()


class Tasks:
    """A group of background tasks, all of which `close` cancels."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._context, self._on_bug = copy_context(), _on_bug.get()
        self._running: set[asyncio.Task[Any]] = set()
        self._closed = False

    def spawn(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T] | None:
        """Start a task whose bugs stop the client. Return None if the group is closed."""
        return self._spawn(job, self._on_bug)

    def spawn_contained(self, job: Coroutine[Any, Any, T]) -> asyncio.Task[T] | None:
        """Like `spawn`, for work on one connection, whose bugs end only that work."""
        return self._spawn(job, report)

    def call_from_thread(self, call: Callable[[], None]) -> None:
        """Have the event loop make a call for a worker. A bug in it counts as one in a task."""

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


def cancel_once(*tasks: asyncio.Task[Any] | None) -> None:
    """Cancel each that is not stopping already, since a second time would cut its closing short."""
    for task in tasks:
        if task and not task.cancelling():
            task.cancel()


async def finishes_within(seconds: float | None, job: Awaitable[object]) -> bool:
    """Wait for a job, and cancel it if it takes longer. None sets no limit."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await job
        return True
    return False


async def first_success(jobs: Iterable[Coroutine[Any, Any, T]], failure: type[Exception]) -> T:
    """Run the jobs together, return the first result, and cancel the rest.

    If all raise `failure`, raise an ExceptionGroup. Any other exception is raised at once.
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


async def until_one_ends(*jobs: Coroutine[Any, Any, T]) -> T:
    """Run the jobs together until one ends, and cancel the rest.

    Raise what that one raised, or else what another raised as it stopped, or return its result.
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
    return running[0].result()
