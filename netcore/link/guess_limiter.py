"""The limits on calling with an invite, and on guessing its words."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from netcore.link.refusals import Refusal, Refused
from netcore.rate import Bucket, Rate
from netcore.tasks import loop_time

MAX_SOURCES = 256  # whose wrong guesses are remembered
GUESSES_A_SOURCE = Rate(per_second=0.2, burst=10)
GUESSES_IN_ALL = Rate(per_second=1, burst=30)  # at this rate, 32 bits last over a century
CALLS = Rate(per_second=3, burst=40)  # right or wrong: each costs a key exchange
MAX_QUEUEING = 3.0  # seconds for which a call waits its turn


class GuessLimiter:
    """Limits wrong guesses, by source and in all. Its methods raise Refused at a limit."""

    def __init__(self, a_source: Rate | None = None, in_all: Rate | None = None) -> None:
        self._a_source = a_source or GUESSES_A_SOURCE
        self._guesses: dict[str, Bucket] = {}
        self._all_guesses = Bucket(in_all or GUESSES_IN_ALL)
        self._calls = Bucket(CALLS)

    async def wait_turn(self, source: str) -> None:
        """Wait until a key exchange may be spent on this caller."""
        with self.guess(source):
            pass  # if it would not be tried, spare the key exchange
        wait = self._calls.delay(loop_time(), 1)
        if wait > MAX_QUEUEING:
            self._calls.refund()
            raise Refused(Refusal.BUSY)
        await asyncio.sleep(wait)

    @contextmanager
    def guess(self, source: str) -> Iterator[None]:
        """Wrap the one instant in which words are tried. They count as a guess only if that
        raises, so guests who are right never use up each other's guesses."""
        if source not in self._guesses and len(self._guesses) >= MAX_SOURCES:
            del self._guesses[next(iter(self._guesses))]
        own, now = self._guesses.setdefault(source, Bucket(self._a_source)), loop_time()
        if not own.take(now):
            raise Refused(Refusal.BUSY)
        if not self._all_guesses.take(now):
            own.refund()
            raise Refused(Refusal.BUSY)
        yield
        own.refund()
        self._all_guesses.refund()
