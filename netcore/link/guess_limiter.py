"""The limits on knocking at one door, and on guessing its words."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from netcore.link.refusals import Refusal, Refused
from netcore.rate import Bucket, Rate

MAX_SOURCES = 256  # whose wrong guesses are remembered
GUESSES_A_SOURCE = Rate(per_second=0.2, burst=10)
GUESSES_IN_ALL = Rate(per_second=1, burst=30)  # at this rate, 32 bits last over a century
KNOCKS = Rate(per_second=3, burst=40)  # right or wrong: each costs a key exchange
MAX_QUEUEING = 3.0  # seconds for which a knock waits its turn


class GuessLimiter:
    def __init__(self) -> None:
        self._guesses: dict[str, Bucket] = {}
        self._all_guesses = Bucket(GUESSES_IN_ALL)
        self._knocks = Bucket(KNOCKS)

    async def let_knock(self, source: str) -> None:
        """Raises Refused."""
        with self.guess(source):
            pass  # if it would not be tried, spare the key exchange
        wait = self._knocks.delay(time.monotonic(), 1)
        if wait > MAX_QUEUEING:
            self._knocks.refund()
            raise Refused(Refusal.BUSY)
        await asyncio.sleep(wait)

    @contextmanager
    def guess(self, source: str) -> Iterator[None]:
        """Around the one instant in which words are tried. They count only if that raises, so
        guests who are right never use up each other's guesses. Raises Refused."""
        if source not in self._guesses and len(self._guesses) >= MAX_SOURCES:
            del self._guesses[next(iter(self._guesses))]
        own, now = self._guesses.setdefault(source, Bucket(GUESSES_A_SOURCE)), time.monotonic()
        if not own.take(now):
            raise Refused(Refusal.BUSY)
        if not self._all_guesses.take(now):
            own.refund()
            raise Refused(Refusal.BUSY)
        yield
        own.refund()
        self._all_guesses.refund()
