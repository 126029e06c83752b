"""A token bucket."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rate:
    per_second: float
    burst: float


class Bucket:
    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._tokens = rate.burst
        self._at: float | None = None

    def take(self, now: float) -> bool:
        """Spend one token, if there is one."""
        if self.delay(now, 1):
            self.refund()
            return False
        return True

    def delay(self, now: float, cost: float) -> float:
        """Spend `cost`, on credit if need be. Gives the seconds until any debt is paid off."""
        earned = 0 if self._at is None else (now - self._at) * self._rate.per_second
        self._tokens = min(self._rate.burst, self._tokens + earned) - cost
        self._at = now
        return max(0.0, -self._tokens / self._rate.per_second)

    def refund(self) -> None:
        self._tokens += 1
