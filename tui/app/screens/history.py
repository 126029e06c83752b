"""Past games, and the score against each friend."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import ClassVar

from textual import work
from textual.binding import BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from netcore.catalog import GAMES
from netcore.games.wording import counted
from netcore.record.history import PastGame, Rival, past_games, totals
from netcore.record.report import Status
from netcore.record.verdict import explain
from netcore.text import CHAT
from tui.app.screens.page import Page, key
from tui.app.screens.replay import ReplayScreen
from tui.app.widgets.form import Picker
from tui.drawing.canvas import Hint, Run, fit, width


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
            games = Picker(id="games")
            games.border_title = "Games"
            yield games
            yield Static(id="verdict")
            with VerticalScroll(id="rivals") as rivals:
                rivals.border_title = "Friends"
                yield Static(id="totals")

    def on_mount(self) -> None:
        self._read()

    def status(self) -> list[Run]:
        return [(counted(len(self._games), "game") + ", reading…" * self._reading, "")]

    def hints(self) -> list[Hint]:
        return [Hint("↑ ↓", "choose"), Hint("Enter", "replay", "enter"), *super().hints()]

    @work
    async def _read(self) -> None:
        """One log at a time, so the newest can be opened while the rest are checked."""
        listing, games = self.query_one(OptionList), iter(past_games(self.app.home))
        while game := await asyncio.to_thread(next, games, None):
            self._games.append(game)
            listing.add_option(_entry(game))
            listing.highlighted = listing.highlighted or 0
            self.redraw()
        self._reading = False
        if not self._games:
            self.query_one("#verdict", Static).update(
                "No games yet. Each one you play is kept here."
            )
        rivals = [_score(rival) for rival in totals(self._games)]
        nobody = Content.styled(" Games with people are totted up here.", "$muted")
        self.query_one("#totals", Static).update(Content("\n").join(rivals or [nobody]))
        self.redraw()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        game = self._games[event.option_index]
        text = " ".join([*explain(game.report), f"({CHAT.clean(game.path.name)})"])
        self.query_one("#verdict", Static).update(Content(text))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.app.push_screen(
            ReplayScreen(self._games[event.option_index].path),
            lambda problem: self.app.warn(problem) if problem else None,
        )


def _cell(text: str, cells: int) -> str:
    text = fit(text, cells - 1)
    return text + " " * (cells - width(text))


def _entry(game: PastGame) -> Content:
    report, when = game.report, ""
    if report.started is not None:
        with suppress(OverflowError, ValueError, OSError):  # the time is only the host's claim
            when = f"{datetime.fromtimestamp(report.started):%Y-%m-%d %H:%M}"
    won = game.seat is not None and game.seat == report.winner_seat
    bad = report.status in (Status.CORRUPT, Status.CHEATING)
    return Content.assemble(
        f" {_cell(when, 18)}",
        _cell(GAMES[report.game].title if report.game and report.game in GAMES else "", 18),
        (_cell(game.result, 17), "bold" if won or bad else ""),
        ", ".join(game.opponents),
    )


def _score(rival: Rival) -> Content:
    return Content.assemble(
        (f" {_cell(rival.name, 18)}", "bold"),
        _cell(f"{counted(rival.games, 'game')}: won {rival.won}, lost {rival.lost}", 30),
        (f"key {rival.fingerprint}", "$muted"),
    )
