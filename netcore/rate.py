"""Rate limits, by token bucket."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    """How fast a bucket fills with tokens, and how many it holds when it is full."""

    per_second: float
    burst: float


class Bucket:
    """A token bucket, which starts full. The caller supplies the time."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._at: float | None = None

    def take(self, now: float) -> bool:
        """Spend one token if there is one, and return whether there was."""
        if self.delay(now, 1):
            self.refund()
            return False
        return True

    def delay(self, now: float, cost: float) -> float:
        """Spend `cost`, on credit if need be. Return the seconds until any debt is paid off."""
        earned = 0 if self._at is None else (now - self._at) * self._rate.per_second
        self._tokens = min(self._rate.burst, self._tokens + earned) - cost
        self._at = now
        return max(0.0, -self._tokens / self._rate.per_second)

    def refund(self) -> None:
        """Put back one token."""
        self._tokens += 1
