"""A question with a list of answers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from netcore.avatars import Avatar
from tui.language import _
from tui.present.data import Placement, Presentation
from tui.present.presenter import ActionList, Effect, Presenter


class AnswerOption(NamedTuple):
    """One answer. Its key is the first letter or digit of its label that no other answer has."""

    id: str
    label: str
    effect: Effect = lambda: None
    key: str = ""  # if it has one elsewhere already


@dataclass(frozen=True, slots=True, kw_only=True)
class QuestionShown(Presentation):
    """A question. Its actions are the answers, with the safest first."""

    text: str
    avatar: Avatar | None = None  # of the person whom it is about


class Question(Presenter[QuestionShown]):
    """Asks one thing. Any answer closes it, and its sequel is for the screen that asked."""

    def __init__(
        self, title: str, text: str, answers: Iterable[AnswerOption], avatar: Avatar | None = None
    ) -> None:
        self._title, self._text, self._answers = title, text, list(answers)
        self._avatar = avatar

    def build(self, actions: ActionList) -> QuestionShown:
        taken = {answer.key for answer in self._answers}
        for id, label, effect, own_key in self._answers:
            free = (c for c in label.lower() if c.isascii() and c.isalnum() and c not in taken)
            taken.add(key := own_key or next(free, ""))
            actions.add(id, label, effect, *filter(None, [key]), placement=Placement.BODY)
        return QuestionShown(title=self._title, text=self._text, avatar=self._avatar)


def confirmation(title: str, text: str, effect: Effect) -> Question:
    """Ask first. The answers' ids are "no" and "yes"."""
    return Question(
        title, text, [AnswerOption("no", _("No")), AnswerOption("yes", _("Yes"), effect)]
    )


def statement(title: str, text: str) -> Question:
    """Say something that the player has only to read."""
    return Question(title, text, [AnswerOption("ok", _("OK"))])
