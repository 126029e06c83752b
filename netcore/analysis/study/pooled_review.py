"""A review that runs by itself on a machine with threads and processes, on several cores."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import partial
from itertools import count
from pathlib import Path
from typing import Self

from netcore.analysis.review.judge import Judgement
from netcore.analysis.study.forks import Fork
from netcore.analysis.study.review import Review, job_for
from netcore.analysis.study.worker_pool import MAX_WORKERS, WorkerPool
from netcore.errors import Problem
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.platform.cores import use_all_cores
from netcore.platform.home import Home


class PooledReview(Review):
    """Has processes judge while a thread verifies the log. Close it, or use it in a `with`."""

    def __init__(
        self, home: Home, path: Path, seat: Seat | None = None, workers: int = MAX_WORKERS
    ) -> None:
        super().__init__(home, path, seat)
        self._pool = WorkerPool(workers)
        self._changed = threading.Condition()
        self._reading.add_done_callback(lambda _: self._notify())
        self._closed = False
        use_all_cores()
        threading.Thread(target=self._run, name="review", daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._pool.close()

    def __iter__(self) -> Iterator[tuple[Fork, Judgement]]:
        """Wait for each judgement in turn, and raise if the review fails or is closed early."""
        try:
            for at in count():
                with self._changed:
                    while at >= len(self._judgements) and not self._reading.done():
                        self._changed.wait()
                if at >= len(self._judgements):
                    return self._reading.result()
                yield self.forks[at], self._judgements[at].result()
        except CancelledError:
            raise Problem(phrase("The review was stopped before it was finished.")) from None

    def _run(self) -> None:
        with self._noting_the_outcome():
            for fork in self._read():
                if self._closed:
                    raise CancelledError
                if fork:
                    self._judgements.append(self._pool.submit(partial(self._judge, fork)))
                    self._notify()

    def _judge(self, fork: Fork) -> Judgement:
        return self._stored(fork) or self._store(fork, self._pool.do(job_for(fork)))

    def _notify(self) -> None:
        with self._changed:
            self._changed.notify_all()
