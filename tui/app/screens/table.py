"""A game in progress: its board, the story beside it, and the keys that every game shares."""

from collections.abc import Iterable
from functools import partial
from time import monotonic
from typing import Any

from textual import events, work
from textual.widget import Widget

from netcore.client.scenes import Scene
from tui.app.dialogs import DialogResult, QuestionDialog
from tui.app.screens.result import ResultScreen
from tui.app.screens.session_screen import SessionScreen
from tui.app.widgets.board_view import BoardView
from tui.drawing.canvas import KeyHint
from tui.games.board import URGENT
from tui.language import _
from tui.log_reader import FinishedGameLog
from tui.present.data import Presentation
from tui.present.keys import key_name
from tui.present.presenter import Close, Presenter, Request, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.table.presenter import RESULT_DELAY, TablePresenter, TableShown
from tui.present.table.result import ResultPresenter
from tui.present.table.seat import PLAY_ON
from tui.wiring import new_workers

TICK = 0.2  # seconds between looks at the clocks
QUIET = 4.0  # the bell rings only for someone who has pressed nothing for this many seconds


class TableScreen(SessionScreen[TableShown]):
    """Shows one game of a session, to a player or a spectator."""

    presenter: TablePresenter

    def __init__(self, presenter: TablePresenter) -> None:
        super().__init__(presenter)
        self.board = BoardView(story_action="story")
        self._last_key = monotonic()
        self._announced = ""  # the step of the last turn
        self._dilemma: QuestionDialog | None = None
        self._game_log: FinishedGameLog | None = None

    def body(self) -> Iterable[Widget]:
        yield self.board

    def on_mount(self) -> None:
        self.set_interval(TICK, self._tick)
        self._react()

    def on_screen_suspend(self) -> None:
        self.presenter.hold(True)

    def on_screen_resume(self) -> None:
        self.presenter.hold(False)

    # Drawing

    def update(self) -> None:
        self.presenter.is_typing = self.chatting
        super().update()

    def lay_out(self) -> None:
        shown, position = self.shown, self.presenter.game.position
        animated, typing = self.app.settings.animation, self.chatting
        self.board.show(
            position, shown.board, shown.actions, shown.notices, animated=animated, typing=typing
        )

    def _tick(self) -> None:
        if self.shown.ticking:
            self.update()

    def on_board_view_changed(self) -> None:
        self.redraw()

    @property
    def in_the_bars(self) -> Presentation:
        return self.board.lagging(self.shown)

    def key_hints(self) -> list[KeyHint]:
        if self.chatting:
            urgent = self.shown.action(self.shown.board.urgent)
            shout = [KeyHint(key_name(URGENT), urgent.label, urgent.id)] if urgent else []
            return [*shout, *super().key_hints()]
        if play_on := self.shown.action(PLAY_ON):
            return [KeyHint(_("Any key"), play_on.label, play_on.id)]
        return self.board.safe_hints(super().key_hints())

    def refuse(self, reason: str) -> None:
        self.board.object(reason)

    # What a new scene sets off

    def show(self, scene: Scene) -> None:
        super().show(scene)
        if self.is_mounted:
            self._react()

    def _react(self) -> None:
        if self.shown.your_turn and self.shown.step != self._announced:
            self._announced = self.shown.step
            if monotonic() - self._last_key > QUIET:
                self.app.ring()
            if not self.is_active:
                self.notify(_("It is your move."), timeout=3, markup=False)
        self._ask_about_dilemma()
        if (result := self.presenter.result) and not self._game_log:
            self._game_log = FinishedGameLog(new_workers())
            if log := result.ending.log:
                self._read_log(self._game_log, log)
            self.set_timer(RESULT_DELAY, self._show_result)
        for screen in self.app.screen_stack:
            if isinstance(screen, ResultScreen):
                screen.update()

    @work
    async def _read_log(self, game_log: FinishedGameLog, log: str) -> None:
        await game_log.load(log, self.presenter.session.settled)

    def _ask_about_dilemma(self) -> None:
        """Ask the player what to do about a stalled game, or close the question if it is over."""
        dilemma = self.shown.dilemma
        if dilemma and not self._dilemma:
            actions = filter(None, map(self.shown.action, dilemma.answers))
            answers = (AnswerOption(a.id, a.label, partial(Close, a.id)) for a in actions)
            question = Question(dilemma.title, dilemma.text, answers)
            self._dilemma = QuestionDialog(question, unexpected=True)
            self.app.push_screen(self._dilemma, self._decide)
            self.app.ring()
        elif self._dilemma and not dilemma:
            dialog, self._dilemma = self._dilemma, None
            dialog.dismiss()

    def _decide(self, answer: DialogResult | None) -> None:
        self._dilemma = None
        if dilemma := self.shown.dilemma:
            chosen = answer.sequel.result if answer and isinstance(answer.sequel, Close) else None
            self.act(str(chosen or dilemma.answers[0]))

    def _show_result(self) -> None:
        if self.is_active and not self.chatting:
            self.act("result")

    def serve(self, request: Request | Presenter[Any]) -> Sequel:
        if not isinstance(request, ResultPresenter):
            return super().serve(request)
        assert self._game_log
        self.app.push_screen(ResultScreen(request, self._game_log))
        return None

    # Keys

    def on_key(self, event: events.Key) -> None:
        if self.chatting and event.key == URGENT:
            event.stop()
            self.choose(self.shown.board.urgent, event.time)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.shown.offers(PLAY_ON) and super().check_action(action, parameters)

    def press(self, key: str, at: float) -> bool:
        if self.shown.offers(PLAY_ON):
            self.choose(PLAY_ON, at)
            return True
        return super().press(key, at)

    def choose(self, id: str, at: float) -> None:
        self._last_key, self.presenter.pressed_at = monotonic(), at
        self.board.object("")
        if self.chatting and id and id == self.shown.board.urgent:
            self.act(id)
        else:
            super().choose(PLAY_ON if self.shown.offers(PLAY_ON) and not self.chatting else id, at)
