"""Long work as a generator, which yields between short pieces and returns its result.

Whoever runs it can then serve others between the pieces, or stop it. See `Workers.run_in_pieces`.
"""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
Pieces = Generator[Any, None, T]


def finish(job: Pieces[T]) -> T:
    """Do all of a job, here and now."""
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result
