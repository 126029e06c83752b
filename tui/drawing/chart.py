"""A chart of the game: one strip a seat, all on one scale."""

import math
from collections.abc import Collection, Sequence
from typing import TypeVar

from textual.geometry import Region

from tui.drawing.canvas import Canvas, fit

SEAT_INKS = ("gold", "teal", "pink", "lime", "blue", "red", "grey", "magic")
_BLOCKS = " ▁▂▃▄▅▆▇█"
MAX_STRIP_ROWS = 5
NAME_CELLS = 17

T = TypeVar("T")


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
    left, columns = area.x + NAME_CELLS + 1, area.width - NAME_CELLS - 5
    top = max(max(max(standing) for standing in standings), 1)
    samples = _sampled(standings, columns)
    for seat, name in enumerate(names):
        strip = Region(left, area.y + seat * rows, columns, rows)
        canvas.write(area.x, strip.bottom - 1, fit(name, NAME_CELLS), seat_ink(seat))
        final = "out" if seat in out else str(standings[-1][seat])  # 0 cards would be a win
        canvas.write(strip.right + 1, strip.bottom - 1, final, "bold")
        draw_strip(canvas, strip, [sample[seat] / top for sample in samples], seat_ink(seat))


def draw_strip(canvas: Canvas, area: Region, shares: Sequence[float], ink: str) -> None:
    """A column for each share of the full height."""
    eighths = 7 * area.height  # so that a full strip does not touch the next
    heights = [math.ceil(share * eighths) for share in shares]
    for row in range(area.height):
        blocks = "".join(_BLOCKS[min(max(height - 8 * row, 0), 8)] for height in heights)
        canvas.write(area.x, area.bottom - 1 - row, blocks, ink)


def sparkline(shares: Sequence[float], cells: int) -> str:
    """With no blanks, which a chat program would swallow."""
    return "".join(_BLOCKS[1 + round(7 * max(share, 0))] for share in _sampled(shares, cells))


def _sampled(values: Sequence[T], count: int) -> list[T]:
    return [values[round(at * (len(values) - 1) / (count - 1))] for at in range(count)]
