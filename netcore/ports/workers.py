"""The port for work that would hold up the event loop: cryptography, bots and verifying."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Workers(Protocol):
    """Runs blocking functions. Cancelling the wait for one does not stop it."""

    async def run(self, job: Callable[[], T]) -> T:
        """Return what the job returns, or raise what it raises."""

    async def run_alone(self, job: Callable[[], T]) -> T:
        """Like `run`, for a job that takes much memory. Such jobs run one after another."""
