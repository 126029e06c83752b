"""The result of a game in a few lines."""

from netcore.catalog import title
from netcore.errors import Problem
from netcore.formats.replay import Replay
from netcore.platform.local_time import local_time
from tui.drawing.chart import sparkline
from tui.present.verdict import explain

SPARK_CELLS = 12
ID_DIGITS = 12


def check_it_shows_something(replay: Replay) -> None:
    if not replay.moments:
        raise Problem(f"There is nothing to show. {explain(replay.report)[0]}")


def game_and_day(replay: Replay) -> str:
    game = title(str(replay.report.game), replay.report.variant)
    return f"{game}, {local_time(replay.report.started, '%d %B %Y')}"


def for_chat(replay: Replay, *, drawn: bool = True) -> list[str]:
    """Return the result as lines to paste into a chat, with sparklines if `drawn`.

    No line begins with a name, which a chat program might take for a command.
    """
    check_it_shows_something(replay)
    report, standings, unit = replay.report, replay.standings, replay.moments[0].game.standing_unit
    top, out = max(map(max, standings), default=1), {each.seat for each in report.removed}
    lines = [f"{game_and_day(replay)}: {explain(report)[0]}"]
    for seat, name in enumerate(replay.names if standings else ()):
        line = sparkline([standing[seat] / top for standing in standings], SPARK_CELLS)
        final = "out" if seat in out else f"{unit} {standings[-1][seat]}"
        lines.append(f"{line if drawn else '-'} {name}: {final}")
    return [*lines, f"Game {str(report.game_id)[:ID_DIGITS]}, played in monsterboo"]
