"""The review of a game: a graph of the chances, every choice judged, and the table at each."""

import asyncio
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from textual.widget import Widget

from netcore.analysis.study.pooled_review import PooledReview
from netcore.analysis.study.worker_pool import MAX_WORKERS
from tui.app.presenter_screen import PresenterScreen
from tui.app.screens.local_table import practice_screen
from tui.app.shell import Shell
from tui.app.widgets.board_view import BoardView
from tui.app.widgets.review_sheet import ReviewSheet
from tui.crashes import crash_note
from tui.drawing.chances import ROW
from tui.present.presenter import Presenter, Request
from tui.present.review import (
    ChoiceTablePresenter,
    ChoiceTableShown,
    ReviewPresenter,
    ReviewShown,
    TryAgain,
)

TICK = 0.1  # seconds between looks at the review, which fills in by itself


async def show_review(app: Shell, path: Path, seat: int | None = None) -> None:
    """Show the review of a log. Raise Problem if it cannot be reviewed."""
    workers = 1 if app.guest else MAX_WORKERS  # a guest is on someone else's machine
    note = partial(crash_note, home=app.home, for_guest=bool(app.guest))
    while True:
        with await asyncio.to_thread(PooledReview, app.home, path, seat, workers) as review:
            screen = ReviewScreen(ReviewPresenter(review, note))
            if (seat := await app.push_screen_wait(screen)) is None:
                return


class ReviewScreen(PresenterScreen[ReviewShown]):
    """Shows a review as it is judged. Its result is the next seat to review, if any."""

    presenter: ReviewPresenter

    def body(self) -> Iterable[Widget]:
        yield ReviewSheet(lambda: self.shown)

    def on_mount(self) -> None:
        self._ticks = self.set_interval(TICK, self._poll)

    def _poll(self) -> None:
        if not self.presenter.is_over:
            self.presenter.refresh()
            self.update()
        if self.presenter.is_over and self.is_active:
            self._ticks.stop()
            self.follow(self.presenter.warning())

    def choose(self, id: str, at: float) -> None:
        """A click on a choice goes to it, and another opens its table."""
        if not id.startswith(ROW):
            super().choose(id, at)
        elif (row := int(id.removeprefix(ROW))) == self.shown.chosen:
            super().choose("table", at)
        else:
            self.act("choice", {"text": str(row + 1)})

    def on_mouse_scroll_up(self) -> None:
        self.act("previous")

    def on_mouse_scroll_down(self) -> None:
        self.act("next")

    def serve(self, request: Request | Presenter[Any]) -> None:
        if isinstance(request, ChoiceTablePresenter):
            self.app.push_screen(ChoiceTableScreen(request))
        else:
            _try_again(self.app, request)


class ChoiceTableScreen(PresenterScreen[ChoiceTableShown]):
    """Shows the table as it was at one choice, with the judgement beside it."""

    presenter: ChoiceTablePresenter

    def body(self) -> Iterable[Widget]:
        self.board = BoardView()
        yield self.board

    def lay_out(self) -> None:
        shown = self.shown
        self.board.show(
            self.presenter.game.position,
            shown.board,
            shown.actions,
            [shown.judgement],
            shorter=shown.in_brief,
            notice_action="back",
        )

    def serve(self, request: Request | Presenter[Any]) -> None:
        _try_again(self.app, request)


def _try_again(app: Shell, request: Request | Presenter[Any]) -> None:
    assert isinstance(request, TryAgain)
    app.push_screen(
        practice_screen(request.fork, request.names, request.avatars, app.settings.level)
    )
