"""A guided game: the board, and a coach who asks for one move at a time. It has no clock."""

from dataclasses import replace
from typing import Any

from netcore.analysis.study.lesson import Lesson, Task, Tell, TutorMove
from netcore.errors import Problem
from netcore.games.needs import Move
from tui.games.catalog import presenter_for
from tui.language import _, say, sentences
from tui.present.data import Action, Line, Notice, Placement, Tone
from tui.present.game import COUNT, Position
from tui.present.keys import by_key, has_keyboard, key_name
from tui.present.local_table import (
    GO_ON,
    OTHERS_MOVE,
    LocalTablePresenter,
    LocalTableShown,
    local_position,
)
from tui.present.presenter import ActionList, Close, How, Sequel
from tui.present.titles import title_of

PAUSE = 1.1  # seconds before the tutor's move
CLOSE = "close"  # the id of the action that closes what hides the coach's words


class LessonPresenter(LocalTablePresenter):
    """Presents a lesson. It closes with the result True once it has been followed to the end."""

    def __init__(self, lesson: Lesson, how: How, *, by_numbers: bool = False) -> None:
        """With `by_numbers`, the coach names the numbers of `choices`, as line mode needs."""
        self.lesson, self._how, self._by_numbers = lesson, how, by_numbers
        position = self._position()
        self.game = presenter_for(type(position.view.game))(position, self._play, how)
        self._wanted = lesson.wanted()

    def present(self) -> LocalTableShown:
        """Put the way on first, where even a narrow bar of keys has room for it."""
        shown = super().present()
        actions = sorted(shown.actions, key=lambda action: action.id not in (GO_ON, CLOSE))
        return replace(shown, actions=tuple(actions))

    def build(self, actions: ActionList) -> LocalTableShown:
        step, board = self.lesson.step, self.game.build(actions)
        coach, instruction = None, ""
        if isinstance(step, Tell | Task):
            self._offer_enter(actions, is_counting=board.count is not None)
            instruction = self._instruction(actions.by_id)
            if board.count:  # there is no room for both the count and the coach's words
                coach = Notice(_("Coach"), (Line(board.count.closing),), Tone.GOOD)
            else:
                coach = self._coach(step, instruction, actions.by_id)
        elif isinstance(step, TutorMove):
            actions.add(OTHERS_MOVE, "", self._go_on, placement=Placement.BODY)
        self.offer_pages(actions)
        number, total = self.lesson.progress
        return LocalTableShown(
            title=_("{game} · learn to play", game=title_of(self.game.game.key)),
            status=(Line(_("{number} of {total}", number=number, total=total), Tone.QUIET),),
            step=str(self.lesson.at),
            board=board,
            coach=coach,
            instruction=instruction,
            pointed_at=self._pointed_at(actions.by_id),
            pause=PAUSE if isinstance(step, TutorMove) else None,
        )

    def _offer_enter(self, actions: ActionList, *, is_counting: bool) -> None:
        """After a remark, Enter goes on. If anything hides the remark, it closes that first."""
        is_taken = any("enter" in a.keys and not a.refusal for a in actions.by_id.values())
        if self._wanted or is_taken:
            return
        if is_counting:
            actions.add(CLOSE, _("close"), actions.effects[COUNT], "enter")
        else:
            actions.add(GO_ON, _("go on"), self._go_on, "enter")

    def _pointed_at(self, offered: dict[str, Action]) -> str:
        if self._wanted:
            return next((id for id in self.game.actions_for(self._wanted) if id in offered), "")
        step = self.lesson.step
        return COUNT if isinstance(step, Tell) and step.introduces_count else ""

    def _instruction(self, offered: dict[str, Action]) -> str:
        if not has_keyboard(self._how):  # a card has no label, and "Go on" speaks for itself
            return _("Tap inside the dashed frame.") if self._wanted else ""
        if not self._wanted:
            how, go_on = by_key if self._by_numbers else self._how, offered.get(GO_ON)
            return _("{press} to go on.", press=how(go_on)) if go_on else ""
        if self._by_numbers:
            numbers = " ".join(map(str, self.game.numbers_for(self._wanted)))
            return _("Coach: type {numbers}.", numbers=numbers)
        match [offered[id] for id in self.game.actions_for(self._wanted) if id in offered]:
            case [first, second]:
                return _(
                    "{press}, then {key}.", press=self._how(first), key=key_name(second.keys[0])
                )
            case [first, *_rest]:
                return _("{press}.", press=self._how(first))
        return ""

    def _coach(self, step: Tell | Task, instruction: str, offered: dict[str, Action]) -> Notice:
        text = say(step.text)
        if isinstance(step, Tell) and step.introduces_count:
            press = self._how(offered[COUNT])
            text = sentences(text, _("{press} at any time to see what you know.", press=press))
        return Notice(say(step.idea), (Line(text), Line(instruction, Tone.NOTABLE)), Tone.GOOD)

    def _play(self, move: Move) -> Sequel:
        if move != self._wanted:
            instruction = "" if self._by_numbers else self.present().instruction
            raise Problem(sentences(_("Not this time."), instruction))
        return self._go_on()

    def _go_on(self) -> Sequel:
        self.lesson.go_on()
        self._wanted = self.lesson.wanted()
        self.game.show(self._position())
        return None if self.lesson.step else Close(True)

    def _position(self) -> Position[Any]:
        lesson = self.lesson
        step = lesson.at if isinstance(lesson.step, Task) else None
        return local_position(lesson.view(), lesson.names, step)
