"""After a game: who won, who lied, how it went, and the way on."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import BindingType
from textual.geometry import Region
from textual.widget import Widget

from netcore.record.report import Status
from netcore.session.scenes import TableScene
from tui.app.recap import Recap
from tui.app.screens.log_keys import LOG_KEYS, LogKeys
from tui.app.screens.page import key
from tui.app.screens.replay import ReplayScreen
from tui.app.screens.seated import CHAT_KEY, SeatedPage
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, fit, wrap
from tui.drawing.chart import MAX_STRIP_ROWS, draw_chart, seat_ink
from tui.drawing.story import spoken
from tui.lifecycle import Lifecycle
from tui.words import series_in_words, who_is_ready

TICK = 0.25  # seconds between looks at the recap, which is made in the background
MAX_WIDTH = 110
MAX_COLUMN_GAP = 24
MAX_DETAIL_ROWS = 4
CHAT_ROWS = 2
HEADINGS = 3  # rows: the headline, the tally's and the chart's
GAPS = 4


class ResultScreen(SeatedPage[TableScene], LogKeys[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "go_back", "room", "Enter"),
        key("r", "rematch", "rematch"),
        key("v", "replay", "replay"),
        *LOG_KEYS,
        key("b", "dismiss", "board"),
        CHAT_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(self, lifecycle: Lifecycle, scene: TableScene, recap: Recap) -> None:
        super().__init__(lifecycle, scene)
        assert scene.ending
        self.heading = f"{scene.view.game.title} · result"
        self._ending = scene.ending
        self._recap = recap

    def body(self) -> Iterable[Widget]:
        yield Picture(self._draw, id="board")

    def on_mount(self) -> None:
        self.set_interval(TICK, self.redraw)

    def update(self) -> None:
        self._ending = self.scene.ending or self._ending
        self.redraw()

    def _draw(self, canvas: Canvas) -> None:
        ending, scene, foot = self._ending, self.scene, self._foot()
        whole, seats = canvas.region, len(scene.players)
        columns = min(whole.width - 4, MAX_WIDTH)
        detail = self.lifecycle.discreet(ending.detail)
        detail_rows = min(len(wrap(detail, columns)), MAX_DETAIL_ROWS)

        # Rows go first to the figures and the chart, then to the chat, and last to white space.
        spare = whole.height - HEADINGS - detail_rows - 2 * seats - len(foot)
        chat = scene.chat[-min(spare, CHAT_ROWS) :] if spare > 0 else ()
        foot[:0] = [(f"{'> ' * bool(s.name)}{spoken(s)[0]}", spoken(s)[1]) for s in chat]
        gap = int(spare - len(chat) >= GAPS)
        unused = max(spare - len(chat) - gap * GAPS - seats * (MAX_STRIP_ROWS - 1), 0)
        page = Region((whole.width - columns) // 2, unused // 2, columns, whole.height - unused)

        won = scene.view.seat is not None and ending.report.winner_seat == scene.view.seat
        ink = "good" if won else "accent"
        canvas.centre(page, gap, f"  {ending.headline}  ", f"bold reverse {ink}")
        y = page.y + gap + 1
        canvas.paragraph(Region(page.x, y, columns, detail_rows), detail, "muted", centred=True)
        y = self._draw_tally(canvas, Region(page.x, y + detail_rows + gap, columns, 0)) + gap
        chart = Region(page.x, y + 1, columns, page.bottom - y - 1 - gap - len(foot))
        if self._recap.standings and chart.height >= seats:
            unit = scene.view.game.standing_unit.capitalize()
            canvas.write(page.x, y, f"{unit} over time", "muted")
            out = {removed.seat for removed in ending.report.removed}
            draw_chart(canvas, chart, scene.names, self._recap.standings, out)
        elif (progress := self._recap.reader.progress) is not None:
            x = canvas.write(page.x, y, "Looking back over the game  ", "muted")
            canvas.bar(x, y, 30, progress, "magic")
        for y, (text, ink) in enumerate(foot, page.bottom - len(foot)):
            canvas.write(page.x, y, fit(text, columns), ink)

    def _draw_tally(self, canvas: Canvas, area: Region) -> int:
        players, tally = self.scene.players, self._ending.tally
        titles = (*tally.columns, "Wins")
        names = max(cell_len(player.name) for player in players)
        slack = (area.width - names - sum(map(len, titles))) // len(titles)
        x = area.x + names
        for column, title in enumerate(titles):
            cells = len(title) + min(max(slack, 1), MAX_COLUMN_GAP)
            canvas.write(x, area.y, f"{title:>{cells}}", "muted")
            for seat, (row, player) in enumerate(zip(tally.rows, players, strict=True)):
                figure = (*row, player.wins)[column]
                canvas.write(x, area.y + 1 + seat, str(figure).rjust(cells))
            x += cells
        for seat, player in enumerate(players):
            canvas.write(area.x, area.y + 1 + seat, player.name, f"bold {seat_ink(seat)}")
        return area.y + 1 + len(players)

    def _foot(self) -> list[tuple[str, str]]:
        report, log = self._ending.report, self._ending.log
        lines = []
        kept = " The log is in Past games." if log and not self.app.guest else ""
        if report.status is Status.FINISHED:
            lines.append((f"✓ All {report.steps} steps verified.{kept}", "good"))
        else:
            lines.append((f"! The log verifies as {report.status}.{kept}", "bad"))
        if self.scene.series:
            lines.append((series_in_words(self.scene.series), "bold accent"))
        elif again := who_is_ready(self.scene):
            lines.append((again, "bold accent"))
        if not self.scene.solo:
            lines.append((f"Game id    {report.game_id}", "muted"))
            lines.append((f"Final hash {report.final_hash or 'none'}", "muted"))
        return lines

    def allows(self, action: str) -> bool:
        match action:
            case "go_back":
                return self.scene.in_room
            case "rematch":
                return self._ending.rematch
            case "replay":
                return self._ending.log is not None
            case "chat":
                return self.scene.can_chat
        return super().allows(action)

    def chosen_log(self) -> Path | None:
        return Path(self._ending.log) if self._ending.log else None

    def action_go_back(self) -> None:
        self.session.go_back()

    def action_rematch(self) -> None:
        self.session.rematch()

    def action_replay(self) -> None:
        if log := self.chosen_log():
            self.app.push_screen(ReplayScreen(log, self._recap.replay))

    def action_leave(self) -> None:
        self.go_if_unneeded()
