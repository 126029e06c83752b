"""A presenter's lines as Textual's content, which is never read as markup."""

from collections.abc import Iterable

from textual.content import Content

from tui.drawing.palette import INKS
from tui.drawing.tones import run_of
from tui.present.data import Line


def content_of(lines: Iterable[Line]) -> Content:
    return Content("\n").join(inked(*run_of(line)) for line in lines)


def inked(text: str, ink: str) -> Content:
    return Content.styled(text, " ".join(f"${w}-ink" if w in INKS else w for w in ink.split()))
