"""The player's record: results by opposition, their own habits, and each friend's."""

import asyncio
from collections.abc import Iterable, Iterator
from time import monotonic

from textual import work
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from netcore.analysis.study.history import History
from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.lines import inked
from tui.drawing.canvas import KeyHint, width
from tui.language import _
from tui.log_reader import COUNT_EVERY
from tui.present.record import HabitRow, RecordPresenter, RecordShown
from tui.wiring import new_workers

BAR = 16  # cells
GAP = "  "  # between columns
MARGINS = 5  # the sheet's padding and its scroll bar


class RecordScreen(PresenterScreen[RecordShown]):
    """Shows the player's record, which fills in as their logs are studied."""

    AUTO_FOCUS = "VerticalScroll"
    presenter: RecordPresenter

    def __init__(self) -> None:
        super().__init__(RecordPresenter())
        self._sheet = Static()

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(self._sheet, classes="sheet")

    def lay_out(self) -> None:
        columns = self.size.width - MARGINS
        lines = [*_results(self.shown, columns), *_habits(self.shown, columns)]
        self._sheet.update(Content("\n").join(lines))

    def on_resize(self) -> None:  # type: ignore[override]  # Textual calls the base's handler too
        self.lay_out()

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("↑ ↓", _("scroll")), *super().key_hints()]

    def on_mount(self) -> None:
        self._read_logs()

    @work
    async def _read_logs(self) -> None:
        history = await asyncio.to_thread(History, self.app.home)
        waiting, workers, shown_at = await asyncio.to_thread(history.unstudied), new_workers(), 0.0
        for done, at in enumerate(waiting):
            if monotonic() > shown_at + COUNT_EVERY:
                await self._count(history, len(waiting) - done)
                shown_at = monotonic()
            await workers.run_in_pieces(history.study(at))
        await self._count(history, 0)

    async def _count(self, history: History, unstudied: int) -> None:
        self.presenter.show(await asyncio.to_thread(history.career), unstudied)
        self.update()


def _results(shown: RecordShown, columns: int) -> list[Content]:
    """Return a table if it fits, and otherwise sentences."""
    if not shown.results:
        return [Content(shown.text)]
    rows = [("", *shown.headings), *((r.game, r.against, *r.figures) for r in shown.results)]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    heading, *lines = (
        GAP.join(_padded(text, widths[at], right=at > 1) for at, text in enumerate(row))
        for row in rows
    )
    if width(heading) > columns:
        return [Content(row.sentence) for row in shown.results]
    return [inked(heading, "muted"), *map(Content, lines)]


def _habits(shown: RecordShown, columns: int) -> Iterator[Content]:
    """Put each bar beside its name if all of them fit there, and otherwise below it."""
    rows = [row for group in shown.habits for row in group.rows]
    names = max((width(row.name + GAP) for row in rows), default=0)
    is_beside = all(names + _bar(row).cell_length <= columns for row in rows)
    for group in shown.habits:
        yield inked(f"\n{group.title}", "bold accent")
        for row in group.rows:
            name = _padded(row.name, names) if is_beside else f"{row.name}\n"
            yield Content.assemble(name, _bar(row))


def _bar(row: HabitRow) -> Content:
    full = round(BAR * row.share)
    bar = inked("█" * full, "magic"), inked("░" * (BAR - full), "faint")
    return Content.assemble(*bar, f" {row.figure}")


def _padded(text: str, cells: int, *, right: bool = False) -> str:
    blank = " " * (cells - width(text))
    return blank + text if right else text + blank
