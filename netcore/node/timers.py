"""How long each condition that a node waits out has held."""

from collections.abc import Callable, Iterator


class Timers:
    """A stopwatch for each named condition, which runs while that condition holds."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._began: dict[str, float] = {}

    def note(self, condition: str, holds: bool, now: float) -> None:
        if holds:
            self._began.setdefault(condition, now)
        else:
            self._began.pop(condition, None)

    def has_lasted(self, condition: str, seconds: float) -> bool:
        # The very sum that `moments` makes. A difference could round to just too little.
        return self._clock() >= self._began.get(condition, float("inf")) + seconds

    def moments(self, *lengths: float) -> Iterator[float]:
        return (began + length for began in self._began.values() for length in lengths)

    def skip_time(self, since: float, now: float) -> None:
        """Discount the time between `since` and `now`."""
        self._began = {what: began + now - since for what, began in self._began.items()}
