"""The screen after a game."""

from collections.abc import Iterable
from time import monotonic
from typing import Any

from textual import events
from textual.containers import VerticalScroll
from textual.widget import Widget

from tui.app.result_drawing import ResultPage
from tui.app.screens.log_requests import serve_log_request
from tui.app.screens.session_screen import SessionScreen
from tui.app.widgets.picture import Picture
from tui.drawing import confetti
from tui.drawing.canvas import Canvas
from tui.log_reader import FinishedGameLog
from tui.present.log_actions import PastGameRequest
from tui.present.presenter import Presenter, Request, Sequel
from tui.present.table.result import ResultPresenter, ResultShown

TICK = 0.25  # seconds between looks at the log, which is read in the background
BAR_ROWS = 2


class ResultScreen(SessionScreen[ResultShown]):
    """Shows who won, each player's award and how the game went, and offers what to do next.

    It scrolls only if even its briefest layout is too tall.
    """

    AUTO_FOCUS = "VerticalScroll"
    presenter: ResultPresenter

    def __init__(self, presenter: ResultPresenter, game_log: FinishedGameLog) -> None:
        super().__init__(presenter)
        self.game_log = game_log
        self._began = monotonic()
        self._page = ResultPage(self.shown, self.size)

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(Picture(self._draw, id="result"))

    def on_mount(self) -> None:
        self.set_interval(TICK, self._follow_the_log)
        self._follow_the_log()

    async def on_resize(self, event: events.Resize) -> None:
        self.update()

    def _follow_the_log(self) -> None:
        if self.presenter.show_log(self.game_log.standings, self.game_log.reader.progress):
            self.update()

    def lay_out(self) -> None:
        self._page = ResultPage(self.shown, self.size - (0, BAR_ROWS))
        self.query("#result").set_styles(height=self._page.height)

    def _draw(self, canvas: Canvas) -> None:
        age = monotonic() - self._began if self.app.settings.animation else confetti.SECONDS
        self._page.draw(canvas, age)

    def serve(self, request: Request | Presenter[Any]) -> Sequel:
        if not isinstance(request, PastGameRequest):
            return super().serve(request)
        serve_log_request(self, request, loaded=self.game_log.replay)
        return None
