"""After a game: who won, who lied, how it went, and the way to a rematch."""

import asyncio
from collections.abc import Iterable
from itertools import dropwhile
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.widget import Widget

from netcore.node.scenes import TableScene
from netcore.record import replay
from netcore.record.report import Status
from tui.canvas import Canvas, fit
from tui.screens.page import key
from tui.screens.replay import ReplayScreen
from tui.screens.seated import CHAT_KEY, SeatedPage
from tui.widgets.chart import draw_chart, seat_ink
from tui.widgets.picture import Picture

if TYPE_CHECKING:
    from tui.visit import Visit

MAX_SIZE = Size(110, 36)


class ResultScreen(SeatedPage[TableScene]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("r", "rematch", "rematch"),
        key("v", "replay", "view the replay"),
        CHAT_KEY,
        key("b", "dismiss", "board"),
        key("q", "leave", "leave"),
    ]

    def __init__(self, visit: "Visit", scene: TableScene) -> None:
        super().__init__(visit, scene)
        assert scene.ending
        self.heading = f"{scene.view.game.title} · result"
        self._ending = scene.ending
        self._replay: replay.Replay | None = None
        self._loading = bool(scene.ending.log)
        self._standings: list[tuple[int, ...]] = []
        view = scene.view
        self._tally = view.game.tally(len(scene.players), view.history, view.faces)

    def body(self) -> Iterable[Widget]:
        yield Picture(self._draw, id="board")

    def on_mount(self) -> None:
        if self._ending.log:
            self.run_worker(self._read(self._ending.log))

    def update(self) -> None:
        self._ending = self.scene.ending or self._ending
        self.redraw()

    async def _read(self, log: str) -> None:
        """The log holds what the table did not see: every bluff that went unchallenged."""
        if not self._take(await asyncio.to_thread(replay.load, log)):
            await self.session.settled()  # somebody's card keys may still be on their way
            self._take(await asyncio.to_thread(replay.load, log))

    def _take(self, loaded: replay.Replay) -> bool:
        self._loading = False
        standings = (moment.game.standing() for moment in loaded.moments)
        self._standings = list(dropwhile(lambda standing: not any(standing), standings))
        if loaded.has_keys:
            self._replay = loaded
            view = loaded.view(len(loaded.moments) - 1, open_cards=True)
            self._tally = view.game.tally(len(loaded.names), view.history, view.faces)
        self.redraw()
        return loaded.has_keys

    def _draw(self, canvas: Canvas) -> None:
        ending, scene, foot = self._ending, self.scene, self._foot()
        whole, seats = canvas.region, len(scene.players)
        columns, rows = min(whole.width - 4, MAX_SIZE.width), min(whole.height, MAX_SIZE.height)
        page = Region((whole.width - columns) // 2, (whole.height - rows) // 2, columns, rows)
        gap = int(rows - len(foot) - 2 * seats >= 8)
        won = scene.view.seat is not None and ending.report.winner_seat == scene.view.seat
        ink = "good" if won else "accent"
        canvas.centre(page, gap, f"  {ending.headline}  ", f"bold reverse {ink}")
        y = page.y + gap + 1
        detail = self.visit.discreet(ending.detail)
        y += canvas.paragraph(Region(page.x, y, columns, 4), detail, "muted", centred=True) + gap
        y = self._draw_tally(canvas, Region(page.x, y, columns, 0)) + gap
        chart = Region(page.x, y + 1, columns, page.bottom - y - 1 - gap - len(foot))
        if self._standings and chart.height >= seats:
            unit = scene.view.game.standing_unit.capitalize()
            canvas.write(page.x, y, f"{unit} over time", "muted")
            draw_chart(canvas, chart, scene.names, self._standings)
        elif self._loading:
            canvas.write(page.x, y, "Turning the cards over…", "muted")
        for y, (text, ink) in enumerate(foot, page.bottom - len(foot)):
            canvas.write(page.x, y, fit(text, columns), ink)

    def _draw_tally(self, canvas: Canvas, area: Region) -> int:
        players = self.scene.players
        titles = (*self._tally.columns, "Wins")
        slack = (area.width - 18 - sum(map(len, titles))) // len(titles)
        x = area.x + 18
        for column, title in enumerate(titles):
            cells = len(title) + max(slack, 1)
            canvas.write(x, area.y, f"{title:>{cells}}", "muted")
            for seat, (row, player) in enumerate(zip(self._tally.rows, players, strict=True)):
                figure = (*row, player.wins)[column]
                canvas.write(x, area.y + 1 + seat, f"{'?' if figure is None else figure:>{cells}}")
            x += cells
        for seat, player in enumerate(players):
            canvas.write(area.x, area.y + 1 + seat, fit(player.name, 19), f"bold {seat_ink(seat)}")
        return area.y + 1 + len(players)

    def _foot(self) -> list[tuple[str, str]]:
        report, log = self._ending.report, self._ending.log
        lines = [(f"> {said.name}: {said.text}", "magic") for said in self.scene.chat[-2:]]
        kept = " The log is in Past games." if log and not self.app.guest else ""
        if report.status is Status.FINISHED:
            lines.append((f"✓ All {report.steps} steps verified.{kept}", "good"))
        else:
            lines.append((f"! The log verifies as {report.status}.{kept}", "bad"))
        if not self.scene.solo:
            lines.append((f"Game id    {report.game_id}", "muted"))
            lines.append((f"Final hash {report.final_hash or 'none'}", "muted"))
        return lines

    def allows(self, action: str) -> bool:
        match action:
            case "rematch":
                return self._ending.rematch
            case "replay":
                return self._ending.log is not None
            case "chat":
                return not self.scene.solo
        return True

    def action_rematch(self) -> None:
        self.session.rematch()

    def action_replay(self) -> None:
        if self._ending.log:
            self.app.push_screen(ReplayScreen(self._replay or self._ending.log))

    def action_leave(self) -> None:
        self.visit.put_aside()  # a stopped game keeps its seat
