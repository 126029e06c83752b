"""Charts made of blocks."""

import math
from collections.abc import Sequence
from typing import TypeVar

from textual.geometry import Region

from tui.drawing.canvas import Canvas

_BLOCKS = " ▁▂▃▄▅▆▇█"

T = TypeVar("T")


def draw_strip(canvas: Canvas, area: Region, shares: Sequence[float], ink: str) -> None:
    """Draw a bar chart, with a column for each share of the full height."""
    eighths = 7 * area.height  # so that a full strip does not touch the next
    heights = [math.ceil(share * eighths) for share in shares]
    for row in range(area.height):
        blocks = "".join(_BLOCKS[min(max(height - 8 * row, 0), 8)] for height in heights)
        canvas.write(area.x, area.bottom - 1 - row, blocks, ink)


def sparkline(shares: Sequence[float], cells: int) -> str:
    """Return a chart in one line of text. It has no blanks, which chat programs swallow."""
    return "".join(_BLOCKS[1 + round(7 * max(share, 0))] for share in sampled(shares, cells))


def sampled(values: Sequence[T], count: int) -> list[T]:
    """Return `count` evenly spaced values, from the first to the last."""
    return [values[round(at * (len(values) - 1) / max(count - 1, 1))] for at in range(count)]
