"""Every import of Textual's private parts, which any release of Textual may change.

tests/tui/app/test_stock_textual.py shows why each is needed, and fails once it is not.
"""

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate
from textual._xterm_parser import XTermParser
from textual.message import Message

MAX_PARSED = 32  # characters; Textual would type a longer sequence out as keys


def parse_alone(sequence: str) -> list[Message]:
    """Return the events for one character or escape sequence, or none if it is unknown."""
    try:
        return list(XTermParser().feed(sequence)) if len(sequence) <= MAX_PARSED else []
    except (ValueError, OverflowError):  # a number in the sequence is out of range or malformed
        return []


class _Trimmed(ChopsUpdate):
    """A screen update that sends only the cells that changed.

    Textual resends a changed line from its widget's left edge, and a whole board is one widget.
    """

    def render_segments(self, console: Console) -> str:
        output = []
        for y, start, end in self.spans:
            for right, (left, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or left >= end or right <= start:
                    continue
                x = left
                if set(map(cell_len, set(strip.text))) == {1}:  # a cut must split no character
                    x = max(left, start)
                    strip = strip.crop(x - left, min(right, end) - left)
                output += [Control.move_to(x, y).segment.text, strip.render(console)]
        return "".join(output)


def trimmed(update: RenderableType | None) -> RenderableType | None:
    """Return what to display in place of one of Textual's screen updates."""
    if isinstance(update, ChopsUpdate):
        return _Trimmed(update.chops, update.spans, update.chop_ends)
    return update
