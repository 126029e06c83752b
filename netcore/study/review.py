"""One seat's review of one log. It fills in by itself, and can be read at any time."""

import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from netcore import catalog
from netcore.errors import Problem
from netcore.games.base import Outcome
from netcore.games.needs import Seat
from netcore.games.wording import listed
from netcore.record import avatars, card_keys, lines
from netcore.record.history import own_seat
from netcore.record.home import Home
from netcore.record.identity import own_fingerprint
from netcore.record.report import Report, Status
from netcore.record.verify import glance, read_log
from netcore.review.course import Course
from netcore.review.judge import VERSION, Judgement
from netcore.review.odds import settled
from netcore.study.crew import MAX_WORKERS, Crew
from netcore.study.forks import Fork, ForkFinder
from netcore.study.worker import Job
from netcore.table.table import Table

FOLDER = "reviews"
MAX_CACHED = 200  # reviews, of about 30 KB each


class Review:
    """Close it, or use it in a `with`. Choices are judged while the log is still being verified."""

    def __init__(
        self, home: Home, path: Path, seat: Seat | None = None, workers: int = MAX_WORKERS
    ) -> None:
        """By default of our own seat, or else the first. Raises Problem if it cannot be done."""
        self.path, self._home = path, home
        self.report: Report = glance(path)  # the whole of it once `is_read`
        if self.report.game is None:
            raise Problem(f"That log cannot be reviewed: {self.report.problem}.")
        self.title = catalog.title(self.report.game, self.report.variant)
        self.names = self.report.names
        if not catalog.analyst_for(catalog.GAMES[self.report.game]):
            raise Problem(f"{self.title} has no review; watch the replay instead.")
        self.avatars = avatars.recall(home, self.report.game_id, self.names)
        self.own = own_seat(self.report, own_fingerprint(home), path)
        self.seat = (self.own or 0) if seat is None else seat
        if self.seat not in range(len(self.names)):
            seats = listed(f"{at} ({name})" for at, name in enumerate(self.names))
            raise Problem(f"That game has no seat {seat}; choose among {seats}.")

        self.forks: list[Fork] = []
        self._judgements: list[Future[Judgement]] = []
        self._file = f"{FOLDER}/{str(self.report.game_id)[:16]}-seat{self.seat}.jsonl"
        self._crew = Crew(workers)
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
        self._crew.close()

    @property
    def is_read(self) -> bool:
        return self._reading.done() and self._reading.result() is None  # which raises any bug

    @property
    def is_done(self) -> bool:
        return self.is_read and all(each.done() for each in self._judgements)

    def so_far(self) -> list[Judgement]:
        """For the forks from the first, as far as they have been judged."""
        return [each.result() for each in takewhile(Future.done, self._judgements[:])]

    def course(self) -> Course:
        report, end = self.report, None
        if self.is_done and (report.winner_seat is not None or report.status is Status.FINISHED):
            end = settled(Outcome(report.winner_seat, ""), len(self.names))
        return Course(self.seat, self.so_far(), end)

    def __iter__(self) -> Iterator[tuple[Fork, Judgement]]:
        """Waits for each in turn."""
        for at in count():
            with self._changed:
                while at >= len(self.forks) and not self.is_read:
                    self._changed.wait()
            if at >= len(self.forks):
                return
            yield self.forks[at], self._judgements[at].result()

    def _run(self) -> None:
        try:
            with suppress(CancelledError):
                self._read()
            self._reading.set_result(None)
        except Exception as bug:
            self._reading.set_exception(bug)
        with self._changed:
            self._changed.notify_all()

    def _read(self) -> None:
        own_keys = card_keys.kept(self._home, str(self.report.game_id))
        finder = ForkFinder(card_keys.CardKeys(self.path, own_keys), self.seat)
        cached = lines.read(self._home, self._file, _judgement, lambda _: True)
        if not cached:
            _make_room(self._home)

        def watch(table: Table, _fraction: float) -> None:
            if self._closed:
                raise CancelledError
            if fork := finder.look(table):
                judging = self._crew.submit(partial(self._judge, fork, cached))
                with self._changed:
                    self._judgements.append(judging)
                    self.forks.append(fork)
                    self._changed.notify_all()

        self.report = read_log(self.path, watch).report

    def _judge(self, fork: Fork, cached: dict[str, Judgement]) -> Judgement:
        if (key := f"{VERSION} {fork.seat} {fork.key}") in cached:
            return cached[key]
        judgement = self._crew.do(Job(fork.view(), self.names, fork.move, fork.excuse))
        lines.add(self._home, self._file, key, asdict(judgement))
        return judgement


def _judgement(stored: dict[str, Any]) -> Judgement:
    return Judgement(tuple(map(float, stored.pop("chances"))), **stored)


def _make_room(home: Home) -> None:
    with suppress(OSError):
        files = sorted((home.path / FOLDER).glob("*.jsonl"), key=lambda f: f.stat().st_mtime)
        for oldest in files[: 1 - MAX_CACHED]:
            oldest.unlink()
