"""A score's tables, laid out for whatever width there is."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.widgets import Static

from tui.app.widgets.lines import content_of, inked
from tui.drawing.canvas import width
from tui.present.score import ScoreSection

GAP = 2  # cells before each column


class ScoreSheet(Static):
    """Shows the sections of a score, one below another."""

    def __init__(self, sections: Sequence[ScoreSection] = (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._sections = sections

    def show(self, sections: Sequence[ScoreSection]) -> None:
        self._sections = sections
        self._lay_out()

    def on_mount(self) -> None:
        self._lay_out()

    def on_resize(self) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        columns = self.size.width or self.app.size.width
        tables = [section for section in self._sections if section.rows]
        labels = (text for t in tables for text in (t.title, *(row.name for row in t.rows)))
        first = max(map(width, labels), default=0)
        parts = (Content("\n").join(_rows(each, first, columns)) for each in self._sections)
        self.update(Content("\n\n").join(parts))


def _rows(section: ScoreSection, first: int, columns: int) -> Iterator[Content]:
    """Yield a section, with `first` cells for its first column if there is room for that."""
    cells = [width(heading) + GAP for heading in section.columns]
    first = max(min(first, columns - sum(cells)), 0)

    def row(label: str, ink: str, figures: Sequence[object], figures_ink: str) -> Iterator[Content]:
        if width(label) > first:  # it gets a row to itself
            yield inked(label, ink)
            label = ""
        right = (" " * (n - width(str(f))) + str(f) for n, f in zip(cells, figures, strict=True))
        yield inked(label + " " * (first - width(label)), ink) + inked("".join(right), figures_ink)

    if section.columns:
        yield from row(section.title, "bold accent", section.columns, "muted")
    elif section.title:
        yield inked(section.title, "bold accent")
    for line in section.rows:
        ink = "bold text" if line.own else "text"
        yield from row(line.name, ink, line.figures, ink)
        if line.note:
            yield inked(f"  {line.note}", "muted")
    if section.lines:
        yield content_of(section.lines)
