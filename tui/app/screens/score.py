"""A room's score, and the end of a series."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region, Size

from netcore.avatars import by_name
from netcore.client.scenes import Player, RoomScene, SeriesScore
from netcore.formats.standings import Rival, ScoreRow, UnfinishedDuel
from netcore.games.wording import counted
from tui.app.screens.page import Page, key
from tui.drawing.canvas import Canvas, fit
from tui.drawing.cards import spread
from tui.drawing.confetti import draw_confetti
from tui.drawing.faces import ink_of
from tui.drawing.monsters import draw_monster
from tui.present.member_words import new_tag, told_apart
from tui.present.score_words import duel_in_words, on_uncounted
from tui.present.series_words import series_in_words
from tui.present.words import format_in_words

NAME_CELLS = 26
MOST_MONSTERS = 4
ONE_COLUMN = 8  # the most rows of standings in one column
COLUMN = 36  # cells


def rival_lines(rivals: Sequence[Rival]) -> Iterator[Content]:
    """Yield the head-to-head table, or nothing if the player has played nobody yet."""
    if rivals:
        yield _heading("Head to head", "Played", "You", "They")
        for rival in told_apart(rivals):
            yield _row(f"You and {rival.name}", rival.games, rival.won, rival.lost)
        yield Content("")


def duel_lines(duels: Sequence[UnfinishedDuel]) -> Iterator[Content]:
    if duels:
        yield Content.styled("Unfinished", "bold $accent")
        yield from (Content(duel_in_words(duel)) for duel in duels)
        yield Content("")


def score_lines(
    title: str, rows: Sequence[ScoreRow], newcomers: Mapping[str, str]
) -> Iterator[Content]:
    yield _heading(title, "Played", "Won", "Lost", "Silent")
    for row in told_apart(rows):
        name = row.name if row.fingerprint else f"{row.name} (bot)"
        yield _row(name, row.played, row.won, row.lost, row.silent)
        if tag := new_tag(row, newcomers):
            yield Content.styled(f"  {tag}", "$muted")
    if not rows:
        yield Content.styled("No game has counted yet.", "$muted")
    yield Content("")


def room_score_lines(scene: RoomScene) -> Iterator[Content]:
    """Yield a room's score: head to head, in the series, tonight and of all time."""
    yield from rival_lines(scene.all_time.rivals)
    yield from duel_lines(scene.unfinished)
    if series := scene.series:
        yield _heading(format_in_words(series.format).capitalize(), "Played", "Won")
        yield from (_row(row.name, row.played, row.won) for row in series.rows)
        yield Content(f"{series_in_words(series)}\n")
    title = f"Tonight, {counted(scene.tonight.games, 'game')}"
    yield from score_lines(title, scene.tonight.rows, scene.newcomers)
    if scene.all_time.games != scene.tonight.games:
        title = f"All time, {counted(scene.all_time.games, 'game')}"
        yield from score_lines(title, scene.all_time.rows, scene.newcomers)
    if doubt := on_uncounted(scene):
        yield Content.styled(doubt, "$error")
    yield Content.styled(
        "Only games between two or more members count. Silent: lost by going quiet, so that "
        "the others went on, or a duel is still waiting.",
        "$muted",
    )


class ChampionScreen(Page[None]):
    """Shows the winners and the final standings of a series."""

    BINDINGS: ClassVar = [key("enter,escape,q", "dismiss", "back to the room", "Enter")]

    def __init__(self, series: SeriesScore, players: Sequence[Player]) -> None:
        super().__init__()
        self.heading = f"{format_in_words(series.format).capitalize()} · the end"
        self._series = series
        self._avatars = {player.entrant: player.avatar for player in players}

    def draw_body(self, canvas: Canvas) -> None:
        series, whole = self._series, canvas.region
        rows = min(len(series.rows), ONE_COLUMN)
        winners = series.leaders[:MOST_MONSTERS] if series.complete else ()
        art = Size(18, 8) if winners else Size(0, 0)
        y = max((whole.height - art.height - rows - 5) // 2, 0)
        stage = Region(0, y, whole.width, art.height)
        for row, place in zip(winners, spread(stage, len(winners) or 1, art), strict=False):
            avatar = self._avatars.get(row.entrant) or by_name([row.name])[0]
            draw_monster(canvas, place, avatar.shape, ink_of(avatar), True)
        draw_confetti(canvas, stage)
        ours = any(row.entrant == series.you for row in winners)
        words = fit(series_in_words(series), whole.width - 4)
        y += art.height + 1
        canvas.centre(whole, y, f"  {words}  ", f"bold reverse {'good' if ours else 'accent'}")
        columns = -(-len(series.rows) // ONE_COLUMN)
        left = (whole.width - columns * COLUMN) // 2
        for at, row in enumerate(series.rows):
            x, line = left + at // ONE_COLUMN * COLUMN, y + 3 + at % ONE_COLUMN
            canvas.write(x, y + 2, f"{'Played':>27}{'Won':>5}", "muted")
            text = f"{row.rank:>2}  {_padded(row.name, 17)}{row.played:>6}{row.won:>5}"
            canvas.write(x, line, text, "bold" if row.entrant == series.you else "")


def _heading(title: str, *columns: str) -> Content:
    heads = "".join(f"{column:>8}" for column in columns)
    return Content.assemble((_padded(title, NAME_CELLS), "bold $accent"), (heads, "$muted"))


def _row(name: str, *figures: int) -> Content:
    return Content(_padded(name, NAME_CELLS) + "".join(f"{figure:>8}" for figure in figures))


def _padded(text: str, cells: int) -> str:
    text = fit(text, cells)
    return text + " " * (cells - cell_len(text))
