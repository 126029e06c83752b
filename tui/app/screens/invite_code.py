"""A link by which friends join, its QR code, and who has come so far."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from tui.app.presenter_screen import PresenterScreen
from tui.app.widgets.lines import content_of, inked
from tui.app.widgets.picture import Picture
from tui.app.widgets.room import break_words
from tui.drawing import qr_code
from tui.drawing.canvas import Canvas, KeyHint
from tui.drawing.faces import ink_of
from tui.language import _
from tui.present.room.invite_code import InviteCodePresenter, InviteCodeShown

BAR = SCROLL_BAR = 1  # row, column
MARGINS = 2  # columns, around the words
_DOWN = "[down]"  # stands for an action's id in a click, and is none
LEAST_WORDS_WIDTH = 30  # beside the code; with less, they go below it


class InviteCodeScreen(PresenterScreen[InviteCodeShown]):
    """Shows the whole code with the words beside or below it, or else the words alone."""

    AUTO_FOCUS = "#page"
    CSS = """
    InviteCodeScreen {
        #page { height: 1fr; }
        #page.beside { layout: horizontal; align-vertical: middle; }
        #words { height: auto; padding: 0 1; }
    }
    """
    # A code that is scrolled by a row no longer scans, so an arrow turns a whole page.
    BINDINGS: ClassVar = [
        Binding("down", "to_the_words", show=False, priority=True),
        Binding("up", "to_the_code", show=False, priority=True),
    ]
    presenter: InviteCodePresenter

    def __init__(self, presenter: InviteCodePresenter) -> None:
        super().__init__(presenter)
        self._code, self._words = Picture(self._draw_code, id="code"), Static(id="words")
        self._page = VerticalScroll(self._code, self._words, id="page")
        self._may_scroll = False

    def body(self) -> Iterable[Widget]:
        yield self._page

    def on_resize(self) -> None:  # type: ignore[override]
        self.update()

    def lay_out(self) -> None:
        shown, (columns, rows) = self.shown, self.app.size
        columns -= SCROLL_BAR
        code = qr_code.size_of(shown.code, plain=self.app.is_ascii)
        self._code.display = fits = 0 < code.width <= columns and code.height <= rows - BAR
        self._code.styles.width, self._code.styles.height = code
        # The longest link's code takes every row but one of a window of 80x24.
        self.query_one("#title").display = not fits or code.height <= rows - 2 * BAR
        is_beside = fits and columns - code.width - MARGINS >= LEAST_WORDS_WIDTH
        self._page.set_class(is_beside, "beside")
        self._code.styles.margin = (0, 0, 0, 0 if is_beside else max(columns - code.width, 0) // 2)
        self._words.styles.width = columns = columns - code.width * is_beside
        paragraphs = _paragraphs(shown, columns - MARGINS, has_code=fits)
        self._words.update(Content("\n\n").join(paragraphs))
        self._may_scroll = fits and not is_beside

    def key_hints(self) -> list[KeyHint]:
        below = [KeyHint("↓", _("the link"), _DOWN)] if self._may_scroll else []
        return [*below, *super().key_hints()]

    def choose(self, id: str, at: float) -> None:
        if id == _DOWN:
            self.action_to_the_words()
        else:
            super().choose(id, at)

    def action_to_the_words(self) -> None:
        self._page.scroll_page_down(animate=False)

    def action_to_the_code(self) -> None:
        self._page.scroll_home(animate=False)

    def _draw_code(self, canvas: Canvas) -> None:
        if self.app.is_colourless:
            on_light = (self.app.settings.theme == "light") != self.shown.swapped
            qr_code.draw_without_colour(canvas, self.shown.code, on_light=on_light)
        else:
            qr_code.draw_in_colour(canvas, self.shown.code)


def _paragraphs(shown: InviteCodeShown, columns: int, *, has_code: bool) -> Iterator[Content]:
    if shown.link:
        link = inked("\n".join(break_words(shown.link, columns)), "bold accent")
        yield Content(shown.to_scan if has_code else shown.to_type) + "\n" + link
    yield content_of(shown.notes)
    names = (
        inked(each.name, f"bold {ink_of(each.avatar)}") + inked(" ✓" * each.ready, "bold good")
        for each in shown.arrivals
    )
    yield Content.styled(shown.about_arrivals, "bold") + "\n" + Content(", ").join(names)
