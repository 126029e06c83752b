"""The screen of a lesson or a practice table."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from netcore.analysis.study.forks import Fork
from netcore.analysis.study.lesson import Lesson
from netcore.avatars import Avatar
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.board_view import BoardView
from tui.drawing.canvas import KeyHint
from tui.present.data import Presentation
from tui.present.game_pages import STORY
from tui.present.keys import by_key
from tui.present.lesson import LessonPresenter
from tui.present.local_table import GO_ON, OTHERS_MOVE, LocalTablePresenter, LocalTableShown
from tui.present.practice import PracticePresenter
from tui.wiring import new_workers


class LocalTableScreen(PresenterScreen[LocalTableShown]):
    """Shows a game that runs in this process, and gives the other seats their pace."""

    presenter: LocalTablePresenter

    def __init__(self, presenter: LocalTablePresenter) -> None:
        super().__init__(presenter)
        self.board = BoardView(story_action=STORY)
        self._paused_at = ""  # the last step after which the others' move was set to follow

    def body(self) -> Iterable[Widget]:
        yield self.board

    def lay_out(self) -> None:
        shown = self.shown
        self.board.show(
            self.presenter.game.position,
            shown.board,
            shown.actions,
            shown.notices,
            animated=self.app.settings.animation,
            after_moving=[shown.coach] if shown.coach else [],
            notice_action=GO_ON if shown.offers(GO_ON) else "",
        )
        if shown.pause is not None and shown.step != self._paused_at:
            self._paused_at = shown.step
            self.set_timer(shown.pause, partial(self._let_others_move, shown.step))

    def _let_others_move(self, step: str) -> None:
        if step == self.shown.step:
            self.act(OTHERS_MOVE)

    def on_board_view_changed(self) -> None:
        self.redraw()

    @property
    def in_the_bars(self) -> Presentation:
        return self.board.lagging(self.shown)

    def key_hints(self) -> list[KeyHint]:
        return self.board.safe_hints(super().key_hints())

    def refuse(self, reason: str) -> None:
        self.update()  # first, since a move that is turned down may put its card back
        self.board.object(reason)

    def choose(self, id: str, at: float) -> None:
        self.board.object("")
        if id == GO_ON and self.board.moving and self.board.board:
            self.board.board.skip_animations()  # or the coach's words would be skipped unread
            self.redraw()
        else:
            super().choose(id, at)


def lesson_screen(lesson: Lesson) -> LocalTableScreen:
    """Return a screen whose result is True if the player follows the lesson to its end."""
    return LocalTableScreen(LessonPresenter(lesson, by_key))


def practice_screen(
    fork: Fork, names: Sequence[str], avatars: Sequence[Avatar], level: str
) -> LocalTableScreen:
    return LocalTableScreen(PracticePresenter(fork, names, avatars, level, by_key, new_workers()))
