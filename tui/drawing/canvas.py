"""A grid of cells to draw on. Text is never parsed as markup here.

Styles are given as inks. An ink is a string of Rich's style words and the palette's colour names,
such as "bold accent" or "muted on panel".
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size
from textual.geometry import Region

from netcore.text import needed_invisibles

Run = tuple[str, str]  # some text and its ink
Text = str | Sequence[Run]

ROUND, HEAVY, DOUBLE = "╭╮╰╯─│", "┏┓┗┛━┃", "╔╗╚╝═║"
MAX_MARKS = 5  # combining marks kept on one character; Burmese needs that many


class KeyHint(NamedTuple):
    """An entry in a bar of keys. A click on it presses `key`."""

    shown: str
    does: str
    key: str = ""


class Canvas:
    """Characters and their inks, cell by cell, with the areas that can be clicked.

    Whatever is drawn outside it is clipped. The second cell of a wide character is empty.
    """

    def __init__(self, width: int, height: int, *, plain: bool = False) -> None:
        self.plain = plain  # whether the terminal will get ASCII in place of blocks and lines
        self.region = Region(0, 0, width, height)
        self.characters = [[" "] * width for _ in range(height)]
        self.inks = [[""] * width for _ in range(height)]
        self.moving = False  # set by whoever draws something that needs another frame soon
        self._clickable: list[tuple[Region, str]] = []

    def write(self, x: int, y: int, text: Text, ink: str = "") -> int:
        """Write text on one row, and return the column after it."""
        if isinstance(text, str):
            return self._put(x, y, _cells(text), ink)
        for words, own_ink in text:
            x = self._put(x, y, _cells(words), own_ink or ink)
        return x

    def _put(self, x: int, y: int, cells: Sequence[str], ink: str) -> int:
        """Put cells on a row, and leave no half of a wide character, old or new."""
        _, _, columns, rows = self.region
        end = after = x + len(cells)
        if not (cells and columns and 0 <= y < rows and x < columns and end > 0):
            return after
        if end > columns:
            *kept, last, first_lost = cells[: columns - x + 1]
            cells, end = (*kept, last if first_lost else " "), columns
        if x < 0:
            cells, x = (cells[-x] or " ", *cells[1 - x :]), 0
        row = self.characters[y]
        if not row[x]:
            row[x - 1] = " "
        if end < columns and not row[end]:
            row[end] = " "
        row[x:end] = cells
        self.inks[y][x:end] = [ink] * (end - x)
        return after

    def paste(self, x: int, y: int, picture: "Canvas") -> None:
        """Copy a smaller canvas here, which is quicker than drawing it again."""
        first, end = max(x, 0), min(x + picture.region.width, self.region.width)
        for row, (cells, inks) in enumerate(zip(picture.characters, picture.inks, strict=True), y):
            self._put(x, row, cells, "")
            if first < end and 0 <= row < self.region.height:
                self.inks[row][first:end] = inks[first - x : end - x]

    def centre(self, area: Region, row: int, text: Text, ink: str = "") -> None:
        if isinstance(text, str):
            text = fit(text, area.width)
        self.write(area.x + (area.width - width(text)) // 2, area.y + row, text, ink)

    def paragraph(self, area: Region, text: str, ink: str = "", *, centred: bool = False) -> int:
        """Write wrapped text, cut short if need be, and return the number of rows used."""
        lines = list(wrap(text, area.width))
        if len(lines) > area.height > 0:
            lines[area.height - 1] = fit(" ".join(lines[area.height - 1 :]), area.width)
        for row, line in enumerate(lines[: area.height]):
            if centred:
                self.centre(area, row, line, ink)
            else:
                self.write(area.x, area.y + row, line, ink)
        return min(len(lines), area.height)

    def fill(self, area: Region, ink: str = "", character: str = " ") -> None:
        cells = _cells(character * area.width)
        for y in area.line_range:
            self._put(area.x, y, cells, ink)

    def box(self, area: Region, ink: str, lines: str = ROUND) -> None:
        """Draw a frame, and clear its inside."""
        inner = area.width - 2
        self.write(area.x, area.y, lines[0] + lines[4] * inner + lines[1], ink)
        sides = _cells(lines[5] + " " * inner + lines[5])
        for y in area.line_range[1:-1]:
            self._put(area.x, y, sides, ink)
        self.write(area.x, area.bottom - 1, lines[2] + lines[4] * inner + lines[3], ink)

    def bar(self, x: int, y: int, length: int, fraction: float, ink: str) -> int:
        full = round(length * min(max(fraction, 0), 1))
        return self.write(x, y, [("█" * full, ink), ("░" * (length - full), "faint")])

    def button(self, x: int, y: int, hint: KeyHint, ink: str = "accent") -> int:
        end = self.write(x, y, f" {hint.shown}  {hint.does} ", f"bold reverse {ink}")
        self.clickable(Region(x, y, end - x, 1), hint.key)
        return end

    def clickable(self, area: Region, key: str) -> None:
        """Make a click in `area` press `key`."""
        if key:
            self._clickable.append((area, key))

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for area, key in reversed(self._clickable) if area.contains(x, y)), None)

    def runs(self, y: int) -> list[Run]:
        """Return a row in few runs, since each costs an escape code. Blanks join the run before."""
        runs: list[Run] = []
        row, end = self.characters[y], 0
        for ink, alike in groupby(self.inks[y]):
            start, end = end, end + len(list(alike))
            text = "".join(row[start:end])
            last, last_ink = runs[-1] if runs else ("", ink)
            if ink == last_ink or (text.isspace() and _backdrop(ink) == _backdrop(last_ink)):
                runs[-1:] = [(last + text, last_ink)]
            else:
                runs.append((text, ink))
        return runs

    def __str__(self) -> str:
        return "\n".join("".join(row).rstrip() for row in self.characters)


@lru_cache(maxsize=256)
def _backdrop(ink: str) -> str:
    """Return the part of an ink that shows on a blank cell."""
    return ink if "reverse" in ink or "strike" in ink else ink.partition("on ")[2]


def width(text: Text) -> int:
    if isinstance(text, str):
        return len(_cells(text))
    return sum([len(_cells(words)) for words, _ink in text])


def fit(text: str, cells: int) -> str:
    """Return the text, cut short with an ellipsis if it is wider than `cells`."""
    if width(text) <= cells:
        return text
    return set_cell_size(text, cells - 1).rstrip() + "…" if cells > 0 else ""


@lru_cache(maxsize=1024)
def wrap(text: str, cells: int) -> tuple[str, ...]:
    cells = max(cells, 2)  # a wide character needs two
    lines: list[str] = []
    for word in text.split():
        if lines and width(lines[-1]) + 1 + width(word) <= cells:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, cells)
    return tuple(lines)


@lru_cache(maxsize=4096)
def _cells(text: str) -> tuple[str, ...]:
    cells: list[str] = []
    needed = needed_invisibles(text)
    for at, character in enumerate(text):
        kind = unicodedata.category(character)[0]
        # Characters that join or restyle an emoji are dropped: terminals disagree on the width.
        spells = at in needed and _is_writing(text[at - 1])
        if character in "\ufe0e\ufe0f" or (kind == "C" and not spells):
            continue
        if size := 0 if kind == "C" else cell_len(character):
            cells += [character, ""][:size]
        elif cells and (kind == "M" or spells):
            last = -1 if cells[-1] else -2
            if len(cells[last]) <= MAX_MARKS:
                cells[last] += character
    return tuple(cells)


def _is_writing(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" and character != "\ufe0f"
