"""Jobs that may run side by side. They run in turn unless a platform with threads says more."""

from collections.abc import Callable, Sequence
from typing import TypeVar

A = TypeVar("A")
B = TypeVar("B")


def run_jobs(job: Callable[[A], B], items: Sequence[A]) -> list[B]:
    """Return the job's result for each item. `netcore.platform.cores` replaces this function."""
    return list(map(job, items))
