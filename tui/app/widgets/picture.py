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
    """Calls `draw` with a fresh canvas at each redraw, and often while the canvas is `moving`.

    It is its cells and nothing else: CSS can place it, but gives it no border or padding.
    """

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
        self._strips: dict[int, Strip] = {}  # rows as the terminal will get them, by number
        self._look: object = None  # the theme and the filters that they were made with

    def redraw(self) -> None:
        if not (size := self.size):
            return
        old, new, strips = self.canvas, self._paint(), self._strips
        if old.region.size != size:
            strips.clear()
            self.refresh()
        elif changed := list(_changes(old, new)):
            for region in changed:
                strips.pop(region.y, None)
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
        """Keep the rows that are unchanged: Textual asks for all of them whenever one changes."""
        size, filters, strips = self.size, self.get_line_filters(), self._strips
        if self.canvas.region.size != size:
            self._paint()
            strips.clear()
        if (look := (self.app.theme, *filters)) != self._look:
            self._look = look
            strips.clear()
        if stale := [y for y in crop.line_range if y not in strips]:
            background = self.background_colors[1]
            for y in stale:
                strips[y] = self.render_line(y)
                for each in filters:
                    strips[y] = strips[y].apply_filter(each, background)
        return [strips[y].crop(crop.x, crop.right) for y in crop.line_range]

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
