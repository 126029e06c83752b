"""Laying out and drawing a result: the winner, the awards, the chart and the figures."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region, Size

from tui.drawing import confetti
from tui.drawing.canvas import Canvas, Run, width, wrap
from tui.drawing.chart import draw_strip
from tui.drawing.column import draw_story
from tui.drawing.faces import HEAD, PORTRAIT, draw_face, ink_of
from tui.drawing.monsters import draw_monster
from tui.drawing.sparkline import sampled
from tui.drawing.tones import run_of
from tui.present.data import Tone
from tui.present.table.result import PlayerResult, ResultShown
from tui.present.talk.moods import Mood

MAX_WIDTH = 110
WIDE = 80  # a window with this many columns has wider margins
LARGE_ROWS = 34  # in a window this tall, the winner is drawn twice the size
LEAST_CHART_CELLS = 18
MAX_PLAYER_ROWS = 4
MAX_COLUMN_GAP = 24
GAP = 2  # cells between two things on a row
HOPS = 4  # times a second that the winner moves

Row = Sequence[Run]


class _Block(NamedTuple):
    """A part of the page, which is given the page's whole width."""

    rows: int
    draw: Callable[[Canvas, Region], None]


class ResultPage:
    """A result, laid out for one window.

    The winner, the awards and the verdict are always whole. Rows that are left go to the faces, the
    chat, the chart or the high points, the figures, and a taller chart, in that order.
    """

    def __init__(self, shown: ResultShown, window: Size) -> None:
        self._shown, self._inks = shown, tuple(ink_of(each.avatar) for each in shown.players)
        self._columns = max(min(window.width - (4 if window.width >= WIDE else 2), MAX_WIDTH), 20)
        self._large = window.height >= LARGE_ROWS and window.width >= WIDE
        self._age = 0.0
        self._spare = min(window.height, LARGE_ROWS + 2 * len(shown.players))
        self._blocks = self._lay_out()
        self.height = max(sum(block.rows for block in self._blocks), window.height)

    def draw(self, canvas: Canvas, age: float) -> None:
        """Draw the page, `age` seconds into the celebration."""
        self._age, canvas.moving = age, age < confetti.SECONDS
        x = (canvas.region.width - self._columns) // 2
        y = (self.height - sum(block.rows for block in self._blocks)) // 2
        for rows, draw in self._blocks:
            draw(canvas, Region(x, y, self._columns, rows))
            y += rows

    def _lay_out(self) -> list[_Block]:
        shown, seats = self._shown, len(self._shown.players)
        mark = "✓" if shown.verdict.tone is Tone.GOOD else "!"
        text, ink = run_of(shown.verdict)
        winner = self._winner()
        foot = self._text([(f"{mark} {text}", ink), (shown.next_game, "bold accent")])
        self._spare -= winner.rows + foot.rows

        said = [
            (f"{'> ' * bool(line.speaker)}{run_of(line)[0]}", run_of(line)[1])
            for line in shown.chat
        ]
        award_cells = HEAD.width + 1 + max(map(_widest, shown.players)) + GAP
        has_chart = bool(shown.chart_title) and self._columns - award_cells >= LEAST_CHART_CELLS
        has_faces = award_cells - GAP <= self._columns and self._spare >= HEAD.height * seats + 1
        awards = self._with_faces(HEAD.height, 0) if has_faces else self._without_faces()
        self._spare -= awards.rows
        chat = self._fitting(self._text(said[first:]) for first in range(len(said)))
        if not shown.chart_title:
            moments = range(len(shown.high_points))
            course = self._fitting(self._high_points(first) for first in moments)
        elif has_chart and has_faces:
            course = []
        else:
            course = self._fitting([_Block(seats + 1, self._draw_chart_with_names)])
        tally = self._fitting(self._tally())
        if shown.chart_title and course:
            course = [*self._fitting([_blank(1)]), self._taller(*course)]
        if not has_faces and self._spare >= seats:
            awards, self._spare = self._without_faces(gaps=True), self._spare - seats
        if has_faces:
            most = MAX_PLAYER_ROWS if has_chart else HEAD.height + 1
            rows = min(HEAD.height + max(self._spare - 1, 0) // seats, most)
            self._spare -= (rows - HEAD.height) * seats
            awards = self._with_faces(rows, max(award_cells, self._columns // 2) * has_chart)
        return [winner, awards, *course, *tally, _blank(max(self._spare, 0)), *chat, foot]

    def _taller(self, chart: _Block) -> _Block:
        """Give each seat's strip more rows, as far as that leaves some for gaps."""
        seats = len(self._shown.players)
        more = seats * min(max(self._spare - 1 - seats, 0) // seats, MAX_PLAYER_ROWS - 1)
        self._spare -= more
        return chart._replace(rows=chart.rows + more)

    def _fitting(self, blocks: Iterable[_Block]) -> list[_Block]:
        """Take the first of these for which there are rows left, if any."""
        for block in blocks:
            if block.rows <= self._spare:
                self._spare -= block.rows
                return [block]
        return []

    def _text(self, runs: Iterable[Run]) -> _Block:
        return _block_of(
            [[(line, ink)] for text, ink in runs for line in wrap(text, self._columns)]
        )

    # The winner

    def _winner(self) -> _Block:
        shown = self._shown
        figure = 0 if shown.winner is None else PORTRAIT.width * (1 + self._large) + 3
        cells = self._columns - figure
        ink = "accent" if shown.winner is None else self._inks[shown.winner]
        rows = [
            [(f"  {line}  ", f"bold reverse {ink}")] for line in wrap(shown.headline, cells - 4)
        ]
        rows += [[(line, "muted")] for line in wrap(shown.detail, cells)]
        least = 2 * PORTRAIT.height + 2 if self._large else PORTRAIT.height
        return _Block(max(len(rows), least), partial(self._draw_winner, rows, figure))

    def _draw_winner(self, rows: Sequence[Row], figure: int, canvas: Canvas, area: Region) -> None:
        cells, age = max(map(width, rows)), self._age
        left = area.x + (area.width - figure - cells) // 2
        for y, row in enumerate(rows, area.y + (area.height - len(rows)) // 2):
            canvas.write(left + figure, y, row)
        if (winner := self._shown.winner) is None:
            return
        hop = int(age * HOPS) % 2 if age < confetti.SECONDS else 0
        avatar, ink = self._shown.players[winner].avatar, self._inks[winner]
        if self._large:
            draw_monster(
                canvas, Region(left, area.y + 1 - hop, figure - 3, 0), avatar.shape, ink, True
            )
        else:
            draw_face(canvas, Region(left + hop, area.y, *PORTRAIT), avatar, Mood.TRIUMPHANT)
        confetti.draw_confetti(canvas, area.split_vertical(left - area.x)[0], age)
        confetti.draw_confetti(canvas, area.split_vertical(left + figure + cells - area.x)[1], age)

    # The players

    def _with_faces(self, rows: int, chart_from: int) -> _Block:
        """Give each player so many rows, with the chart from that column on, unless it is 0."""
        players = self._shown.players

        def draw(canvas: Canvas, area: Region) -> None:
            for seat, player in enumerate(players):
                x, y = area.x + HEAD.width + 1, area.y + 1 + (seat + 1) * rows - HEAD.height
                draw_face(canvas, Region(area.x, y, *HEAD), player.avatar, Mood(player.face))
                canvas.write(x, y, _heading(player))
                canvas.write(x, y + 1, player.reason, "muted")
            if chart_from:
                self._draw_chart(canvas, area.split_vertical(chart_from)[1])

        return _Block(1 + rows * len(players), draw)

    def _without_faces(self, *, gaps: bool = False) -> _Block:
        paragraphs = (
            (_heading(each)[0], (each.award, "bold"), (each.reason, "muted"), (each.wins, "text"))
            for each in self._shown.players
        )
        gap: list[Row] = [()] if gaps else []
        return _block_of([row for p in paragraphs for row in gap + _flowing(p, self._columns)])

    def _high_points(self, first: int) -> _Block:
        lines = self._shown.high_points[first:]

        def draw(canvas: Canvas, area: Region) -> None:
            draw_story(canvas, area.shrink((1, 0, 0, 0)), lines, self._inks)

        return _Block(1 + sum(len(wrap(line.text, self._columns - GAP)) for line in lines), draw)

    def _tally(self) -> Iterator[_Block]:
        """Yield the table of figures, if it is narrow enough."""
        players, titles = self._shown.players, self._shown.columns
        names = max(width(player.name) for player in players)
        gap = min((self._columns - names - sum(map(width, titles))) // len(titles), MAX_COLUMN_GAP)

        def row(name: Run, figures: Sequence[str], ink: str) -> Row:
            spaces = (gap + width(t) - width(f) for t, f in zip(titles, figures, strict=True))
            text = "".join(" " * space + each for space, each in zip(spaces, figures, strict=True))
            return [name, (" " * (names - width(name[0])) + text, ink)]

        if gap >= 1:
            rows = (row(_heading(player)[0], player.figures, "") for player in players)
            yield _block_of([(), row(("", ""), titles, "muted"), *rows])

    # The chart

    def _draw_chart_with_names(self, canvas: Canvas, area: Region) -> None:
        names = [_heading(player)[:1] for player in self._shown.players]
        rows = (area.height - 1) // len(names)
        for seat, name in enumerate(names * bool(self._shown.players[0].course)):
            canvas.write(area.x, area.y + (seat + 1) * rows, name)
        self._draw_chart(canvas, area.split_vertical(max(map(width, names)) + 1)[1])

    def _draw_chart(self, canvas: Canvas, area: Region) -> None:
        """Draw a title, and below it each seat's standing over time, all on one scale.

        Each seat has its own strip, since lines that cross can be told apart only by colour.
        """
        players, reading = self._shown.players, self._shown.reading
        title = reading.label if reading else self._shown.chart_title * bool(players[0].course)
        canvas.write(min(area.x, area.right - width(title)), area.y, title, "muted")
        columns = area.width - 1 - max(width(player.final) for player in players)
        if reading:
            canvas.bar(area.x, area.y + 1, columns, reading.share, "magic")
        elif players[0].course:
            rows, top = (area.height - 1) // len(players), max(1, *(max(p.course) for p in players))
            for seat, player in enumerate(players):
                strip = Region(area.x, area.y + 1 + seat * rows, columns, rows)
                canvas.write(strip.right + 1, strip.bottom - 1, player.final, "bold")
                shares = [standing / top for standing in sampled(player.course, columns)]
                draw_strip(canvas, strip, shares, self._inks[seat])


def _heading(player: PlayerResult) -> list[Run]:
    more = ((player.award, "bold"), (player.wins, "muted"))
    name = (player.name, f"bold {ink_of(player.avatar)}")
    return [name, *((" " * GAP + text, ink) for text, ink in more if text)]


def _widest(player: PlayerResult) -> int:
    return max(width(_heading(player)), width(player.reason))


def _flowing(runs: Iterable[Run], cells: int) -> list[Row]:
    """Wrap runs as one paragraph, whose later rows are indented."""
    rows: list[list[Run]] = [[]]
    for text, ink in runs:
        for at, word in enumerate(text.split()):
            space = " " * (1 if at else GAP) * bool(rows[-1])
            if width(rows[-1]) + width(space + word) > cells:
                rows.append([])
                space = " " * GAP
            rows[-1].append((space + word, ink))
    return list(rows)


def _blank(rows: int) -> _Block:
    return _block_of([()] * rows)


def _block_of(rows: Sequence[Row]) -> _Block:
    def draw(canvas: Canvas, area: Region) -> None:
        for y, row in enumerate(rows, area.y):
            canvas.write(area.x, y, row)

    return _Block(len(rows), draw)
