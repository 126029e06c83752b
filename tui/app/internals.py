"""Screen updates that are cut to what changed, for the sake of slow lines."""

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.control import Control
from textual._compositor import ChopsUpdate


class _Trimmed(ChopsUpdate):
    """Textual resends a changed line from its widget's left edge, and a board is one widget."""

    def render_segments(self, console: Console) -> str:
        output = []
        for y, start, end in self.spans:
            for right, (left, strip) in zip(self.chop_ends[y], self.chops[y].items(), strict=False):
                if strip is None or left >= end or right <= start:
                    continue
                x = left
                if all(cell_len(c) == 1 for c in set(strip.text)):  # a cut must split no character
                    x = max(left, start)
                    strip = strip.crop(x - left, min(right, end) - left)
                output += [Control.move_to(x, y).segment.text, strip.render(console)]
        return "".join(output)


def trimmed(update: RenderableType | None) -> RenderableType | None:
    if isinstance(update, ChopsUpdate):
        return _Trimmed(update.chops, update.spans, update.chop_ends)
    return update
