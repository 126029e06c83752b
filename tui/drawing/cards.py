"""Playing cards, and the pixel art on them. A cell holds two pixels, one above the other."""

from functools import lru_cache

from textual.geometry import Offset, Region, Size

from tui.drawing.canvas import Canvas
from tui.present.art import Sprite

CHIP = Size(5, 3)  # the size of a card in flight


@lru_cache(maxsize=256)
def pixels(sprite: Sprite, large: bool = False) -> tuple[str, ...]:
    """Return a sprite as rows of block characters."""
    rows = _doubled(sprite) if large else sprite
    return tuple(
        "".join(" ▄▀█"[2 * (a == "#") + (b == "#")] for a, b in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    )


def _doubled(sprite: Sprite) -> Sprite:
    """Return a sprite at twice the size, with steps smoothed into slopes (the Scale2x rule)."""

    def at(x: int, y: int) -> str:
        return sprite[y][x] if 0 <= y < len(sprite) and 0 <= x < len(sprite[0]) else "."

    def pixel(x: int, y: int, dx: int, dy: int) -> str:
        beside, above = at(x + dx, y), at(x, y + dy)
        on_slope = beside == above and beside not in (at(x - dx, y), at(x, y - dy))
        return beside if on_slope else at(x, y)

    return tuple(
        "".join(pixel(x, y, dx, dy) for x in range(len(sprite[0])) for dx in (-1, 1))
        for y in range(len(sprite))
        for dy in (-1, 1)
    )


def draw_sprite(
    canvas: Canvas, area: Region, sprite: Sprite, ink: str, large: bool = False
) -> None:
    for row, line in enumerate(pixels(sprite, large)):
        canvas.centre(area, row, [(line, ink)])


def draw_back(canvas: Canvas, area: Region, ink: str = "magic") -> None:
    canvas.box(area, ink)
    canvas.fill(area.shrink((1, 1, 1, 1)), ink, "▒")


def draw_flight(canvas: Canvas, start: Region, end: Region, progress: float) -> None:
    """Draw a card on its way from the middle of one area to the middle of another."""
    if 0 <= progress < 1:
        (x0, y0), (x1, y1) = start.center, end.center
        eased = 1 - (1 - progress) ** 2
        middle = Offset(round(x0 + (x1 - x0) * eased), round(y0 + (y1 - y0) * eased))
        draw_back(canvas, Region.from_offset(middle - (CHIP.width // 2, CHIP.height // 2), CHIP))


def spread(area: Region, count: int, size: Size, most_gap: int = 4) -> list[Region]:
    """Return places for `count` things in a row, centred in `area`."""
    gap = max(min((area.width - count * size.width) // max(count, 1), most_gap), 0)
    left = area.x + (area.width - count * (size.width + gap) + gap) // 2
    return [Region(left + n * (size.width + gap), area.y, *size) for n in range(count)]
