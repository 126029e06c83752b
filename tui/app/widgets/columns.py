"""Rows in columns. Cells are Text, which DataTable does not read as markup."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.widgets import DataTable


class Columns(DataTable[Text]):
    def __init__(self, title: str, widths: Sequence[int], *, id: str, pick: bool) -> None:
        """After `widths`, a last column takes the rest. With `pick`, a row can be selected."""
        super().__init__(show_header=False, cursor_type="row" if pick else "none", id=id)
        self.border_title = title
        self._widths = widths
        self._texts: list[list[Text]] = []
        self._rest = 0

    def on_mount(self) -> None:
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        """DataTable has no column that stretches, and would cut one off with no sign of it."""
        used = sum(self._widths) + 2 * self.cell_padding * (len(self._widths) + 1)
        if (rest := max(self.scrollable_content_region.width - used, 1)) != self._rest:
            self._rest, cursor = rest, self.cursor_row
            self.clear(columns=True)
            for width in (*self._widths, rest):
                self.add_column("", width=width)
            self.add_rows(self._texts)
            self.move_cursor(row=cursor)

    def add(self, *cells: tuple[str, str]) -> None:
        """Each cell is its text and a style."""
        self._texts.append([Text(*cell, no_wrap=True, overflow="ellipsis") for cell in cells])
        self.add_row(*self._texts[-1])

    def on_click(self, event: events.Click) -> None:
        """DataTable selects only the row that its cursor is on, which would take two clicks."""
        if (row := event.style.meta.get("row")) is not None:
            self.move_cursor(row=row, column=event.style.meta["column"])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With no rows, DataTable's keys report a cursor on row -1."""
        return self.row_count > 0
