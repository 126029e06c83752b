"""The port for work that would hold up the event loop: cryptography, bots and verifying."""

from collections.abc import Callable, Generator
from typing import Protocol, TypeVar

SLOW_HASH_SIZE = 32

T = TypeVar("T")


class Workers(Protocol):
    """Runs blocking work: on threads, or on the event loop itself where there are none."""

    async def run(self, job: Callable[[], T]) -> T:
        """Return what a short job returns, or raise what it raises. Cancelling does not stop it."""

    async def run_in_pieces(self, job: Generator[object, None, T]) -> T:
        """Like `run`, for long work that yields between its pieces, which run one at a time.

        Cancelling the wait closes the job at its next yield.
        """

    async def slow_hash(self, data: bytes, salt: bytes, *, passes: int, memory: int) -> bytes:
        """Return 32 bytes of Argon2id. Each takes `memory` bytes, so they run one after another."""
