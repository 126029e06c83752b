"""A scrolling table that can have any number of rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.geometry import Region, clamp
from textual.message import Message

from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Run, fit

WHEEL_ROWS = 3


class Columns(Picture, can_focus=True):
    """A table with a cursor. It calls `cells` only for the rows that are in view."""

    BINDINGS: ClassVar = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("home,ctrl+home", "jump(0)", show=False),
        Binding("end,ctrl+end", "jump(1)", show=False),
        Binding("enter", "choose", show=False),
    ]

    class Moved(Message):
        """The cursor has moved."""

    @dataclass
    class Chosen(Message):
        """The player pressed Enter on a row, or clicked it."""

        columns: "Columns"

    def __init__(
        self, title: str, widths: Sequence[int], cells: Callable[[int], Sequence[Run]], *, id: str
    ) -> None:
        """`widths` are for all but the last column. A row's last cell takes the rest of it."""
        super().__init__(self._draw_rows, id=id, title=title)
        self._widths, self._cells = widths, cells
        self.row_count = self.cursor = self.top = 0

    def _draw_rows(self, canvas: Canvas) -> None:
        columns, rows = canvas.region.size
        self.top = clamp(self.top, max(self.cursor - rows + 1, 0), self.cursor)
        for y, row in enumerate(range(self.top, min(self.top + rows, self.row_count))):
            chosen = "bold reverse accent" if row == self.cursor and self.has_focus else ""
            canvas.fill(Region(0, y, columns, 1), chosen)
            cells, x = self._cells(row), 1
            for at, (text, ink) in enumerate(cells):
                room = self._widths[at] if at < len(cells) - 1 else columns - x - 1
                canvas.write(x, y, fit(text, room), chosen or ink)
                x += room + 2

    def redraw(self) -> None:
        hides_some = self.row_count > self.size.height
        self.border_subtitle = f"{self.cursor + 1:,} of {self.row_count:,}" * hides_some
        super().redraw()

    def _go(self, row: int) -> None:
        self.cursor = clamp(row, 0, max(self.row_count - 1, 0))
        self.redraw()
        self.post_message(self.Moved())

    def action_move(self, by: int) -> None:
        self._go(self.cursor + by)

    def action_page(self, by: int) -> None:
        self._go(self.cursor + by * self.size.height)

    def action_jump(self, end: int) -> None:
        self._go(end * self.row_count)

    def action_choose(self) -> None:
        if self.row_count:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and self.top + at.y < self.row_count:
            self._go(self.top + at.y)
            self.action_choose()

    def on_mouse_scroll_up(self) -> None:
        self.action_move(-WHEEL_ROWS)

    def on_mouse_scroll_down(self) -> None:
        self.action_move(WHEEL_ROWS)
