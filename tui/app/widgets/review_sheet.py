"""The body of the review's screen: its summary, graph, list of choices and reason."""

from collections.abc import Callable, Iterable

from textual.geometry import Region

from tui.app.widgets.picture import Picture
from tui.drawing import chances
from tui.drawing.canvas import Canvas, Run, width, wrap
from tui.drawing.tones import TONE_INKS, run_of
from tui.present.data import Line
from tui.present.review import ReviewShown

REASON_ROWS = 5  # kept for the reason, so that the rest stays put unless one is longer
FRAME_ROWS = 2
LEAST_LIST_ROWS = 3
LEAST_TEXT_CELLS = 36  # for a move; with fewer, only a sign shows its grade
CHOSEN = "bold reverse accent"


class ReviewSheet(Picture):
    """Draws a review. Words are never cut: the list gives up rows first, and then the graph."""

    DEFAULT_CSS = "ReviewSheet { height: 1fr; }"

    def __init__(self, shown: Callable[[], ReviewShown]) -> None:
        super().__init__(self._draw_all, id="review")
        self._shown = shown
        self._top = 0  # the first choice in view

    def _draw_all(self, canvas: Canvas) -> None:
        shown, area = self._shown(), canvas.region.shrink((0, 1, 0, 1))
        summary, reason = (_wrapped(lines, area.width) for lines in (shown.summary, shown.reason))
        _write(canvas, area, summary)
        rows = _Rows(shown, area.width - 2)
        least = FRAME_ROWS + max(len(rows.of(shown.chosen)) if shown.choices else 0, 1)
        free = area.height - len(summary) - max(len(reason), REASON_ROWS)
        graph = min(3 * free // 5, free - max(least, FRAME_ROWS + LEAST_LIST_ROWS))
        if graph < chances.LEAST_ROWS:
            graph = chances.LEAST_ROWS if free - least >= chances.LEAST_ROWS else 0
        y = len(summary)
        if graph:
            chances.draw_chances(canvas, Region(area.x, y, area.width, graph), shown)
        if free - graph >= least:
            self._draw_list(canvas, Region(0, y + graph, canvas.region.width, free - graph), rows)
        _write(canvas, area.shrink((y + free, 0, 0, 0)), reason)

    def _draw_list(self, canvas: Canvas, frame: Region, rows: "_Rows") -> None:
        shown, inside = rows.shown, frame.shrink((1, 1, 1, 1))
        canvas.box(frame, "faint")
        canvas.write(frame.x + 2, frame.y, f" {shown.heading} ", "bold")
        if not shown.choices:
            return
        place = f" {shown.chosen + 1}/{len(shown.choices)} "
        canvas.write(frame.right - 2 - width(place), frame.bottom - 1, place, "muted")
        self._top = min(max(self._top, shown.chosen - inside.height + 1), shown.chosen)
        while sum(len(rows.of(at)) for at in range(self._top, shown.chosen + 1)) > inside.height:
            self._top += 1
        y = inside.y
        for at in range(self._top, len(shown.choices)):
            lines, ink = rows.of(at), CHOSEN * (at == shown.chosen)
            if not inside.contains_region(row := Region(inside.x, y, inside.width, len(lines))):
                break
            canvas.fill(row, ink)
            canvas.clickable(row, f"{chances.ROW}{at}")
            for runs in lines:
                canvas.write(row.x + 1, y, [(text, ink or own) for text, own in runs])
                y += 1


class _Rows:
    """Lays out the choices in columns. Only the chosen one wraps to show its question too."""

    def __init__(self, shown: ReviewShown, cells: int) -> None:
        self.shown = shown
        self._digits = len(str(len(shown.choices)))
        self._indent = self._digits + width(" 100% ?? ")
        self._grade_cells = 2 + max(map(width, {c.grade.text for c in shown.choices}), default=0)
        if cells - self._indent - self._grade_cells < LEAST_TEXT_CELLS:
            self._grade_cells = 0
        self._indent += self._grade_cells
        self._text_cells = cells - self._indent

    def of(self, at: int) -> list[list[Run]]:
        choice = self.shown.choices[at]
        text = " · ".join(filter(None, (choice.played, choice.question)))
        if at != self.shown.chosen and width(text) > self._text_cells:
            text = choice.played or text
        first, *rest = wrap(text, self._text_cells) or ("",)
        grade = choice.grade.text + " " * (self._grade_cells - width(choice.grade.text))
        start = [
            (f"{at + 1:{self._digits}}", "muted"),
            (f" {choice.chance:>4} ", ""),
            (f"{choice.sign:2} {grade if self._grade_cells else ''}", TONE_INKS[choice.grade.tone]),
        ]
        return [[*start, (first, "")], *([(" " * self._indent + line, "")] for line in rest)]


def _wrapped(lines: Iterable[Line], cells: int) -> list[Run]:
    return [(part, ink) for text, ink in map(run_of, lines) for part in wrap(text, cells)]


def _write(canvas: Canvas, area: Region, lines: Iterable[Run]) -> None:
    for y, line in enumerate(lines, area.y):
        canvas.write(area.x, y, [line])
