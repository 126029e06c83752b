"""Drawing the parts of the result screen: the winner, the awards, the chart and the figures."""

from collections.abc import Sequence

from textual.geometry import Region

from netcore.client.scenes import Ending, TableScene
from netcore.games.wording import counted
from tui.drawing import confetti
from tui.drawing.canvas import Canvas, Run, fit, width, wrap
from tui.drawing.chart import draw_strip, sampled
from tui.drawing.faces import HEAD, PORTRAIT, draw_face, ink_of
from tui.drawing.monsters import draw_monster
from tui.present.ending import ending_words
from tui.talk.moods import Mood

AWARD_CELLS = 51  # the width of an award, including the face
MAX_COLUMN_GAP = 24
HOPS = 4  # times a second that the winner moves


def draw_winner(
    canvas: Canvas, area: Region, scene: TableScene, ending: Ending, detail: str, age: float
) -> None:
    """Draw the headline and the winner, `age` seconds into the celebration."""
    winner = ending.report.winner_seat
    large = area.height > 2 * PORTRAIT.height
    figure = 0 if winner is None else PORTRAIT.width * (1 + large) + 3
    headline = f"  {ending_words(scene)[0]}  "
    cells = min(max(width(headline), width(detail)), area.width - figure)
    rows = min(len(wrap(detail, cells)), PORTRAIT.height - 1)
    left = area.x + (area.width - figure - cells) // 2
    words = Region(left + figure, area.y + 1 + (area.height - 1 - rows) // 2, cells, rows)
    ink = "accent" if winner is None else ink_of(scene.avatars[winner])
    canvas.write(words.x, words.y - 1, headline, f"bold reverse {ink}")
    canvas.paragraph(words, detail, "muted")
    if winner is None:
        return
    hop = int(age * HOPS) % 2 if age < confetti.SECONDS else 0
    avatar = scene.avatars[winner]
    if large:
        draw_monster(canvas, Region(left, area.y + 1 - hop, figure - 3, 0), avatar.shape, ink, True)
    else:
        draw_face(canvas, Region(left + hop, area.y, *PORTRAIT), avatar, Mood.TRIUMPHANT)
    confetti.draw_confetti(canvas, area.split_vertical(left - area.x)[0], age)
    confetti.draw_confetti(canvas, area.split_vertical(words.right - area.x)[1], age)


def draw_awards(canvas: Canvas, area: Region, scene: TableScene, ending: Ending) -> None:
    winner, rows = ending.report.winner_seat, area.height // len(scene.players)
    for seat, player in enumerate(scene.players):
        x, y = area.x + HEAD.width + 1, area.y + seat * rows + rows - HEAD.height
        mood = Mood.CALM if winner is None else Mood.TRIUMPHANT if seat == winner else Mood.BEATEN
        draw_face(canvas, Region(area.x, y, *HEAD), player.avatar, mood)
        runs: list[Run] = [(player.name, f"bold {ink_of(player.avatar)}")]
        if ending.awards:
            title, reason = ending.awards[seat]
            runs.append((f"  {title}", "bold"))
            canvas.write(x, y + 1, fit(reason, area.right - x), "muted")
        runs += [(f"  {counted(player.wins, 'win')}", "muted")] * bool(player.wins)
        canvas.write(x, y, runs)


def draw_chart(
    canvas: Canvas,
    area: Region,
    scene: TableScene,
    ending: Ending,
    standings: Sequence[Sequence[int]],
) -> None:
    """Draw each seat's standing over time, all on one scale.

    Each seat has its own strip, since lines that cross can be told apart only by colour.
    """
    rows, columns = area.height // len(scene.players), area.width - 4
    top, samples = max(max(map(max, standings)), 1), sampled(standings, columns)
    out = {removed.seat for removed in ending.report.removed}
    for seat, avatar in enumerate(scene.avatars):
        strip = Region(area.x, area.y + seat * rows, columns, rows)
        final = "out" if seat in out else str(standings[-1][seat])  # "0" would look like a win
        canvas.write(strip.right + 1, strip.bottom - 1, final, "bold")
        draw_strip(canvas, strip, [sample[seat] / top for sample in samples], ink_of(avatar))


def draw_tally(canvas: Canvas, area: Region, scene: TableScene, ending: Ending) -> None:
    players, tally = scene.players, ending.tally
    titles = (*tally.columns, "Wins")
    names = max(width(player.name) for player in players)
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
        canvas.write(area.x, area.y + 1 + seat, player.name, f"bold {ink_of(player.avatar)}")
