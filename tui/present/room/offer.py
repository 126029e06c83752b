"""What each part of the room's presenter is handed, and how it offers an action."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from netcore.client.scenes import RoomScene
from netcore.client.session import Session
from netcore.errors import Problem
from netcore.storage.settings import Settings
from tui.language import _
from tui.present.data import Placement
from tui.present.presenter import ActionList, Effect, How, Sequel
from tui.present.question import AnswerOption, Question
from tui.present.session import SessionOwner

T = TypeVar("T")

NUMBER_KEYS = "123456789"


@dataclass(frozen=True, slots=True)
class RoomOffer:
    """One scene of a room, and the actions that have been offered on it so far."""

    owner: SessionOwner
    scene: RoomScene
    as_given: RoomScene  # with the names by which the session knows people
    settings: Callable[[], Settings]
    how: How
    actions: ActionList

    @property
    def session(self) -> Session:
        return self.owner.session

    @property
    def typed(self) -> str | None:
        """What has followed a typed command, if only "". With None, an action asks for it."""
        return self.actions.values.get("text")

    def press(self, id: str, argument: object = None) -> str:
        """Say how to do an action, as the start of a sentence. Only a command has an argument."""
        action = self.actions.by_id[id]
        return self.how(replace(action, id=f"{id} {argument}") if argument else action)

    def for_members(self, id: str, label: str, effect: Effect, *keys: str, **how: Any) -> None:
        """Offer an action as `ActionList.add` does, but lasting unless said otherwise."""
        if not self.scene.is_member:
            keys, how["refusal"] = (), _("You are only watching. Join the room to do that.")
        self.actions.add(id, label, effect, *keys, **{"lasting": True, **how})

    def for_the_host(self, id: str, label: str, effect: Effect, *keys: str, **how: Any) -> None:
        if not self.scene.hosting:
            keys, how["refusal"] = (), _("Only the host can do that.")
        self.for_members(id, label, effect, *keys, **how)

    def numbered(self, options: Sequence[T], label: Callable[[T], str]) -> T:
        """Return the option whose number was typed. If there is only one, it needs none."""
        by_number = {str(number): option for number, option in enumerate(options, 1)}
        if (typed := self.typed or "1" * (len(options) == 1)) not in by_number:
            listed = "; ".join(f"{number}. {label(each)}" for number, each in by_number.items())
            raise Problem(_("Add the number of the one that you mean: {list}.", list=listed))
        return by_number[typed]


def one_of(
    title: str, options: Sequence[T], label: Callable[[T], str], then: Callable[[T], Sequel]
) -> Question:
    """Ask which of some things is meant. The first few have numbers for keys."""
    answers = (
        AnswerOption(str(at + 1), label(option), partial(then, option), NUMBER_KEYS[at : at + 1])
        for at, option in enumerate(options)
    )
    return Question(title, "", answers)


def in_sight(wanted: bool, otherwise: Placement = Placement.BODY) -> Placement:
    """Return where to put an action that can always be done, but is not always worth showing."""
    return Placement.MAIN if wanted else otherwise


def unless(allowed: object, refusal: str) -> str | None:
    return None if allowed else refusal
