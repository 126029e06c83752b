"""How good a link is, steady enough to keep on a screen."""

from collections import deque
from dataclasses import dataclass

SAMPLES = 3  # the quickest of them counts, since a busy peer answers late
SLACK = 0.25  # a smaller change is not worth a repaint
LEAST_CHANGE = 10  # milliseconds


@dataclass(frozen=True, slots=True)
class Quality:
    """Whether a link goes round every relay, and how slow it is."""

    direct: bool
    delay: int | None = None  # a round trip, in milliseconds; None until a ping is answered


class Gauge:
    """Turns timed pings into a `Quality` that changes only when that would be noticed."""

    def __init__(self, direct: bool) -> None:
        self.quality = Quality(direct)
        self._trips: deque[int] = deque(maxlen=SAMPLES)

    def record(self, direct: bool, seconds: float) -> bool:
        """Take one round trip, and return whether the quality has changed."""
        old = self.quality
        if direct != old.direct:
            self._trips.clear()
        self._trips.append(max(1, round(1_000 * seconds)))
        delay = min(self._trips)
        noticed = max(LEAST_CHANGE, SLACK * (old.delay or 0))
        if direct != old.direct or old.delay is None or abs(delay - old.delay) >= noticed:
            self.quality = Quality(direct, delay)
        return self.quality != old
