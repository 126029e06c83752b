"""The machine's own clocks."""

import time
from collections.abc import Callable


class SystemClock:
    """The `Clock` of a real machine. asyncio's event loop reads `time.monotonic` too."""

    def now(self) -> float:
        return time.monotonic()

    def unix_time(self) -> float:
        return time.time()

    def repeat_until(self, moment: float, work: Callable[[], None]) -> None:
        while self.now() < moment:
            work()

    def block_until(self, moment: float) -> None:
        time.sleep(max(0.0, moment - self.now()))
