"""One seat's review of one log. It can be read at any time, while it fills in."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Future
from contextlib import closing, contextmanager
from itertools import takewhile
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
from netcore.errors import Problem
from netcore.formats.report import Report, Status
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.pieces import Pieces
from netcore.platform.home import Home
from netcore.platform.log_files import read_charter_only, read_log_in_pieces
from netcore.storage import game_notes
from netcore.storage.identity import own_fingerprint


class Review:
    """A seat's choices and their judgements. It fills in as someone runs `in_pieces`."""

    def __init__(self, home: Home, path: Path, seat: Seat | None = None) -> None:
        """Review `seat`, or by default our own or else the first, or raise a Problem."""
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
        self._reading: Future[None] = Future()

    @property
    def is_done(self) -> bool:
        """Every choice is judged. A review that was closed early, or has failed, never is."""
        return _has_succeeded(self._reading) and all(map(_has_succeeded, self._judgements))

    @property
    def failure(self) -> BaseException | None:
        """What went wrong in reading or in judging, if anything did."""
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
        """Yield the choices that have been judged so far."""
        return zip(self.forks, self.timeline().judgements, strict=False)

    def in_pieces(self) -> Pieces[None]:
        """Verify the log, and judge each choice on the way. What goes wrong becomes `failure`."""
        with self._noting_the_outcome():
            for fork in self._read():
                yield
                if fork:
                    judged = Future[Judgement]()
                    judged.set_result(
                        self._stored(fork)
                        or self._store(fork, (yield from job_for(fork).in_pieces()))
                    )
                    self._judgements.append(judged)

    @contextmanager
    def _noting_the_outcome(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._reading.set_exception(error)
        else:
            self._reading.set_result(None)
        finally:
            self._reading.cancel()  # if it was stopped in any other way

    def _read(self) -> Iterator[Fork | None]:
        """Verify the log, and after each record yield the choice that it adds to `forks`."""
        game_id = str(self.report.game_id)
        own_keys = game_notes.noted_card_keys(self._home, game_id)
        finder = ForkFinder(CardKeys(self.path, own_keys), self.seat)
        self._cache = Cache(self._home, game_id, self.seat)
        with closing(read_log_in_pieces(self.path)) as reading:
            while True:
                try:
                    table = next(reading)
                except StopIteration as end:
                    self.report = end.value.report
                    return
                if fork := finder.look(table):
                    self.forks.append(fork)
                yield fork

    def _stored(self, fork: Fork) -> Judgement | None:
        return self._cache.get(_key_of(fork))

    def _store(self, fork: Fork, judgement: Judgement) -> Judgement:
        self._cache.add(_key_of(fork), judgement)
        return judgement


def job_for(fork: Fork) -> Job:
    return Job(fork.view(), fork.move, fork.excuse)


def _key_of(fork: Fork) -> str:
    return f"{fork.seat} {fork.key}"


def _has_succeeded(work: Future[Any]) -> bool:
    return work.done() and not work.cancelled() and work.exception() is None
