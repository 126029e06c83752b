"""The bases of all the app's screens."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Static

from tui.app.shell import Shell
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint, Run, width

T = TypeVar("T")
Answer = TypeVar("Answer")
LEAST_SIZE = Size(80, 24)


def key(keys: str, action: str, label: str = "", shown: str | None = None) -> Binding:
    """Return a key binding. If it has a label, it appears in the bar of keys."""
    shown = shown or keys[0].upper()
    return Binding(keys, action, label, show=bool(label), key_display=shown, id=action)


class GuardedScreen(Screen[T]):
    """A screen that ignores keys which come before it is ready, or after it has closed."""

    app: Shell

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_mounted and self.allows(action)  # a key can come before the widgets do

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        """Close this screen, but only if it is on top.

        A second key may be on its way, and Textual would close whatever is on top by then.
        """
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def allows(self, action: str) -> bool:
        """Return whether this action is available now. If not, its key is hidden too."""
        return True


class Page(GuardedScreen[T]):
    """A screen with a title bar, a body, a bar of clickable keys, and a minimum size."""

    heading = ""
    _busy = False

    def body(self) -> Iterable[Widget]:
        """Yield the widgets between the bars: by default, one picture made by `draw_body`."""
        yield Picture(self.draw_body, id="board")

    def draw_body(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_title, id="title")
        yield from self.body()
        yield Picture(self._draw_keys, id="keys")

    def start(self, job: Callable[[], Awaitable[object]]) -> None:
        """Run a job, unless one is running. It ends with this screen, and any Problem is shown."""

        async def run() -> None:
            try:
                with self.app.showing_problems():
                    await job()
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.run_worker(run())

    def ask(self, screen: Screen[Answer | None], then: Callable[[Answer], object]) -> None:
        """Show a screen, and pass its result to `then` if it has one. Any Problem is shown."""

        def answered(answer: Answer | None) -> None:
            if answer:
                with self.app.showing_problems():
                    then(answer)

        self.app.push_screen(screen, answered)

    def status(self) -> list[Run]:
        """Return the text for the right end of the title bar."""
        return []

    def key_hints(self) -> list[KeyHint]:
        """Return the bar of keys. If it is too long, entries before the last two are dropped."""
        found: dict[str, KeyHint] = {}
        for name, (node, binding, enabled, _) in self.active_bindings.items():
            if node is self and enabled and binding.show:
                hint = KeyHint(binding.key_display or name, binding.description, name)
                found.setdefault(binding.action, hint)
        own = [b.action for b in self.BINDINGS if isinstance(b, Binding)]
        order = sorted(found, key=lambda action: own.index(action) if action in own else len(own))
        return [found[action] for action in order]

    def redraw(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()

    def redraw_bars(self) -> None:
        for picture in self.query("#title, #keys").results(Picture):
            picture.redraw()

    async def press(self, name: str, at: float) -> None:
        """Act on a key that was clicked, or typed as a capital, at the time `at`."""
        if active := self.active_bindings.get(name):
            await self.app.run_action(active.binding.action, active.node)

    async def on_picture_pressed(self, event: Picture.Pressed) -> None:
        await self.press(event.key, event.at)

    async def on_key(self, event: events.Key) -> None:
        if len(event.key) == 1 and event.key.isupper():
            await self.press(event.key.lower(), event.time)

    def on_descendant_focus(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    async def on_resize(self, event: events.Resize) -> None:
        await self.query("#too-small").remove()
        columns, rows = event.size
        if columns < LEAST_SIZE.width or rows < LEAST_SIZE.height:
            text = f"This window is {columns}x{rows}. Please make it 80x24 or more."
            await self.mount(Static(Content(text), id="too-small"))

    def draw_title(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "on panel")
        canvas.write(1, 0, self.heading, "bold accent on panel")
        status = [(text, f"{ink} on panel") for text, ink in self.status()]
        canvas.write(canvas.region.width - width(status) - 1, 0, status)

    def _draw_keys(self, canvas: Canvas) -> None:
        canvas.fill(canvas.region, "on panel")
        key_hints = self.key_hints()
        columns = canvas.region.width
        while len(key_hints) > 2 and sum(width(h.shown + h.does) + 3 for h in key_hints) > columns:
            del key_hints[-3]
        x = 1
        for hint in key_hints:
            runs = [(hint.shown, "bold accent on panel"), (f" {hint.does}", "on panel")]
            end = canvas.write(x, 0, runs)
            canvas.clickable(Region(x, 0, end - x, 1), hint.key)
            x = end + 2
