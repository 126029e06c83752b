"""A browser's clocks, which Python reads as it reads any machine's."""

from netcore.platform.clock import SystemClock


class BrowserClock(SystemClock):
    """The `Clock` of a browser, where code cannot sleep, and so waits by looking at the time."""

    def block_until(self, moment: float) -> None:
        self.repeat_until(moment, lambda: None)
