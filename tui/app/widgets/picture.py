"""A widget that shows a canvas, and sends the terminal only the cells that changed."""

from collections.abc import Callable, Iterator
from itertools import compress, count, pairwise
from operator import ne, or_

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from tui.app import appearance
from tui.drawing.canvas import Canvas

FRAME_SECONDS = 1 / 15
SMALL_GAP = 12  # unchanged cells that are cheaper to resend than to skip


class Picture(Widget):
    """Calls `draw` with a fresh canvas at each redraw, and often while the canvas is `moving`."""

    class Pressed(Message):
        """The player clicked an area that stands for this key."""

        def __init__(self, key: str, at: float) -> None:
            super().__init__()
            self.key, self.at = key, at

    def __init__(self, draw: Callable[[Canvas], None], *, id: str) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._next_frame: Timer | None = None
        self.canvas = Canvas(0, 0)

    def redraw(self) -> None:
        if not self.size:
            return
        old, new = self.canvas, self._paint()
        if old.region != new.region:
            self.refresh()
        elif changed := list(_changes(old, new)):
            self.refresh(*changed)
        if new.moving and not self._next_frame:
            self._next_frame = self.set_timer(FRAME_SECONDS, self._advance)

    def _paint(self) -> Canvas:
        plain = any(isinstance(f, appearance.AsciiFilter) for f in self.app.get_line_filters())
        self.canvas = Canvas(*self.size, plain=plain)
        self._draw(self.canvas)
        return self.canvas

    def _advance(self) -> None:
        self._next_frame = None
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.canvas.region.size != self.size:
            self._paint()
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        theme, canvas = self.app.theme, self.canvas
        segments = [Segment(text, appearance.style(theme, ink)) for text, ink in canvas.runs(y)]
        return Strip(segments, canvas.region.width)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if key := self.canvas.key_at(event.x, event.y):
            self.post_message(self.Pressed(key, event.time))


def _changes(old: Canvas, new: Canvas) -> Iterator[Region]:
    """Yield the stretches of cells in which two canvases of one size differ."""
    for y, (before, after) in enumerate(zip(old.characters, new.characters, strict=True)):
        was, now = old.inks[y], new.inks[y]
        if before == after and was == now:
            continue
        columns = list(compress(count(), map(or_, map(ne, before, after), map(ne, was, now))))
        start = columns[0]
        for x, following in pairwise([*columns, len(after) + SMALL_GAP]):
            if following - x > SMALL_GAP:
                yield Region(start, y, x - start + 1, 1)
                start = following
