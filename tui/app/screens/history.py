"""Past games, and the score against each friend."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import DataTable, Static

from netcore.catalog import title
from netcore.games.wording import counted
from netcore.record.history import PastGame, past_games, totals
from netcore.record.report import Status
from netcore.record.verdict import explain
from netcore.text import CHAT
from tui.app import look
from tui.app.screens.page import Page, key
from tui.app.screens.replay import ReplayScreen
from tui.app.widgets.columns import Columns
from tui.drawing.canvas import Hint, Run


class HistoryScreen(Page[None]):
    heading = "History"
    AUTO_FOCUS = "#games"
    BINDINGS: ClassVar[list[BindingType]] = [key("escape,q", "dismiss", "back", "Esc")]

    def __init__(self) -> None:
        super().__init__()
        self._games: list[PastGame] = []
        self._reading = True

    def body(self) -> Iterable[Widget]:
        with Vertical(classes="sheet"):
            yield Columns("Games", (16, 16, 15), id="games", pick=True)
            yield Static(id="verdict")

    def on_mount(self) -> None:
        self._read()

    def status(self) -> list[Run]:
        return [(counted(len(self._games), "game") + ", reading…" * self._reading, "")]

    def hints(self) -> list[Hint]:
        return [Hint("↑ ↓", "choose"), Hint("Enter", "replay", "enter"), *super().hints()]

    @work
    async def _read(self) -> None:
        """One log at a time, so the newest can be opened while the rest are checked."""
        listing, games = self.query_one("#games", Columns), iter(past_games(self.app.home))
        while game := await asyncio.to_thread(next, games, None):
            self._games.append(game)
            listing.add(*_cells(game))
            self.redraw()
        self._reading = False
        if not self._games:
            self.query_one("#verdict", Static).update(
                "No games yet. Each one you play is kept here."
            )
        await self._show_totals()
        self.redraw()

    async def _show_totals(self) -> None:
        rivals, muted = totals(self._games), look.colour(self.app.theme, "muted")
        table = Columns("Friends", (16, 28) if rivals else (), id="rivals", pick=False)
        await self.query_one(".sheet").mount(table)
        for rival in rivals:
            score = f"{counted(rival.games, 'game')}: won {rival.won}, lost {rival.lost}"
            table.add((rival.name, "bold"), (score, ""), (f"key {rival.fingerprint}", muted))
        if not rivals:
            table.add(("Games with people are totted up here.", muted))

    def on_data_table_row_highlighted(self, event: DataTable.RowHighlighted) -> None:
        game = self._games[event.cursor_row]
        text = " ".join([*explain(game.report), f"({CHAT.clean(game.path.name)})"])
        self.query_one("#verdict", Static).update(Content(text))

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self.app.push_screen(
            ReplayScreen(self._games[event.cursor_row].path),
            lambda problem: self.app.warn(problem) if problem else None,
        )


def _cells(game: PastGame) -> list[tuple[str, str]]:
    report, when = game.report, ""
    if report.started is not None:
        with suppress(OverflowError, ValueError, OSError):  # the time is only the host's claim
            when = f"{datetime.fromtimestamp(report.started):%Y-%m-%d %H:%M}"
    won = game.seat is not None and game.seat == report.winner_seat
    bad = report.status in (Status.CORRUPT, Status.CHEATING)
    result = (game.result, "bold" if won or bad else "")
    return [(when, ""), (title(report.game or ""), ""), result, (", ".join(game.opponents), "")]
