"""Past games, and the score against each friend."""

import asyncio
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from time import monotonic
from typing import ClassVar

from textual import work
from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from netcore.analysis.study.history import History, totals
from netcore.catalog import title
from netcore.formats.report import Status
from netcore.formats.standings import Rival
from netcore.games.wording import counted
from netcore.platform.local_time import local_time
from netcore.text import CHAT
from tui.app.log_reader import LogReader
from tui.app.screens.log_keys import LOG_KEYS, LogKeys
from tui.app.screens.page import key
from tui.app.screens.record import RecordScreen
from tui.app.screens.replay import ReplayScreen
from tui.app.widgets.columns import Columns
from tui.drawing.canvas import KeyHint, Run
from tui.present.verdict import explain

COUNT_EVERY = 0.5  # seconds


class HistoryScreen(LogKeys[None]):
    """Lists past games at once, and verifies them one by one in the background."""

    heading = "History"
    AUTO_FOCUS = "#games"
    BINDINGS: ClassVar = [
        *LOG_KEYS,
        key("y", "record", "record"),
        key("escape,q", "dismiss", "back", "Esc"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._history: History | None = None
        self._waiting: list[int] = []  # the games that are yet to be checked
        self._rivals: list[Rival] = []
        self._games = Columns("Games", (16, 19, 15), self._game_cells, id="games")
        self._verdict = Static(id="verdict")
        self._friends = Columns("Friends", (16, 28), self._rival_cells, id="rivals")

    def body(self) -> Iterable[Widget]:
        with Vertical(classes="sheet"):
            yield self._games
            yield self._verdict
            yield self._friends

    def status(self) -> list[Run]:
        if self._history is None:
            return [("reading…", "")]
        left = f", {len(self._waiting):,} still to check" * bool(self._waiting)
        return [(counted(len(self._history), "game") + left, "")]

    def key_hints(self) -> list[KeyHint]:
        return [KeyHint("↑ ↓", "choose"), KeyHint("Enter", "replay", "enter"), *super().key_hints()]

    def chosen_log(self) -> Path | None:
        return self._history.game(self._games.cursor).path if self._history else None

    def action_record(self) -> None:
        self.app.push_screen(RecordScreen())

    @work
    async def on_mount(self) -> None:
        self._history = history = await asyncio.to_thread(History, self.app.home)
        self._games.row_count, reader, counted_at = len(history), LogReader(), 0.0
        self._explain()
        self.redraw()
        await self.wait_for_refresh()
        await asyncio.to_thread(history.unchecked)  # slow, so the list is drawn first
        while True:
            self._waiting = history.unchecked()
            if not self._waiting or monotonic() > counted_at + COUNT_EVERY:
                self._count(history)
                counted_at = monotonic()
            self._explain()
            self.redraw()
            if not self._waiting:
                return
            while not self.is_active:  # leave the processor to the screen on top
                await asyncio.sleep(COUNT_EVERY)
            in_view = (at for at in self._waiting if at >= self._games.top)
            await reader.run(partial(history.check, next(in_view, self._waiting[0])))

    def _count(self, history: History) -> None:
        self._rivals = totals(history.checked())
        self._friends.row_count = rows = max(len(self._rivals), 1)
        self._friends.styles.height = rows + 2
        self._friends.border_title = "Friends, so far" if self._waiting else "Friends"

    def _explain(self) -> None:
        text = "No games yet. Each one you play is kept here."
        if self._history:
            game = self._history.game(self._games.cursor)
            verdict = explain(game.report) if game.checked else ["Not checked yet."]
            text = " ".join([*verdict, f"({CHAT.clean(game.path.name)})"])
        self._verdict.update(Content(text))

    def _game_cells(self, row: int) -> list[Run]:
        assert self._history
        game = self._history.game(row)
        report, when = game.report, local_time(game.when, "%Y-%m-%d %H:%M")
        won = game.seat is not None and game.seat == report.winner_seat
        bad = report.status in (Status.CORRUPT, Status.CHEATING)
        result = (game.result, "muted" if not game.checked else "bold" if won or bad else "")
        played = title(report.game or "", report.variant)
        return [(when, ""), (played, ""), result, (", ".join(game.opponents), "")]

    def _rival_cells(self, row: int) -> list[Run]:
        if not self._rivals:
            return [("Games with people are totted up here.", "muted")]
        rival = self._rivals[row]
        score = f"{counted(rival.games, 'game')}: won {rival.won}, lost {rival.lost}"
        return [(rival.name, "bold"), (score, ""), (f"key {rival.fingerprint}", "muted")]

    def on_columns_moved(self) -> None:
        if self._history:
            self._explain()

    def on_columns_chosen(self, event: Columns.Chosen) -> None:
        if (log := self.chosen_log()) and event.columns is self._games and self.is_active:
            self.ask(ReplayScreen(log), self.app.warn)
