"""The web front end's screens for a game that is over: its replay, its review, and trying again."""

import asyncio
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

from netcore.analysis.study.review import Review
from netcore.errors import Problem
from netcore.platform.home import Home
from netcore.ports.workers import Workers
from netcore.storage.game_notes import avatars_of
from netcore.storage.settings import Settings
from tui.crashes import crash_note
from tui.language import _, say
from tui.log_reader import LogReader
from tui.present.keys import by_touch
from tui.present.local_table import OTHERS_MOVE, LocalTablePresenter, LocalTableShown
from tui.present.log_actions import PastGameRequest, ShowReplay, ShowReview
from tui.present.practice import PracticePresenter
from tui.present.presenter import Close, Inform, Presenter, Request, Sequel
from tui.present.question import statement
from tui.present.replay import ReplayPresenter, ReplayShown
from tui.present.review import (
    ChoiceTablePresenter,
    ChoiceTableShown,
    ReviewPresenter,
    ReviewShown,
    TryAgain,
)
from tui.web.frames import BoardSetting, ScreenKind
from tui.web.screens import WebScreen
from tui.web.summary import for_chat


def serve(
    request: Request, home: Home, workers: Workers, settings: Settings, *, guest: bool = True
) -> Sequel:
    """Return what comes of a request about a past game. A `guest` is on someone else's machine."""
    match request:
        case TryAgain(fork, names, avatars):
            level = settings.level
            return WebPractice(PracticePresenter(fork, names, avatars, level, by_touch, workers))
        case ShowReview(log, seat):
            screen = WebReview(Review(home, Path(log), seat), home, workers)
            screen.on_close = lambda seat: ShowReview(log, seat) if isinstance(seat, int) else None
            return screen
        case ShowReplay(log):
            return WebReplay(log, home, workers, guest=guest)
    assert isinstance(request, PastGameRequest)
    return _in_a_few_lines(request.log, workers)


async def _in_a_few_lines(log: str, workers: Workers) -> Sequel:
    return statement(_("The result"), "\n".join(for_chat(await LogReader(workers).read(log))))


class WebReplay(WebScreen[ReplayShown]):
    """A replay, which can be watched while its log is still being checked."""

    presenter: ReplayPresenter

    def __init__(self, log: str, home: Home, workers: Workers, *, guest: bool) -> None:
        presenter = ReplayPresenter(
            log, lambda replay: avatars_of(home, replay.report.game_id, replay.names), guest=guest
        )
        super().__init__(ScreenKind.REPLAY, presenter)
        self._log, self._reader = log, LogReader(workers)
        self._moved_at = monotonic()
        self.on_close = lambda why: Inform(why) if isinstance(why, str) else None

    @property
    def is_ticking(self) -> bool:
        return bool(self.shown.checking or self.shown.seconds)

    def start(self) -> Sequel:
        return self._read()

    def update(self, *, on_top: bool) -> Sequel:
        if self._reader.progress is not None:
            self.presenter.show_part(self._reader.progress, self._reader.so_far)
        at, self.shown = self.shown.at, self.presenter.present()
        if at != self.shown.at:
            self._moved_at = monotonic()
        elif on_top and self.shown.seconds and monotonic() >= self._moved_at + self.shown.seconds:
            self.do("tick")
            self.shown, self._moved_at = self.presenter.present(), monotonic()
        return None

    async def _read(self) -> Sequel:
        try:
            return self.presenter.show_whole(await self._reader.read(self._log, keep_partial=True))
        except Problem as problem:
            return Close(say(problem))

    def _setting(self) -> BoardSetting | None:
        cursor, board = self.presenter.cursor, self.shown.board
        return BoardSetting.of(cursor.game, board) if cursor and board else None


class WebReview(WebScreen[ReviewShown]):
    """A review, which fills in as its choices are judged."""

    presenter: ReviewPresenter

    def __init__(self, review: Review, home: Home, workers: Workers) -> None:
        note = partial(crash_note, home=home, for_guest=True)
        super().__init__(ScreenKind.REVIEW, ReviewPresenter(review, note))
        self._review, self._workers = review, workers
        self._has_warned = False

    @property
    def is_ticking(self) -> bool:
        return not self.presenter.is_over

    def start(self) -> Sequel:
        return self._workers.run_in_pieces(self._review.in_pieces())  # until it is closed

    def update(self, *, on_top: bool) -> Sequel:
        if not self.presenter.is_over:
            self.presenter.refresh()
        super().update(on_top=on_top)
        if on_top and self.presenter.is_over and not self._has_warned:
            self._has_warned = True
            return self.presenter.warning()
        return None

    def serve(self, presenter: Presenter[Any]) -> WebScreen[Any]:
        if isinstance(presenter, ChoiceTablePresenter):
            return WebChoice(ScreenKind.CHOICE, presenter)
        return super().serve(presenter)


class WebChoice(WebScreen[ChoiceTableShown]):
    """The table as it was at one choice of a review."""

    presenter: ChoiceTablePresenter

    def _setting(self) -> BoardSetting:
        return BoardSetting.of(self.presenter.game, self.shown.board)


class WebPractice(WebScreen[LocalTableShown]):
    """A game that runs in this process, in which the other seats move after a pause."""

    presenter: LocalTablePresenter

    def __init__(self, presenter: LocalTablePresenter, kind: ScreenKind = ScreenKind.PRACTICE):
        super().__init__(kind, presenter)
        self._paused_at = ""  # the last step after which the others' move was set to follow

    def update(self, *, on_top: bool) -> Sequel:
        super().update(on_top=on_top)
        if self.shown.pause is None or self.shown.step == self._paused_at:
            return None
        self._paused_at = self.shown.step
        return self._let_others_move(self.shown.step, self.shown.pause)

    async def _let_others_move(self, step: str, pause: float) -> Sequel:
        await asyncio.sleep(pause)
        return self.do(OTHERS_MOVE) if step == self.shown.step else None

    def _setting(self) -> BoardSetting:
        return BoardSetting.of(self.presenter.game, self.shown.board)
