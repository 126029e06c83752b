"""Past games, and the score against each friend."""

import asyncio
from collections.abc import Iterable, Sequence
from time import monotonic
from typing import Any

from textual import work
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Static

from netcore.analysis.study.history import History
from netcore.analysis.study.past_game import totals
from tui.app.presenter_screen import PresenterScreen
from tui.app.screens.log_requests import serve_log_request
from tui.app.screens.record import RecordScreen
from tui.app.widgets.lines import content_of
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Run, fit, width
from tui.drawing.tones import run_of
from tui.log_reader import COUNT_EVERY
from tui.present.history import GameRow, HistoryPresenter, HistoryShown
from tui.present.log_actions import PastGameRequest
from tui.present.presenter import Presenter, Request
from tui.wiring import new_workers

WHEEL_ROWS = 3
GAP = 2  # between columns


class HistoryScreen(PresenterScreen[HistoryShown]):
    """Lists past games at once, and verifies them one by one in the background."""

    DEFAULT_CSS = """
    HistoryScreen {
        #past-games { height: 1fr; border-subtitle-color: $muted; }
        #past-verdict { height: auto; min-height: 3; max-height: 35%; padding: 0 2; color: $muted; }
        #past-friends { height: auto; padding: 0 1; }
    }
    """
    AUTO_FOCUS = ""
    presenter: HistoryPresenter

    def __init__(self) -> None:
        super().__init__(HistoryPresenter())
        rows = Picture(self._draw_games, id="past-rows")
        self._games = Vertical(rows, id="past-games", classes="framed")
        self._verdict, self._friends = Static(), Static(id="past-friends", classes="framed")

    def body(self) -> Iterable[Widget]:
        yield self._games
        yield VerticalScroll(self._verdict, id="past-verdict", can_focus=False)
        yield self._friends

    def lay_out(self) -> None:
        shown = self.shown
        self._games.border_subtitle = Content(shown.place)
        self._friends.border_title = Content(shown.friends_title)
        for widget, content in (
            (self._verdict, Content(shown.verdict)),
            (self._friends, content_of(shown.friends)),
        ):
            if str(widget.content) != content.plain:  # an update lays the screen out again
                widget.update(content)

    def serve(self, request: Request | Presenter[Any]) -> None:
        if isinstance(request, PastGameRequest):
            serve_log_request(self, request)
        else:
            self.app.push_screen(RecordScreen())

    def on_mount(self) -> None:
        self._read_logs()

    @work
    async def _read_logs(self) -> None:
        history = await asyncio.to_thread(History, self.app.home)
        self.presenter.show(history)
        self.update()
        await self.wait_for_refresh()
        await asyncio.to_thread(history.unchecked)  # slow, so the list is drawn first
        workers, rivals, counted_at = new_workers(), [], None
        while True:
            waiting = history.unchecked()
            if not waiting or counted_at is None or monotonic() > counted_at + COUNT_EVERY:
                rivals, counted_at = totals(history.checked()), monotonic()
            self.presenter.show(history, rivals, len(waiting))
            self.update()
            if not waiting:
                return
            while not self.is_active:  # leave the processor to the screen on top
                await asyncio.sleep(COUNT_EVERY)
            in_view = (at for at in waiting if at >= self.presenter.first)
            await workers.run_in_pieces(history.check(next(in_view, waiting[0])))

    def on_mouse_scroll_up(self) -> None:
        self._roll("previous")

    def on_mouse_scroll_down(self) -> None:
        self._roll("next")

    def _roll(self, id: str) -> None:
        for _row in range(WHEEL_ROWS * self.shown.offers(id)):
            self.act(id)

    def _draw_games(self, canvas: Canvas) -> None:
        columns, rows = canvas.region.size
        each = 2 if self.has_class("narrow") else 1
        if self.presenter.window != max(rows // each, 1):
            self.presenter.resize(rows // each)
            self.shown = self.presenter.present()
        games = self.shown.rows
        lines = _in_one_line(games) if each == 1 else _in_two_lines(games)
        for y, cells in enumerate(lines):
            game, line = games[y // each], Region(0, y, columns, 1)
            chosen, x = "bold reverse accent" if game.at == self.shown.chosen else "", 1
            canvas.fill(line, chosen)
            canvas.clickable(line, game.action)
            for text, ink in cells:
                x = canvas.write(x, y, fit(text, columns - x - 1), chosen or ink) + GAP


def _in_one_line(games: Sequence[GameRow]) -> list[list[Run]]:
    rows = [[(game.when, ""), (game.game, ""), run_of(game.result)] for game in games]
    widths = [max(width(text) for text, _ink in column) for column in zip(*rows, strict=True)]
    return [
        [*map(_padded, row, widths), (", ".join(game.opponents), "")]
        for row, game in zip(rows, games, strict=True)
    ]


def _in_two_lines(games: Sequence[GameRow]) -> list[list[Run]]:
    return [
        line
        for game in games
        for line in (
            [cell for cell in ((game.game, ""), run_of(game.result)) if cell[0]],
            [(f"  {game.when}", "muted"), (", ".join(game.opponents), "muted")],
        )
    ]


def _padded(cell: Run, cells: int) -> Run:
    text, ink = cell
    return text + " " * (cells - width(text)), ink
