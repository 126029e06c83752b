"""A worker process for each core, each with a thread that waits for it.

Not `multiprocessing`: its pools fail to start while Textual has replaced standard error, and their
workers outlive a parent that is killed. These end with their input.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from netcore.analysis.review.judge import Judgement
from netcore.analysis.study.worker import Job

MAX_WORKERS = 4  # each takes about 17 MB

T = TypeVar("T")


class WorkerError(Exception):
    """A job raised in a worker. The text is the worker's traceback."""


class WorkerPool:
    """Processes that judge choices, each started when its thread first has a job."""

    def __init__(self, most: int = MAX_WORKERS) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._threads = ThreadPoolExecutor(min(cores or 1, most), "review")
        self._workers: dict[int, subprocess.Popen[bytes]] = {}  # by thread
        self._lock = threading.Lock()
        self._closed = False

    def submit(self, task: Callable[[], T]) -> Future[T]:
        """Run a task on one of the threads, or raise CancelledError if the pool is closed."""
        with self._lock:
            self._check_open()
            return self._threads.submit(task)

    def do(self, job: Job) -> Judgement:
        """Give a job to this thread's process, or do it here if that cannot start or is killed."""
        request = pickle.dumps(job)
        try:
            worker = self._own_worker()
            assert worker.stdin and worker.stdout
            worker.stdin.write(request)
            worker.stdin.flush()
            answer: Judgement | str = pickle.load(worker.stdout)
        except (OSError, EOFError, ValueError, pickle.PickleError):
            self._check_open()
            return job.do()
        if isinstance(answer, str):
            raise WorkerError(answer)
        return answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            workers, self._workers = self._workers.values(), {}
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in workers:
            with suppress(OSError), worker:
                worker.kill()

    def _own_worker(self) -> subprocess.Popen[bytes]:
        with self._lock:
            self._check_open()
            if (thread := threading.get_ident()) not in self._workers:
                self._workers[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", Job.__module__],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                )
            return self._workers[thread]

    def _check_open(self) -> None:
        if self._closed:
            raise CancelledError
