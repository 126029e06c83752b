"""The player's record: results by opposition, their own habits, and each friend's."""

import asyncio
from collections.abc import Iterator
from functools import partial
from time import monotonic

from textual import work
from textual.content import Content

from netcore.analysis.study.career import Career, WinRecord
from netcore.analysis.study.history import History
from netcore.catalog import title
from netcore.games.wording import counted
from tui import review_words
from tui.app.log_reader import LogReader
from tui.app.screens.help import TextPage
from tui.drawing.canvas import Run

COUNT_EVERY = 0.5  # seconds
BAR = 20


class RecordScreen(TextPage):
    """Shows the player's record, which fills in as their logs are studied."""

    def __init__(self) -> None:
        super().__init__("Your record")
        self._status = "reading…"

    def status(self) -> list[Run]:
        return [(self._status, "")]

    @work
    async def on_mount(self) -> None:
        history = await asyncio.to_thread(History, self.app.home)
        waiting, reader, shown = await asyncio.to_thread(history.unstudied), LogReader(), 0.0
        for done, at in enumerate(waiting):
            if monotonic() > shown + COUNT_EVERY:
                await self._show(history, len(waiting) - done)
                shown = monotonic()
            await reader.run(partial(history.study, at))
        await self._show(history, 0)

    async def _show(self, history: History, left: int) -> None:
        career = await asyncio.to_thread(Career.of, history, self.app.home)
        self._status = counted(sum(results.games for results in career.results), "game")
        self._status += f", {left:,} still to check" * bool(left)
        if career.results or not left:
            self.text.update(Content("\n").join(_lines(career)))
        self.redraw()


def _lines(career: Career) -> Iterator[Content]:
    if not career.results:
        yield Content(review_words.NO_RECORD)
        return
    yield Content.styled(_row("", "Against", "Games", "Won", "", "Streak", "Best"), "$muted")
    yield from (Content(_results(each)) for each in career.results)
    for player in (career.own, *career.friends):
        for whose, habits in review_words.habits_of(player):
            key = f"  key {player.fingerprint[:9]}" * bool(player.fingerprint)
            yield Content.assemble("\n", (whose, "bold $accent"), (key, "$muted"))
            for name, rate in habits:
                full = round(BAR * rate.times / rate.chances)
                bar = [("█" * full, "$secondary"), ("░" * (BAR - full), "$faint")]
                yield Content.assemble(f"{name:32}", *bar, f" {review_words.in_words(rate)}")


def _results(each: WinRecord) -> str:
    figures = (each.games, each.won, f"{each.won / each.games:.0%}", each.streak, each.best_streak)
    return _row(title(each.game), each.against, *figures)


def _row(game: str, against: str, *figures: object) -> str:
    return f"{game:19}{against:13}" + "".join(f"{figure:>8}" for figure in figures)
