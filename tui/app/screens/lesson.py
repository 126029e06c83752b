"""A guided game. Nothing in it has a clock, and the coach waits for an animation to end."""

from collections.abc import Iterator
from typing import ClassVar

from netcore.analysis.study.lesson import Lesson, Task, Tell, TutorMove
from netcore.avatars import by_name
from netcore.games.needs import Move
from tui.app.screens.board_page import LocalTable
from tui.app.screens.page import key
from tui.drawing.canvas import Run, wrap
from tui.drawing.notes import Note, wrapped

PAUSE = 1.1  # seconds before the tutor's move


class LessonScreen(LocalTable[bool]):
    """Plays a lesson. Its result is true if the player followed it to the end."""

    BINDINGS: ClassVar = [
        key("enter", "go_on", "go on", "Enter"),
        key("l", "story"),
        key("question_mark,f1", "help", "rules", "?"),
        key("q", "dismiss", "back"),
    ]

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.names, by_name(lesson.names))
        self.lesson = lesson
        self.heading = f"{lesson.view().game.title} · learn to play"
        self._coach_is_shown = False
        self.lay_out(lesson.view(), None)

    def status(self) -> list[Run]:
        return [("{} of {}".format(*self.lesson.progress), "muted")]

    def allows(self, action: str) -> bool:
        return action != "go_on" or (isinstance(self.lesson.step, Tell) and not self.board.covered)

    def notes(self, cells: int, moving: bool) -> Iterator[Note]:
        step = self.lesson.step
        board_notes = list(self.board.notes())
        self._coach_is_shown = isinstance(step, Tell | Task) and not (moving or board_notes)
        if board_notes:  # there is no room for these and the coach's words
            yield "Coach", wrapped(cells, f"{self.board.count_key.shown} closes this."), "good"
        elif isinstance(step, Tell | Task) and self._coach_is_shown:
            text = step.text.format(count=f"Press {self.board.count_key.shown}")
            lines = wrapped(cells, text)
            lines += [(line, "bold accent") for line in wrap(self._instruction(), cells)]
            yield step.idea, lines, "good"
        yield from board_notes

    def _instruction(self) -> str:
        if not (move := self.lesson.wanted()):
            return "Press Enter."
        return f"Press {', then '.join(map(str.capitalize, self.board.keys_for(move)))}."

    def take(self, move: Move) -> None:
        if move == self.lesson.wanted():
            self._go_on()
        else:
            self.board.objection = f"Not this time. {self._instruction()}"

    def action_go_on(self) -> None:
        if self._coach_is_shown:
            self._go_on()
        else:  # show the coach's words first, or they would be skipped unread
            self.board.skip_animations()
            if any(self.board.notes()):
                self.board.press(self.board.count_key.key)
            self.redraw()

    def _go_on(self) -> None:
        lesson = self.lesson
        lesson.go_on()
        if not lesson.step:
            self.dismiss(True)
            return
        self.show(lesson.view(), lesson.at if isinstance(lesson.step, Task) else None)
        if isinstance(lesson.step, TutorMove):
            self.set_timer(PAUSE, self._go_on)
