"""A picture of what a program has put on a terminal, and what a QR decoder reads in it."""

import re

import pytest
from rich.ansi import AnsiDecoder
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import TerminalTheme

_WHY = "it needs the extra `browser`, for pillow and zxing-cpp"
zxingcpp = pytest.importorskip("zxingcpp", reason=_WHY)
Image = pytest.importorskip("PIL.Image", reason=_WHY)
ImageDraw = pytest.importorskip("PIL.ImageDraw", reason=_WHY)

CELL_WIDTH, CELL_HEIGHT = 8, 17
_GREYS = [(46, 52, 54), *[(128, 128, 128)] * 6, (211, 215, 207)]  # black and white are a little off
DARK_TERMINAL = TerminalTheme((20, 20, 24), (200, 200, 200), _GREYS)
LIGHT_TERMINAL = TerminalTheme((250, 248, 240), (40, 40, 40), _GREYS)

_BLOCKS = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}  # from where to where down the cell
_MOVE = re.compile(r"\x1b\[(?:(\d+);(\d+))?H")
_MODES = re.compile(r"\x1b\[[?<>=]?[\d;]*[ $]?[a-ln-zA-GI-Z]|\x1b\].*?(?:\x07|\x1b\\)|[\r\x07]")


def cells_of(output):
    """Return each cell's character and style, by column and row, after a terminal got this text."""
    cells, decoder, console = {}, AnsiDecoder(), Console()
    first, *rest = _MOVE.split(_MODES.sub("", output))
    moves = [(1, 1, first), *zip(rest[::3], rest[1::3], rest[2::3], strict=True)]
    for row, column, written in moves:
        for down, line in enumerate(written.split("\n")):
            x, y = 0 if down else int(column or 1) - 1, int(row or 1) - 1 + down
            for text, style, _control in decoder.decode_line(line).render(console):
                cells |= {(x + at, y): (each, style or Style()) for at, each in enumerate(text)}
                x += len(text)
    return cells


def photograph(output, terminal, size=(80, 24)):
    """Return the picture of a window. Whatever is written outside it is lost."""
    columns, rows = size
    pixels = (columns * CELL_WIDTH, rows * CELL_HEIGHT)
    pen = ImageDraw.Draw(picture := Image.new("RGB", pixels, terminal.background_color))
    for (column, row), (character, style) in cells_of(output).items():
        ink, paper = terminal.foreground_color, terminal.background_color
        ink = style.color.get_truecolor(terminal) if style.color else ink
        paper = style.bgcolor.get_truecolor(terminal, foreground=False) if style.bgcolor else paper
        ink, paper = (paper, ink) if style.reverse else (ink, paper)
        x, y = column * CELL_WIDTH, row * CELL_HEIGHT
        pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
        if character in _BLOCKS:
            top, bottom = (y + int(part * CELL_HEIGHT) for part in _BLOCKS[character])
            pen.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), ink)
        elif character != " ":
            pen.text((x, y), character, ink)
    return picture


def scan(output, terminal, size=(80, 24)):
    """Return the text of the code on a terminal, if any. Light on dark does not count."""
    found = zxingcpp.read_barcodes(photograph(output, terminal, size), try_invert=False)
    return next((code.text for code in found if code.format == zxingcpp.QRCode), None)
