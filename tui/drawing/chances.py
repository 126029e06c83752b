"""The graph of a review: each seat's chance of winning, with faults and turning points."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas, fit, width
from tui.drawing.chart import draw_strip
from tui.drawing.faces import ink_of
from tui.drawing.tones import TONE_INKS
from tui.present.review import ReviewShown

ROW = "row:"  # a click on a choice presses this, followed by the choice's index
MARK_ROWS = 2
LEAST_ROWS = MARK_ROWS + 1
NAME_CELLS = 17
FIGURE_CELLS = 5  # " 100%"


def draw_chances(canvas: Canvas, area: Region, shown: ReviewShown) -> None:
    """Draw a strip for each seat. The reviewed seat's is last and tallest, just above its marks.

    It is the only one if there are too few rows for all.
    """
    height, curves = area.height - MARK_ROWS, sorted(shown.curves, key=lambda curve: curve.own)
    if not (points := len(curves[0].chances)):
        return
    if height < len(curves):
        curves = curves[-1:]
    left = area.x + min(max(width(c.name) for c in curves), NAME_CELLS, area.width // 4) + 1
    columns = area.right - left - FIGURE_CELLS
    rows = max(height // (len(curves) + 2), 1)

    def column(at: int) -> int:
        return left + (2 * at + 1) * columns // (2 * points)

    samples = [(2 * x + 1) * points // (2 * columns) for x in range(columns)]
    for x, at in enumerate(samples, left):
        if at < len(shown.choices):
            canvas.clickable(Region(x, area.y, 1, area.height), f"{ROW}{at}")
    y, bottom = area.y, area.y + height
    for curve in curves:
        strip, ink = (
            Region(left, y, columns, bottom - y if curve.own else rows),
            ink_of(curve.avatar),
        )
        draw_strip(canvas, strip, [curve.chances[at] for at in samples], ink)
        y, ink = strip.bottom, "bold " * curve.own + ink
        canvas.write(area.x, y - 1, fit(curve.name, left - area.x - 1), ink)
        canvas.write(strip.right + 1, y - 1, f"{curve.chances[shown.chosen]:4.0%}", ink)

    canvas.fill(Region(left, bottom, columns, 1), "faint", "─")
    marked: set[int] = set()
    faults = ((at, choice) for at, choice in enumerate(shown.choices) if choice.sign)
    for at, choice in sorted(faults, key=lambda pair: -pair[1].loss):
        x = column(at)
        if marked.isdisjoint(range(x - 1, x + width(choice.sign) + 1)):  # no two may run together
            end = canvas.write(x, bottom, choice.sign, TONE_INKS[choice.grade.tone])
            marked.update(range(x, end))
            canvas.clickable(Region(x, bottom, end - x, 1), f"{ROW}{at}")
    for number, at in enumerate(shown.turning_points, 1):
        canvas.write(column(at) + 1, bottom + 1, str(number), "bold reverse magic")
        canvas.clickable(Region(column(at) + 1, bottom + 1, 1, 1), f"{ROW}{at}")
    canvas.write(column(shown.chosen), bottom + 1, "▲", "bold")
