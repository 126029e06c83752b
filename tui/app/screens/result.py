"""The screen after a game."""

from pathlib import Path
from time import monotonic
from typing import Any, ClassVar

from textual.geometry import Region

from netcore.client.scenes import Role, TableScene
from netcore.formats.report import Status
from tui.app import result_drawing
from tui.app.log_reader import FinishedGameLog
from tui.app.screens.log_keys import LOG_KEYS, LogKeys
from tui.app.screens.page import key
from tui.app.screens.replay import ReplayScreen
from tui.app.screens.session_page import CHAT_KEY, SessionPage
from tui.drawing import confetti
from tui.drawing.canvas import Canvas, KeyHint, fit, wrap
from tui.drawing.faces import HEAD, PORTRAIT
from tui.drawing.story import chat_run
from tui.games.board import Board
from tui.lifecycle import Lifecycle
from tui.present.ending import ending_words
from tui.present.series_words import series_in_words
from tui.present.words import who_is_ready
from tui.talk.taunts import is_wanted

TICK = 0.25  # seconds between redraws, since the log is read in the background
MAX_WIDTH = 110
MAX_DETAIL_ROWS = 6
MAX_PLAYER_ROWS = 4
MAX_HIGH_POINTS = 12
CHAT_ROWS = 2
LARGE_ROWS = 34  # in a window this tall, the winner is drawn twice the size


class ResultScreen(SessionPage[TableScene], LogKeys[None]):
    """Shows who won, each player's award and how the game went, and offers what to do next."""

    BINDINGS: ClassVar = [
        key("enter,q", "go_back", "room", "Enter"),
        key("r", "rematch", "rematch"),
        key("v", "replay", "replay"),
        *LOG_KEYS,
        key("d", "details"),  # the bar of keys is full, so this key has a button
        key("b", "dismiss", "board"),
        CHAT_KEY,
        key("q", "leave", "leave"),
    ]

    def __init__(
        self, lifecycle: Lifecycle, scene: TableScene, game_log: FinishedGameLog, board: Board[Any]
    ) -> None:
        super().__init__(lifecycle, scene)
        assert scene.ending
        self.heading = f"{scene.view.game.full_title} · result"
        self._ending = scene.ending
        self._game_log, self._story = game_log, board.story()
        self._high_points = board.story_style.high_points(scene.view.history, board.voice)
        self._began = monotonic()
        self._in_detail = False

    def on_mount(self) -> None:
        self.set_interval(TICK, self.redraw)

    def update(self) -> None:
        self._ending = self.scene.ending or self._ending
        self.redraw()

    def draw_body(self, canvas: Canvas) -> None:
        whole, scene = canvas.region, self.scene
        columns = min(whole.width - 4, MAX_WIDTH)
        rows = min(whole.height, LARGE_ROWS + 2 * len(scene.players))
        page = Region((whole.width - columns) // 2, (whole.height - rows) // 2, columns, rows)
        age = monotonic() - self._began if self.app.settings.animation else confetti.SECONDS
        canvas.moving = age < confetti.SECONDS
        large = whole.height >= LARGE_ROWS
        top, rest = page.split_horizontal(2 * PORTRAIT.height + 2 if large else PORTRAIT.height)
        detail = self.lifecycle.hide_paths(ending_words(scene)[1])
        result_drawing.draw_winner(canvas, top, scene, self._ending, detail, age)

        foot = self._foot()
        verified = page.bottom - len(foot)
        spare = rest.height - 1 - HEAD.height * len(scene.players) - len(foot)
        heard = [line for line in scene.chat if is_wanted(line.text, self.app.settings.table_talk)]
        chat = heard[-min(spare, CHAT_ROWS) :] if spare > 0 else []
        foot[:0] = [(f"{'> ' * bool(s.name)}{chat_run(s)[0]}", chat_run(s)[1]) for s in chat]
        body = rest.shrink((0, 0, len(foot), 0))
        if self._in_detail:
            self._draw_details(canvas, body.shrink((1, 0, 0, 0)), detail)
        else:
            self._draw_players(canvas, body)
        for y, (text, ink) in enumerate(foot, body.bottom):
            canvas.write(page.x, y, fit(text, columns), ink)
        details = KeyHint("D", "awards" if self._in_detail else "details", "d")
        canvas.button(page.right - len(details.does) - 5, verified, details, "muted")

    def _draw_players(self, canvas: Canvas, area: Region) -> None:
        """Give rows first to the awards, then the high points, the figures and a taller chart."""
        scene, ending, seats = self.scene, self._ending, len(self.scene.players)
        spare = area.height - 1 - HEAD.height * seats
        told = min(len(self._high_points or ()), MAX_HIGH_POINTS, max(spare - 2, 0))
        spare -= told + bool(told)
        tally = seats + 2 if spare > seats + 2 else 0
        most = MAX_PLAYER_ROWS if self._high_points is None else HEAD.height + 1
        rows = min(HEAD.height + max(spare - tally - 1, 0) // seats, most)
        players = Region(area.x, area.y + 1, area.width, rows * seats)
        if self._high_points is None:
            awards, chart = players.split_vertical(result_drawing.AWARD_CELLS)
            self._draw_chart(canvas, chart)
            result_drawing.draw_awards(canvas, awards, scene, ending)
        else:
            result_drawing.draw_awards(canvas, players, scene, ending)
            last = self._high_points[len(self._high_points) - told :]
            for y, line in enumerate(last, players.bottom + 1):
                canvas.write(area.x, y, self._story.coloured(fit(line, area.width), "muted"))
        if tally:
            below = players.translate((0, players.height + 1 + told + bool(told)))
            result_drawing.draw_tally(canvas, below, scene, ending)

    def _draw_chart(self, canvas: Canvas, area: Region) -> None:
        if self._game_log.standings:
            unit = self.scene.view.game.standing_unit.capitalize()
            canvas.write(area.x, area.y - 1, f"{unit} over time", "muted")
            result_drawing.draw_chart(
                canvas, area, self.scene, self._ending, self._game_log.standings
            )
        elif (progress := self._game_log.reader.progress) is not None:
            canvas.write(area.x, area.y - 1, "Looking back", "muted")
            canvas.bar(area.x, area.y, area.width - 4, progress, "magic")

    def _draw_details(self, canvas: Canvas, area: Region, detail: str) -> None:
        report, seats = self._ending.report, len(self.scene.players)
        result_drawing.draw_tally(canvas, area, self.scene, self._ending)
        y = area.y + seats + 2
        canvas.write(area.x, y, f"Game id    {report.game_id}", "muted")
        canvas.write(area.x, y + 1, f"Final hash {report.final_hash or 'none'}", "muted")
        if len(wrap(detail, area.width)) > 1:  # it may have been cut short above
            rows = min(area.bottom - y - 2, MAX_DETAIL_ROWS)
            canvas.paragraph(Region(area.x, y + 2, area.width, max(rows, 0)), detail)

    def _foot(self) -> list[tuple[str, str]]:
        report, log = self._ending.report, self._ending.log
        lines = []
        kept = " The log is in Past games." if log and not self.app.guest else ""
        if report.status is Status.FINISHED:
            lines.append((f"✓ All {report.steps} steps verified.{kept}", "good"))
        else:
            lines.append((f"! The log verifies as {report.status}.{kept}", "bad"))
        if series := self.scene.series:
            goes_on = " Enter goes on with it." * (series.role is Role.PLAYING and not series.over)
            lines.append((f"{series_in_words(series)}{goes_on}", "bold accent"))
        elif again := who_is_ready(self.scene):
            lines.append((again, "bold accent"))
        return lines

    def allows(self, action: str) -> bool:
        allowed = {
            "go_back": self.scene.in_room,
            "leave": not self.scene.in_room,
            "rematch": self._ending.rematch,
            "replay": self._ending.log is not None,
            "chat": self.scene.can_chat,
        }
        return allowed.get(action, super().allows(action))

    def chosen_log(self) -> Path | None:
        return Path(self._ending.log) if self._ending.log else None

    def action_details(self) -> None:
        self._in_detail = not self._in_detail
        self.redraw()

    def action_rematch(self) -> None:
        self.session.rematch()

    def action_replay(self) -> None:
        if log := self.chosen_log():
            self.app.push_screen(ReplayScreen(log, self._game_log.replay))
