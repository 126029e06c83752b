"""The screen of a session that has no room or table to show yet."""

from collections.abc import Iterable

from textual.widget import Widget
from textual.widgets import Static

from tui.app.screens.session_screen import SessionScreen
from tui.app.widgets.lines import content_of
from tui.present.table.waiting import WaitingShown


class WaitingScreen(SessionScreen[WaitingShown]):
    """Says what the session is waiting for."""

    DEFAULT_CSS = """
    #waiting { height: 1fr; padding: 0 2; content-align: center middle; text-align: center; }
    """

    def body(self) -> Iterable[Widget]:
        yield Static(id="waiting")

    def lay_out(self) -> None:
        self.query_one("#waiting", Static).update(content_of(self.shown.lines))
