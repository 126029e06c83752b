"""The base of the app's screens: it shows a presenter, and sends back the actions of keys."""

from collections.abc import Awaitable, Iterable, Mapping
from functools import partial
from time import monotonic
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Input, Static

from netcore.errors import Problem
from tui.app.clipboard import copy
from tui.app.shell import Shell
from tui.app.widgets import bars
from tui.app.widgets.lines import content_of, inked
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, KeyHint
from tui.language import _, say
from tui.locales import rules_page
from tui.present.data import Presentation
from tui.present.keys import more_key
from tui.present.presenter import NO_VALUES, Close, Copy, Inform, Presenter, Request, Sequel

if TYPE_CHECKING:
    from tui.app.dialogs import DialogResult
    from tui.present.text import TextShown

P = TypeVar("P", bound=Presentation)

LEAST_SIZE = Size(46, 22)
FULL_WIDTH = 80  # a narrower screen has the CSS class "narrow"


class _Chosen(Request):
    """An action that was chosen under "More", and the step on which that was opened."""

    def __init__(self, step: str, id: str) -> None:
        self.step, self.id = step, id


class PresenterScreen(Screen[Any], Generic[P]):
    """A title bar, a body and a bar of keys. A subclass adds the body, and nothing else.

    Its keys come with each presentation, in the player's language, so they are no class's BINDINGS.
    """

    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (FULL_WIDTH, "wide")]  # noqa: RUF012
    app: Shell

    def __init__(self, presenter: Presenter[P]) -> None:
        super().__init__()
        self.presenter = presenter
        self.shown = presenter.present()
        self._bar: list[KeyHint] = []
        self._bar_is_for: object = None

    def body(self) -> Iterable[Widget]:
        """Yield the widgets between the bars."""
        raise NotImplementedError

    def lay_out(self) -> None:
        """Bring the body's widgets up to date with `self.shown`. Pictures are redrawn anyway."""

    def serve(self, request: Request | Presenter[Any]) -> Sequel:
        """Do what an action of this screen's own presenter has asked for."""
        raise NotImplementedError(request)

    def refuse(self, reason: str) -> None:
        """Show why an action did nothing."""
        self.app.warn(reason)

    def compose(self) -> ComposeResult:
        yield Picture(self.draw_title, id="title")
        yield from self.body()
        yield Picture(lambda canvas: bars.draw_keys(canvas, self.key_hints()), id="keys")

    @property
    def in_the_bars(self) -> Presentation:
        """What the bars and "More" tell of. A board's lags behind, so as to keep the suspense."""
        return self.shown

    def draw_title(self, canvas: Canvas) -> None:
        bars.draw_title(canvas, self.in_the_bars)

    def key_hints(self) -> list[KeyHint]:
        offered = (self.in_the_bars.actions, self.size.width)
        if offered != self._bar_is_for:  # most keys leave the bar as it is
            self._bar_is_for, self._bar = offered, bars.in_the_bar(*offered)[0]
        return self._bar

    def update(self) -> None:
        """Ask the presenter again, and show what has changed."""
        self.shown = self.presenter.present()
        if self.is_mounted and self.is_attached:
            self.lay_out()
            self.redraw()

    def redraw(self) -> None:
        for picture in self.walk_children(Picture):
            picture.redraw()

    def on_mount(self) -> None:
        self.lay_out()

    def on_screen_resume(self) -> None:
        self.update()

    async def on_resize(self, event: events.Resize) -> None:
        await self.query("#too-small").remove()
        if event.size.width < LEAST_SIZE.width or event.size.height < LEAST_SIZE.height:
            size, least = ("{}x{}".format(*each) for each in (event.size, LEAST_SIZE))
            text = _("This window is {size}. Make it {least} or more.", size=size, least=least)
            await self.mount(Static(Content(text), id="too-small"))

    def dismiss(self, result: Any = None) -> AwaitComplete:
        """Close this screen only if it is on top, since a second key may be on its way."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    # From a key to an action, and on to its sequel

    def on_key(self, event: events.Key) -> None:
        # Over an open line of chat a page takes Escape, but no letter: that was meant as text.
        is_text = isinstance(self.focused, Input) or (self.app.is_typing and event.is_printable)
        if self.is_mounted and not is_text and self.press(event.key.lower(), event.time):
            event.stop()
            event.prevent_default()

    def on_picture_pressed(self, event: Picture.Pressed) -> None:
        self.choose(event.key, event.at)

    def press(self, key: str, at: float) -> bool:
        """Act on a key that was pressed at the time `at`, and return whether it is an action's."""
        if action := self.shown.action_for(key):
            self.choose(action.id, at)
        elif key == more_key():
            self.choose(bars.MORE, at)
        return action is not None or key == more_key()

    def choose(self, id: str, at: float) -> None:
        """Act on a key or a click, which came at the time `at`."""
        if not self.is_active:  # an earlier key has opened another screen
            return
        if id == bars.MORE:
            self._show_more()
        else:
            self.act(id)

    def act(self, id: str, values: Mapping[str, str] = NO_VALUES) -> None:
        try:
            self.follow(self.presenter.act(self.shown.step, id, values))
        except Problem as problem:
            self.refuse(say(problem))
        self.update()

    def follow(self, sequel: Sequel) -> None:
        match sequel:
            case None:
                pass
            case Presenter():
                self._open_presenter(sequel)
            case Close(result):
                self.dismiss(result)
            case Copy(text):
                self.notify(copy(self.app, text), timeout=10, markup=False)
            case Inform(text):
                self.notify(text, markup=False)
            case _Chosen(step=step, id=id):
                self.presenter.check(step, id)
                self.choose(id, monotonic())
            case Request():
                self.follow(self.serve(sequel))
            case _:
                self.run_worker(self._await(sequel))

    def _open_presenter(self, presenter: Presenter[Any]) -> None:
        from tui.app.dialogs import InDialog, dialog_for  # late, so that the menu appears sooner
        from tui.present.text import TextPresenter

        if isinstance(presenter, InDialog):
            self.app.push_screen(dialog_for(presenter), self.answered)
        elif isinstance(presenter, TextPresenter):
            self.app.push_screen(TextScreen(presenter))
        else:
            self.follow(self.serve(presenter))

    def answered(self, answer: "DialogResult | None") -> None:
        with self.app.showing_problems():
            self.follow(answer.sequel if answer else None)
        self.update()

    async def _await(self, later: Awaitable[Sequel]) -> None:
        with self.app.showing_problems():
            self.follow(await later)
        self.update()

    def _show_more(self) -> None:
        from tui.present.question import AnswerOption, Question  # late, for the same reason

        shown = self.in_the_bars
        answers = [
            AnswerOption(a.id, a.label, partial(_Chosen, shown.step, a.id), *a.keys[:1])
            for a in bars.in_the_bar(shown.actions, self.size.width)[1]
        ]
        if answers:
            self.follow(Question(_("More"), "", answers))


class TextScreen(PresenterScreen[Any]):
    """A page of text that scrolls."""

    CSS = """
    #key-help {
        height: auto;
        grid-size: 2;
        grid-columns: auto 1fr;
        grid-rows: auto;
        grid-gutter: 0 2;
    }
    Markdown { max-width: 100; padding: 0; background: $background; }
    MarkdownH1 { margin: 1 0; content-align: left middle; }
    """
    AUTO_FOCUS = "VerticalScroll"
    shown: "TextShown"

    def body(self) -> Iterable[Widget]:
        page = self.shown
        with VerticalScroll(classes="sheet"):
            if page.lines:
                yield Static(content_of(page.lines), classes="paragraph")
            if page.keys:
                with Grid(id="key-help"):
                    for keys, about in (*page.keys, *page.mouse):
                        yield from (Static(inked(keys, "bold accent")), Static(Content(about)))
            if page.rules:
                # Imported late: its 2.5 MB would add to the peak memory of going online.
                from textual.widgets import Markdown

                yield Markdown(rules_page(page.rules), open_links=False)

    def on_mount(self) -> None:
        if self.shown.from_the_end:
            for scroll in self.query(VerticalScroll):  # none, if the app is closing already
                scroll.anchor()

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("↑ ↓", _("scroll")), *super().key_hints()]
