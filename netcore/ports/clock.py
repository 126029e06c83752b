"""The port for time. Coroutines wait with asyncio's own `sleep` and `timeout`."""

from collections.abc import Callable
from typing import Protocol


class Clock(Protocol):
    """Tells the time to the event loop and to workers alike."""

    def now(self) -> float:
        """Return seconds that never run backwards, on the scale of the event loop's `time`."""

    def unix_time(self) -> float:
        """Return seconds since 1970. The player can set this clock, so it may be wrong or jump."""

    def repeat_until(self, moment: float, work: Callable[[], None]) -> None:
        """Call `work` again and again until `now` reaches the moment. It is for workers only."""

    def block_until(self, moment: float) -> None:
        """Do nothing until `now` reaches the moment. It is for workers only."""
