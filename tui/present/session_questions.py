"""The questions of a session that belong to none of its scenes."""

from collections.abc import Callable
from functools import partial

from netcore.client.scenes import RoomOffered
from tui.language import _, say
from tui.present.presenter import Close, Effect
from tui.present.question import AnswerOption, Question


def about_a_saved_room(offered: RoomOffered, open_it: Effect = lambda: Close(True)) -> Question:
    """Ask whether to open a room that the player may have meant. By default, yes gives True."""
    yes = AnswerOption("open", _("Open {room}", room=offered.offer.name), open_it)
    return Question(_("Your saved room"), say(offered), [yes, AnswerOption("no", _("No"))])


def about_a_claim(question: str, answer: Callable[[bool], None]) -> Question:
    """Ask whether to let a door's guest back to a seat."""
    no = AnswerOption("no", _("No"), partial(answer, False))
    yes = AnswerOption("yes", _("Yes, let them back in"), partial(answer, True))
    return Question(_("At the door"), question, [no, yes])
