"""Drawing a QR code so that a camera reads it, whatever the terminal's own colours."""

from textual.geometry import Size

from tui.drawing.canvas import Canvas
from tui.present.qr_code import DARK, LIGHT, Modules, in_blocks, in_pairs

_COLOURS = {DARK: "#000000", LIGHT: "#ffffff"}


def size_of(modules: Modules, *, plain: bool) -> Size:
    """Return the cells that a code takes. ASCII has no half blocks, so it needs four times more."""
    side = len(modules)
    return Size(2 * side, side) if plain else Size(side, (side + 1) // 2)


def draw_in_colour(canvas: Canvas, modules: Modules) -> None:
    """Draw black on white. Backgrounds do most of it, since they leave no gap between rows."""
    doubled = [[(module, module) for module in row for _half in "lr"] for row in modules]
    for y, row in enumerate(doubled if canvas.plain else in_pairs(modules)):
        for x, (upper, lower) in enumerate(row):
            ink = f"{_COLOURS[lower]} on {_COLOURS[upper]}"
            canvas.write(x, y, " " if upper == lower else "▄", ink)


def draw_without_colour(canvas: Canvas, modules: Modules, *, on_light: bool) -> None:
    """Draw in the colour of text: in blocks, or in ASCII as reversed spaces."""
    if not canvas.plain:
        for y, blocks in enumerate(in_blocks(modules, on_light=on_light)):
            canvas.write(0, y, blocks)
        return
    for y, row in enumerate(modules):
        canvas.write(0, y, [("  ", "reverse" * ((module == DARK) == on_light)) for module in row])
