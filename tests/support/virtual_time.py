"""An event loop with no sockets, whose clock jumps to the next timer instead of waiting for it."""

import asyncio
import time

ONE_TURN = 1e-5  # seconds that each turn of the loop takes, so that time never stands still


class VirtualLoop(asyncio.BaseEventLoop):
    def __init__(self):
        super().__init__()
        self._now, self._selector = 0.0, self

    def time(self):
        return self._now

    def select(self, timeout):
        assert timeout is not None, "every task waits for another, and no timer is set"
        self._now += max(timeout, ONE_TURN)
        return []

    def _process_events(self, events):
        pass

    def _write_to_self(self):
        pass


def is_virtual():
    return isinstance(asyncio.get_running_loop(), VirtualLoop)


class VirtualClock:
    """The `Clock` port on that loop. Work takes no time there, so a search has a fixed size."""

    TRIALS = 10

    def __init__(self):
        self.now = asyncio.get_running_loop().time
        self.offset = time.time() - self.now()  # change it to set the machine's clock

    def unix_time(self):
        return self.offset + self.now()

    def repeat_until(self, moment, work):
        for _ in range(self.TRIALS):
            work()

    def block_until(self, moment):
        pass
