"""One seat's review of one log. It fills in by itself, and can be read at any time."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from netcore import catalog
from netcore.analysis.review.judge import Judgement
from netcore.analysis.review.odds import settled
from netcore.analysis.review.timeline import Timeline
from netcore.analysis.study.cache import Cache
from netcore.analysis.study.card_keys import CardKeys
from netcore.analysis.study.forks import Fork, ForkFinder
from netcore.analysis.study.history import own_seat
from netcore.analysis.study.worker import Job
from netcore.analysis.study.worker_pool import MAX_WORKERS, WorkerPool
from netcore.errors import Problem
from netcore.formats.report import Report, Status
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.platform.home import Home
from netcore.platform.log_files import read_charter_only, read_log
from netcore.storage import game_notes
from netcore.storage.identity import own_fingerprint
from netcore.table.table import Table


class Review:
    """Judges a seat's choices while the log is being verified. Close it, or use it in a `with`."""

    def __init__(
        self, home: Home, path: Path, seat: Seat | None = None, workers: int = MAX_WORKERS
    ) -> None:
        """Start on `seat`, or by default our own or else the first, or raise a Problem."""
        self.path, self._home = path, home
        self.report: Report = read_charter_only(path)  # the whole of it once `is_done`
        if self.report.game is None:
            problem = self.report.problem or ""
            raise Problem(phrase("That log cannot be reviewed: {problem}.", problem=problem))
        self.names = self.report.names
        if not catalog.analyst_for(catalog.GAMES[self.report.game]):
            raise Problem(phrase("This game has no review; watch the replay instead."))
        self.avatars = game_notes.avatars_of(home, self.report.game_id, self.names)
        self.own = own_seat(self.report, own_fingerprint(home), path)
        self.seat = (self.own or 0) if seat is None else seat
        if self.seat not in range(len(self.names)):
            seats = tuple(f"{at} ({name})" for at, name in enumerate(self.names))
            raise Problem(
                phrase(
                    "That game has no seat {seat}; choose among {seats}.",
                    seat=self.seat,
                    seats=seats,
                )
            )

        self.forks: list[Fork] = []
        self._judgements: list[Future[Judgement]] = []
        self._pool = WorkerPool(workers)
        self._changed = threading.Condition()
        self._reading: Future[None] = Future()
        self._closed = False
        threading.Thread(target=self._run, name="review", daemon=True).start()

    def __enter__(self) -> "Review":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        self._pool.close()

    @property
    def is_done(self) -> bool:
        """Every choice is judged. A review that was closed early, or has failed, never is."""
        return _has_succeeded(self._reading) and all(map(_has_succeeded, self._judgements))

    @property
    def failure(self) -> BaseException | None:
        """What went wrong in its thread or in a worker, if anything did."""
        work: list[Future[Any]] = [self._reading, *self._judgements]
        errors = (each.exception() for each in work if each.done() and not each.cancelled())
        return next((e for e in errors if e and not isinstance(e, CancelledError)), None)

    def timeline(self) -> Timeline:
        """Return the course of the game, as far as its choices have been judged."""
        finished = self.is_done  # before the report is read, which is only whole by then
        report, end = self.report, None
        if finished and (report.winner_seat is not None or report.status is Status.FINISHED):
            end = settled(report.winner_seat, len(self.names))
        so_far = [each.result() for each in takewhile(_has_succeeded, self._judgements[:])]
        return Timeline(self.seat, so_far, end, finished=finished)

    def __iter__(self) -> Iterator[tuple[Fork, Judgement]]:
        """Wait for each judgement in turn, and raise if the review fails or is closed early."""
        try:
            for at in count():
                with self._changed:
                    while at >= len(self.forks) and not self._reading.done():
                        self._changed.wait()
                if at >= len(self.forks):
                    return self._reading.result()
                yield self.forks[at], self._judgements[at].result()
        except CancelledError:
            raise Problem(phrase("The review was stopped before it was finished.")) from None

    def _run(self) -> None:
        try:
            self._read()
        except BaseException as error:  # whoever waits has to hear of it, whatever it is
            self._reading.set_exception(error)
        else:
            self._reading.set_result(None)
        with self._changed:
            self._changed.notify_all()

    def _read(self) -> None:
        game_id = str(self.report.game_id)
        own_keys = game_notes.noted_card_keys(self._home, game_id)
        finder = ForkFinder(CardKeys(self.path, own_keys), self.seat)
        cache = Cache(self._home, game_id, self.seat)

        def watch(table: Table, _fraction: float) -> None:
            if self._closed:
                raise CancelledError
            if fork := finder.look(table):
                judging = self._pool.submit(partial(self._judge, fork, cache))
                with self._changed:
                    self._judgements.append(judging)
                    self.forks.append(fork)
                    self._changed.notify_all()

        self.report = read_log(self.path, watch).report

    def _judge(self, fork: Fork, cache: Cache) -> Judgement:
        if judgement := cache.get(key := f"{fork.seat} {fork.key}"):
            return judgement
        judgement = self._pool.do(Job(fork.view(), fork.move, fork.excuse))
        cache.add(key, judgement)
        return judgement


def _has_succeeded(work: Future[Any]) -> bool:
    return work.done() and not work.cancelled() and work.exception() is None
