"""A room's score, and the end of a series."""

from collections.abc import Iterable
from dataclasses import replace

from textual.containers import HorizontalGroup, VerticalScroll
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from tui.app.presenter_screen import FULL_WIDTH, PresenterScreen
from tui.app.widgets.lines import inked
from tui.app.widgets.picture import Picture
from tui.app.widgets.score_sheet import ScoreSheet
from tui.drawing.canvas import Canvas
from tui.drawing.cards import spread
from tui.drawing.confetti import draw_confetti
from tui.drawing.faces import ink_of
from tui.drawing.monsters import draw_monster
from tui.drawing.tones import run_of
from tui.present.room.pages import ChampionShown, ScoreShown

MONSTER = Size(18, 8)
ONE_COLUMN = 8  # the most rows of standings in one column, if there is room for two


class ScoreScreen(PresenterScreen[ScoreShown]):
    """Shows a room's score."""

    AUTO_FOCUS = "VerticalScroll"

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(ScoreSheet(self.shown.sections), classes="sheet")


class ChampionScreen(PresenterScreen[ChampionShown]):
    """Shows the winners and the final standings of a series."""

    AUTO_FOCUS = "VerticalScroll"
    CSS = """
    ChampionScreen {
        #champion { height: 1fr; align-vertical: middle; }
        #winners { height: 8; }
        #headline { margin: 1 1; text-align: center; }
        #standings { align-horizontal: center; }
        ScoreSheet { width: 38; }
    }
    """

    def body(self) -> Iterable[Widget]:
        text, ink = run_of(self.shown.headline)
        standings = self.shown.standings
        rows = standings.rows
        split = ONE_COLUMN if self.app.size.width >= FULL_WIDTH else len(rows)
        with VerticalScroll(id="champion"):
            if self.shown.winners:
                yield Picture(self._draw_winners, id="winners")
            yield Static(inked(f" {text} ", f"bold reverse {ink}"), id="headline")
            with HorizontalGroup(id="standings"):
                for part in filter(None, (rows[:split], rows[split:])):
                    yield ScoreSheet([replace(standings, rows=part)])

    def _draw_winners(self, canvas: Canvas) -> None:
        winners = self.shown.winners[: canvas.region.width // MONSTER.width]
        places = spread(canvas.region, len(winners) or 1, MONSTER)
        for avatar, place in zip(winners, places, strict=False):
            draw_monster(canvas, place, avatar.shape, ink_of(avatar), True)
        draw_confetti(canvas, canvas.region)
