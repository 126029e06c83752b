"""Titled boxes of text, above the story."""

from collections.abc import Iterable, Sequence

from textual.geometry import Region

from tui.drawing.canvas import Canvas, Run, wrap

NoteLine = Run | list[Run]
Note = tuple[str, Sequence[NoteLine], str]  # a title, the lines, and the ink of the box


def wrapped(cells: int, *texts: str) -> list[Run]:
    """Return the texts as a note's lines, each at most `cells` wide."""
    return [(line, "text") for text in texts for line in wrap(text, cells)]


def draw_notes(canvas: Canvas, area: Region, notes: Iterable[Note]) -> Region:
    """Draw as many notes as fit, from the top, and return the rest of the area."""
    for title, lines, ink in notes:
        if area.height < 3:
            break
        box, area = area.split_horizontal(min(len(lines) + 2, area.height))
        canvas.box(box, ink)
        canvas.write(box.x + 1, box.y, f" {title} ", f"bold {ink}")
        for y, line in enumerate(lines[: box.height - 2], box.y + 1):
            canvas.write(box.x + 1, y, line if isinstance(line, list) else [line])
    return area
