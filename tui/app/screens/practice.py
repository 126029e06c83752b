"""Trying again from a choice in a review, against bots."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, ClassVar

from textual import events, work
from textual.binding import BindingType
from textual.widget import Widget

from netcore.games.needs import Move
from netcore.record.friends import Acquaintance
from netcore.session.scenes import Ask, Player
from netcore.study.forks import Fork
from netcore.study.practice import Practice
from tui.app.screens.help import HelpScreen, StoryScreen
from tui.app.screens.page import Page, key
from tui.app.widgets.picture import Picture
from tui.drawing.canvas import Canvas, Hint, Run
from tui.drawing.notes import Note, draw_notes, wrapped
from tui.drawing.story import Story
from tui.games.board import Board, Snapshot
from tui.games.catalog import board_for
from tui.words import PRACTICE

PAUSE, BIG_PAUSE = 0.8, 2.0  # seconds before the bots go on


class PracticeScreen(Page[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("h", "hint", "hint"),
        key("l", "story"),
        key("n", "again", "new deal"),
        key("question_mark,f1", "help", "help", "?"),
        key("q", "dismiss", "back"),
    ]

    def __init__(self, fork: Fork, names: Sequence[str]) -> None:
        super().__init__()
        self.heading = f"{fork.game.title} · practice"
        self._fork, self._names = fork, tuple(names)
        self._players = tuple(
            Player(name, seat != fork.seat, "", Acquaintance.UNKNOWN)
            for seat, name in enumerate(names)
        )
        self._deal()

    def _deal(self) -> None:
        self.practice = Practice(self._fork, self._names, self.app.settings.level, Random())
        self._hint, self._story, view = "", Story(), self.practice.view()
        self._story.follow(view, self._names)
        self._story.add(PRACTICE, "good")
        self.board: Board[Any] = board_for(type(view.game))(self._table())
        self.board.animated = self.app.settings.animation

    def _table(self, *, asking: bool = True) -> Snapshot[Any]:
        view = self.practice.view()
        ask = Ask(self.practice.steps, 0.0, None) if asking and view.prompt else None
        return Snapshot(view, self._names, self._players, ask)

    def body(self) -> Iterable[Widget]:
        yield Picture(self._draw, id="board")

    def status(self) -> list[Run]:
        return [(f"{self.app.settings.level} bots · no log, no score", "muted")]

    def hints(self) -> list[Hint]:
        return [*([] if self.board.game.outcome else self.board.hints()), *super().hints()]

    def _draw(self, canvas: Canvas) -> None:
        side = self.board.draw(canvas)
        side = draw_notes(canvas, side, self._notes(side.width - 2))
        self._story.draw(canvas, side, hold=self.board.in_suspense)

    def _notes(self, cells: int) -> Iterator[Note]:
        if self.board.game.outcome and not self.board.in_suspense:
            ways_on = ("N: the same choice, in a new deal", "Q: the review")
            yield "Game over", wrapped(cells, *ways_on), "accent"
        elif self._hint:
            yield "Hint", wrapped(cells, self._hint), "good"

    async def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        event.stop()
        await self.press(event.key.lower(), event.time)

    async def press(self, name: str, at: float) -> None:
        if name in self.active_bindings:
            await super().press(name, at)
            return
        self.board.objection = ""
        if (move := self.board.press(name)) and self.board.table.ask:
            self._hint = ""
            self.board.show(self._table(asking=False), ())
            self._play_on(self.practice, move)
        self.redraw()

    @work(group="thinking", exclusive=True)
    async def _play_on(self, practice: Practice, move: Move | None) -> None:
        while True:
            await asyncio.to_thread(practice.go_on, move)
            table, move = self._table(), None
            fresh = self._story.follow(table.view, self._names)
            self.board.show(table, fresh)
            self.redraw()
            if table.ask or table.view.game.outcome:
                return
            await asyncio.sleep(BIG_PAUSE if any(event.highlight for event in fresh) else PAUSE)

    def allows(self, action: str) -> bool:
        return action != "hint" or not self.board.game.outcome

    def action_hint(self) -> None:
        if self.board.table.ask:
            self._hint = "Thinking…"
            self._fetch_hint()
        else:
            self.board.objection = "A hint is for when it is your move."
        self.redraw()

    @work(group="thinking", exclusive=True)
    async def _fetch_hint(self) -> None:
        advice = await asyncio.to_thread(self.practice.hint, self.board.table.view)
        self._hint = str(advice)
        self.board.suggest(advice.move)
        self.redraw()

    def action_again(self) -> None:
        self.workers.cancel_group(self, "thinking")
        self._deal()
        self.redraw()

    def action_story(self) -> None:
        self.app.push_screen(StoryScreen(self._story.lines))

    def action_help(self) -> None:
        self.app.push_screen(HelpScreen(type(self.board.game), [PRACTICE]))
