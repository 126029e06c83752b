"""Long work leaves the browser its turn, which a turn of Python's own loop need not do."""

from tests.support.site.bare_python import bare_python

# Gives how many times a timer of the browser's has fired, before each of eight long pieces.
WORK = """
import asyncio, js, time
from website.platform.workers import MAX_WORK_SECONDS, LoopWorkers

js.eval("self.fired = 0; setInterval(() => fired++, 1)")

def keep_busy():
    ends = time.monotonic() + MAX_WORK_SECONDS * 1.1
    while time.monotonic() < ends:
        pass

def job():
    counts = []
    for _ in range(8):
        counts.append(js.fired)
        keep_busy()
        asyncio.get_running_loop().call_soon(keep_busy)  # as drawing its result would
        yield
    return counts

" ".join(map(str, await LoopWorkers(None).run_in_pieces(job())))
"""


def test_the_browsers_own_events_come_between_any_two_long_pieces(town):
    with bare_python(town) as python:
        counts = python.run(WORK).split()
    assert len(set(counts)) == 8, counts
