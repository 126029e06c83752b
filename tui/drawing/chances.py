"""The graph of a review: each seat's chance of winning, with faults and turning points."""

from collections.abc import Sequence

from textual.geometry import Region

from netcore.analysis.review.judge import Grade
from netcore.analysis.review.timeline import Timeline
from tui.drawing.canvas import Canvas, Run, fit, width
from tui.drawing.chart import draw_strip

MARKS = {
    Grade.GOOD: ("", "good"),
    Grade.INACCURACY: ("?!", "accent"),
    Grade.MISTAKE: ("?", "bad"),
    Grade.BLUNDER: ("??", "bold bad"),
}
MARK_ROWS = 2
NAME_CELLS = 17


def draw_chances(
    canvas: Canvas, area: Region, players: Sequence[Run], own: int, timeline: Timeline, cursor: int
) -> None:
    """Draw a strip for each seat. The `own` seat's is last and tallest, just above its marks."""
    names, inks = zip(*players, strict=True)
    points, height = timeline.points, area.height - MARK_ROWS
    left = area.x + min(max(map(width, names)), NAME_CELLS) + 1
    columns = area.right - left - 5
    rows = max(height // (len(names) + 2), 1)

    def column(at: int) -> int:
        return left + (2 * at + 1) * columns // (2 * len(points))

    samples = [points[(2 * x + 1) * len(points) // (2 * columns)] for x in range(columns)]
    y, bottom = area.y, area.y + height
    for seat in sorted(range(len(names)), key=lambda seat: seat == own):
        strip = Region(left, y, columns, bottom - y if seat == own else rows)
        draw_strip(canvas, strip, [sample[seat] for sample in samples], inks[seat])
        y, ink = strip.bottom, "bold " * (seat == own) + inks[seat]
        canvas.write(area.x, y - 1, fit(names[seat], left - area.x - 1), ink)
        canvas.write(strip.right + 1, y - 1, f"{points[cursor][seat]:4.0%}", ink)

    canvas.fill(Region(left, bottom, columns, 1), "faint", "─")
    marked: set[int] = set()
    for at, judgement in sorted(enumerate(timeline.judgements), key=lambda pair: -pair[1].loss):
        (mark, ink), x = MARKS[judgement.grade], column(at)
        is_clear = marked.isdisjoint(range(x - 1, x + len(mark) + 1))  # marks must not run together
        if mark and is_clear:
            marked.update(range(x, canvas.write(x, bottom, mark, ink)))
    for number, swing in enumerate(timeline.turning_points, 1):
        canvas.write(column(swing.at) + 1, bottom + 1, str(number), "bold reverse magic")
    canvas.write(column(cursor), bottom + 1, "▲", "bold")
