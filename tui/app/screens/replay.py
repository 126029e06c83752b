"""The replay viewer."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from textual import events, work
from textual.geometry import Region
from textual.timer import Timer
from textual.widget import Widget

from netcore.formats.replay import Replay
from netcore.storage.game_notes import avatars_of
from tui.app.presenter_screen import PresenterScreen
from tui.app.shell import Shell
from tui.app.widgets.board_view import BoardView
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Run, width
from tui.drawing.tones import run_of
from tui.log_reader import SHOW_EVERY, LogReader
from tui.present.log_actions import PastGameRequest
from tui.present.presenter import Presenter, Request
from tui.present.replay import ReplayPresenter, ReplayShown
from tui.present.replay_cursor import StopKind
from tui.wiring import new_workers

BAR_CELLS = 40
MARKS = {StopKind.BLUFF: ("~", "magic"), StopKind.BIG: ("!", "accent")}  # the later one is on top


class ReplayScreen(PresenterScreen[ReplayShown]):
    """Steps through a log. If there is nothing to show, its result is the reason."""

    DEFAULT_CSS = "ReplayScreen #checking { height: 1fr; }"
    presenter: ReplayPresenter

    def __init__(
        self,
        app: Shell,
        path: Path,
        loaded: Replay | None,
        serve_log: Callable[[PresenterScreen[Any], PastGameRequest], None],
    ) -> None:
        """Without a replay that is `loaded` already, it reads the log."""
        super().__init__(
            ReplayPresenter(
                str(path),
                lambda replay: avatars_of(app.home, replay.report.game_id, replay.names),
                guest=bool(app.guest),
            )
        )
        self._path, self._loaded, self._serve_log = path, loaded, serve_log
        self._checking = Picture(self._draw_checking, id="checking")
        self.table = BoardView(story_action="story")
        self._timeline = Region()
        self._playback: Timer | None = None
        self._laid_out = self.shown

    def body(self) -> Iterable[Widget]:
        yield self._checking
        yield self.table

    def on_mount(self) -> None:
        self._read_log()

    @work
    async def _read_log(self) -> None:
        def show_part() -> None:
            if reader.progress is not None:
                self.presenter.show_part(reader.progress, reader.so_far)
                self.update()

        if not (loaded := self._loaded):
            reader, ticks = LogReader(new_workers()), self.set_interval(SHOW_EVERY, show_part)
            loaded = await reader.read(self._path, keep_partial=True)
            ticks.stop()
        self.follow(self.presenter.show_whole(loaded))
        self.update()

    def serve(self, request: Request | Presenter[Any]) -> None:
        assert isinstance(request, PastGameRequest)
        self._serve_log(self, request)

    def lay_out(self) -> None:
        before, shown, cursor = self._laid_out, self.shown, self.presenter.cursor
        self._laid_out = shown
        self._checking.display, self.table.display = not shown.board, bool(shown.board)
        if cursor and shown.board:
            if shown.at != before.at and self.table.board:
                self.table.board.skip_animations()
            animated = shown.animated and self.app.settings.animation
            self.table.show(cursor.game.position, shown.board, (), animated=animated)
        if shown.seconds != before.seconds:
            if self._playback:
                self._playback.stop()
            self._playback = self.set_interval(shown.seconds, self._tick) if shown.seconds else None

    def _tick(self) -> None:
        if self.shown.offers("tick"):
            self.act("tick")

    def _draw_checking(self, canvas: Canvas) -> None:
        if checking := self.shown.checking:
            columns, rows = canvas.region.size
            canvas.centre(canvas.region, rows // 2 - 1, checking.label, "bold")
            canvas.bar((columns - BAR_CELLS) // 2, rows // 2, BAR_CELLS, checking.share, "magic")

    def draw_title(self, canvas: Canvas) -> None:
        """Draw the timeline between the viewpoint and the status."""
        super().draw_title(canvas)
        shown = self.shown
        if not shown.board:
            return
        left = max(width(each.label) for each in shown.viewpoints) + 2
        cells = canvas.region.width - left - width([run_of(line) for line in shown.status]) - 2
        canvas.clickable(Region(0, 0, left, 1), "view")
        canvas.write(left, 0, "·" * cells, "faint on panel")
        checked = shown.checking.share if shown.checking else 1
        self._timeline = line = Region(left, 0, max(round(cells * checked), 2), 1)
        canvas.write(left, 0, _timeline(shown.stops, line.width))
        canvas.write(left + _column(shown.at, shown.stops, line.width), 0, "█", "text on panel")

    def on_mouse_down(self, event: events.MouseEvent) -> None:
        if (line := self._timeline).contains_point(event.screen_offset):
            share = (event.screen_x - line.x) / (line.width - 1)
            self.act("seek", {"to": str(round(share * (len(self.shown.stops) - 1)))})

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:  # a drag
            self.on_mouse_down(event)


@lru_cache(maxsize=1)  # a long game has thousands of stops, and each step draws them again
def _timeline(stops: tuple[StopKind, ...], cells: int) -> tuple[Run, ...]:
    runs = [("─", "faint on panel")] * cells
    for kind, (mark, ink) in MARKS.items():
        for at in (at for at, each in enumerate(stops) if each is kind):
            runs[_column(at, stops, cells)] = mark, f"{ink} on panel"
    return tuple(runs)


def _column(at: int, stops: tuple[StopKind, ...], cells: int) -> int:
    return round(at * (cells - 1) / max(len(stops) - 1, 1))
