"""A chart of the game: one strip a seat, all on one scale."""

import math
from collections.abc import Collection, Sequence

from textual.geometry import Region

from tui.drawing.canvas import Canvas, fit

SEAT_INKS = ("gold", "teal", "pink", "lime", "blue", "red", "grey", "magic")
_BLOCKS = " ▁▂▃▄▅▆▇█"
MAX_STRIP_ROWS = 5


def seat_ink(seat: int) -> str:
    return SEAT_INKS[seat]


def draw_chart(
    canvas: Canvas,
    area: Region,
    names: Sequence[str],
    standings: Sequence[Sequence[int]],
    out: Collection[int],
) -> None:
    """Separate strips, because lines that cross can be told apart only by their colour."""
    rows = min(max(area.height // len(names), 1), MAX_STRIP_ROWS)
    left, columns = area.x + 18, area.width - 22
    top = max(max(max(standing) for standing in standings), 1)
    eighths = 7 * rows  # so that a full strip does not touch the next
    last = len(standings) - 1
    samples = [standings[round(column * last / (columns - 1))] for column in range(columns)]
    for seat, name in enumerate(names):
        base = area.y + (seat + 1) * rows - 1
        canvas.write(area.x, base, fit(name, 17), seat_ink(seat))
        final = "out" if seat in out else str(standings[-1][seat])  # 0 cards would be a win
        canvas.write(left + columns + 1, base, final, "bold")
        heights = [math.ceil(sample[seat] / top * eighths) for sample in samples]
        for row in range(rows):
            blocks = "".join(_BLOCKS[min(max(height - 8 * row, 0), 8)] for height in heights)
            canvas.write(left, base - row, blocks, seat_ink(seat))
