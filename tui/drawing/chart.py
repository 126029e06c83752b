"""Charts made of blocks."""

import math
from collections.abc import Sequence

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.sparkline import BLOCKS


def draw_strip(canvas: Canvas, area: Region, shares: Sequence[float], ink: str) -> None:
    """Draw a bar chart, with a column for each share of the full height."""
    eighths = 7 * area.height  # so that a full strip does not touch the next
    heights = [math.ceil(share * eighths) for share in shares]
    for row in range(area.height):
        blocks = "".join(BLOCKS[min(max(height - 8 * row, 0), 8)] for height in heights)
        canvas.write(area.x, area.bottom - 1 - row, blocks, ink)
