"""Trying again from a choice in a review, against bots."""

import asyncio
from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

from textual import work

from netcore.analysis.study.forks import Fork
from netcore.analysis.study.practice import Practice
from netcore.avatars import Avatar
from netcore.games.needs import Move
from tui.app.screens.board_page import LocalTable
from tui.app.screens.page import key
from tui.drawing.canvas import Run
from tui.drawing.notes import Note, wrapped
from tui.present.words import PRACTICE

PAUSE, BIG_PAUSE = 0.8, 2.0  # seconds before the bots go on


class PracticeScreen(LocalTable[None]):
    """Plays on from one choice of a past game, with no log and no score."""

    help_notes = (PRACTICE,)
    BINDINGS: ClassVar = [
        key("h", "hint", "hint"),
        key("l", "story"),
        key("n", "again", "new deal"),
        key("question_mark,f1", "help", "help", "?"),
        key("q", "dismiss", "back"),
    ]

    def __init__(self, fork: Fork, names: Sequence[str], avatars: Sequence[Avatar]) -> None:
        super().__init__(names, avatars)
        self.heading = f"{fork.game.full_title} · practice"
        self._fork = fork
        self._deal()

    def _deal(self) -> None:
        self.practice = Practice(self._fork, self._names, self.app.settings.level, Random())
        self._hint = ""
        self.lay_out(self.practice.view(), self.practice.steps)
        self.story.add(PRACTICE, "good")

    def status(self) -> list[Run]:
        return [(f"{self.app.settings.level} bots · no log, no score", "muted")]

    def notes(self, cells: int, moving: bool) -> Iterator[Note]:
        if self.board.game.outcome and not self.board.in_suspense:
            next_steps = ("N: the same choice, in a new deal", "Q: the review")
            yield "Game over", wrapped(cells, *next_steps), "accent"
        elif self._hint:
            yield "Hint", wrapped(cells, self._hint), "good"
        yield from self.board.notes()

    def take(self, move: Move) -> None:
        self._hint = ""
        self.show(self.practice.view(), None)
        self._play_on(self.practice, move)

    @work(group="thinking", exclusive=True)
    async def _play_on(self, practice: Practice, move: Move | None) -> None:
        while True:
            await asyncio.to_thread(practice.go_on, move)
            big, move = self.show(practice.view(), practice.steps), None
            if self.board.table.ask or self.board.game.outcome:
                return
            await asyncio.sleep(BIG_PAUSE if big else PAUSE)

    def allows(self, action: str) -> bool:
        return action != "hint" or not self.board.game.outcome

    def action_hint(self) -> None:
        if self.board.may_hint():
            self._hint = "Thinking…"
            self._fetch_hint()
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
