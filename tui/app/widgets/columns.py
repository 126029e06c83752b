"""Rows in columns. Cells are Text, which DataTable does not read as markup."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.widgets import DataTable


class Columns(DataTable[Text]):
    def __init__(self, title: str, widths: Sequence[int | None], *, id: str, pick: bool) -> None:
        """A width of None fits the column to its cells. With `pick`, a row can be selected."""
        super().__init__(show_header=False, cursor_type="row" if pick else "none", id=id)
        self.border_title = title
        self._widths = widths

    def on_mount(self) -> None:
        for width in self._widths:
            self.add_column("", width=width)

    def add(self, *cells: tuple[str, str]) -> None:
        """Each cell is its text and a style."""
        self.add_row(*(Text(*cell, no_wrap=True, overflow="ellipsis") for cell in cells))

    def on_click(self, event: events.Click) -> None:
        """DataTable selects only the row that its cursor is on, which would take two clicks."""
        if (row := event.style.meta.get("row")) is not None:
            self.move_cursor(row=row, column=event.style.meta["column"])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With no rows, DataTable's keys report a cursor on row -1."""
        return self.row_count > 0
