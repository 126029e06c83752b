"""What goes beside or above a board: notices in boxes, and the story below them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from tui.drawing.canvas import Canvas, Run, width, wrap
from tui.drawing.tones import TONE_INKS, run_of
from tui.present.board import CountShown, StoryLine
from tui.present.data import Line, Notice, Tone
from tui.present.story import any_of

Runs = Sequence[Run]
_RAIL = ("│ ", "faint")


class Box(NamedTuple):
    """A notice or a count, laid out for one width."""

    title: str
    rows: Sequence[Runs]
    ink: str
    foot: str = ""  # on its lower edge

    @property
    def height(self) -> int:
        return len(self.rows) + 2

    def fits(self, area: Region) -> bool:
        return self.height <= area.height and all(width(r) <= area.width - 2 for r in self.rows)

    def draw(self, canvas: Canvas, area: Region) -> Region:
        """Draw the box at the top of an area, and return the rest."""
        box, rest = area.split_horizontal(min(self.height, area.height))
        canvas.box(box, self.ink)
        canvas.write(box.x + 1, box.y, f" {self.title} " if self.title else "", f"bold {self.ink}")
        for y, row in zip(box.line_range[1:-1], self.rows, strict=False):
            canvas.write(box.x + 1, y, row)
        if self.foot:
            canvas.centre(box, box.height - 1, f" {self.foot} ", f"bold {self.ink}")
        return rest


@lru_cache(maxsize=64)
def boxed(shown: Notice | CountShown, columns: int) -> Box:
    """Lay out a box that is so wide. A title that is too long for its frame goes inside."""
    cells, title, lines, foot = columns - 2, shown.title, shown.lines, ""
    if isinstance(shown, CountShown):
        rows, ink = list(_table(shown.rows, cells)), "teal"
        if (
            width(shown.closing) <= cells - 2
        ):  # or else it is beside a wide board, and hides nothing
            foot = shown.closing
    else:
        rows, ink = [], TONE_INKS[shown.tone].removeprefix("bold ")
    if width(title) > cells - 2:
        rows[:0], title = [[(part, f"bold {ink}")] for part in wrap(title, cells)], ""
    rows += ([(part, own)] for text, own in map(run_of, lines) for part in wrap(text, cells))
    return Box(title, rows, ink, foot)


def _table(rows: Sequence[Sequence[Line]], cells: int) -> Iterator[Runs]:
    """Yield rows whose first column is set to the left, and the others to the right."""
    first, *others = (
        max(width(cell.text) for cell in column) for column in zip(*rows, strict=True)
    )
    gap = min(max((cells - first - sum(others)) // len(others), 1), 3)
    for name, *figures in rows:
        runs = [run_of(name), (" " * (first - width(name.text)), "")]
        for figure, room in zip(figures, others, strict=True):
            runs += [(" " * (gap + room - width(figure.text)), ""), run_of(figure)]
        yield runs


def draw_story(
    canvas: Canvas, area: Region, story: Sequence[StoryLine], inks: tuple[str, ...]
) -> None:
    """Draw the newest lines that fit whole. `inks` are the seats'.

    Only a line's first row is marked, so chat that wraps cannot pose as an event.
    """
    rows: list[Runs] = []
    for age, line in enumerate(reversed(story)):
        own = _story_rows(line, area.width - 2, inks, age == 0)
        if age == 0 and line.speaker:
            own = own[: area.height]  # the start of a long speech is better than none of it
        if len(rows) + len(own) > area.height:
            break
        rows[:0] = own
    for y, row in enumerate(rows, area.y):
        canvas.write(area.x, y, row)


def _letter_inks(line: StoryLine, ink: str, inks: Sequence[str]) -> list[str]:
    """Return an ink for each letter of a line, with its speaker's name in front."""
    text, own = run_of(line)[0], {m.words: m for m in line.mentions}
    letters = [ink] * len(text)
    for found in any_of(tuple(own)).finditer(text, 0, len(line.speaker or text)):
        words, seat, style = own[found[0]]
        style = style if seat is None else f"{style} {inks[seat]}".lstrip()
        letters[found.start() : found.end()] = [style] * len(words)
    return letters


@lru_cache(maxsize=256)
def _story_rows(line: StoryLine, cells: int, inks: tuple[str, ...], is_newest: bool) -> list[Runs]:
    text, ink = run_of(line)
    letters = _letter_inks(line, "text" if is_newest and line.tone is Tone.QUIET else ink, inks)
    mark, at, rows = ("> ", ink) if line.speaker else ("├ ", "faint"), 0, list[Runs]()
    for part in wrap(text, cells):
        at = max(text.find(part[0], at), 0)
        runs = groupby(zip(part, letters[at:], strict=False), key=lambda letter: letter[1])
        rows.append([mark, *(("".join(letter for letter, _ink in run), own) for own, run in runs)])
        mark, at = _RAIL, at + len(part)
    return rows
