"""The result of a game in a few lines, with a small chart for each player."""

from functools import partial

from netcore.formats.replay import Replay
from tui.drawing.sparkline import sparkline
from tui.present.sharing import result_for_chat

SPARK_CELLS = 12


def for_chat(replay: Replay, *, drawn: bool = True) -> list[str]:
    """Return the result as lines to paste into a chat, with sparklines if `drawn`."""
    chart = partial(sparkline, cells=SPARK_CELLS)
    return result_for_chat(replay, chart if drawn else lambda _shares: "-")
