"""Shares the cryptography's long lists of jobs among the cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from netcore.crypto import parallel
from netcore.pieces import Pieces, finish

MAX_THREADS = 4

A = TypeVar("A")
B = TypeVar("B")

_THREADS = min(os.cpu_count() or 1, MAX_THREADS)
_helpers = ThreadPoolExecutor(_THREADS, thread_name_prefix="group")


def use_all_cores() -> None:
    parallel.run_jobs = _on_threads


def finish_on_all_cores(job: Pieces[A]) -> A:
    """Do all of a job now. This starts threads, so it is not for code that has a `Workers`."""
    use_all_cores()
    return finish(job)


def _on_threads(job: Callable[[A], B], items: Sequence[A]) -> list[B]:
    """Each thread takes the next item whenever it is free. A future for each would cost more."""
    waiting = enumerate(items)
    results: dict[int, B] = {}

    def work() -> None:
        for index, item in waiting:
            results[index] = job(item)

    # For just two items, waking a thread costs more than it saves.
    threads = min(_THREADS, len(items) - 1)
    futures = [_helpers.submit(work) for _ in range(threads - 1)]
    try:
        work()
    finally:
        for future in futures:
            if not future.cancel():
                future.result()
    return [results[index] for index in range(len(items))]
