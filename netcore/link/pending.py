"""The limit on connections that have not yet finished a handshake."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MAX_STRANGERS = 64  # one more drops the busiest source's oldest


class PendingConnections:
    """Counts unfinished handshakes, and drops one whenever there are too many."""

    def __init__(self, most_a_source: int | None = None) -> None:
        self._most_a_source = most_a_source or MAX_STRANGERS
        self._waiting: dict[Callable[[], object], str] = {}  # oldest first

    @contextmanager
    def holding(self, source: str, drop: Callable[[], object]) -> Iterator[None]:
        self._waiting[drop] = source
        busiest, count = Counter(self._waiting.values()).most_common(1)[0]
        if len(self._waiting) > MAX_STRANGERS or count > self._most_a_source:
            oldest = next(each for each, came in self._waiting.items() if came == busiest)
            del self._waiting[oldest]
            oldest()
        try:
            yield
        finally:
            self._waiting.pop(drop, None)
