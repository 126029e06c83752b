"""The base of all presenters: how actions are offered, and how one that comes back is checked."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from netcore.errors import Problem
from netcore.phrases import phrase
from tui.language import _
from tui.present.data import Action, Placement, Presentation

P_co = TypeVar("P_co", bound=Presentation, covariant=True)
NO_VALUES: Mapping[str, str] = MappingProxyType({})
TOO_LATE = phrase("Too late: that was for a question that has closed.")


class Request:
    """Something that only a front end can do, which an action asks of it."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Close(Request):
    """Close this screen, and give whoever opened it this result."""

    result: object = None


@dataclass(frozen=True, slots=True)
class Copy(Request):
    """Put text on the player's clipboard."""

    text: str


@dataclass(frozen=True, slots=True)
class Inform(Request):
    """Show a sentence for a moment."""

    text: str


# What comes of an action: nothing to see, a screen to open, a request, or any of those later on.
Sequel: TypeAlias = "Presenter[Any] | Request | Awaitable[Sequel] | None"
Effect: TypeAlias = Callable[[], Sequel]
# Says how to do an action in one front end, as the start of a sentence: "Press R", "Type ready".
How: TypeAlias = Callable[[Action], str]


class ActionList:
    """Collects the actions of one presentation, with what each of them does."""

    def __init__(self, values: Mapping[str, str] = NO_VALUES) -> None:
        self.values = values  # what was typed or chosen, if an action has come with any
        self.by_id: dict[str, Action] = {}
        self.effects: dict[str, Effect] = {}
        self.lasting: set[str] = set()

    def add(
        self,
        id: str,
        label: str,
        effect: Effect,
        *keys: str,
        refusal: str | None = None,
        placement: Placement = Placement.MAIN,
        about: str = "",
        asks: str = "",
        lasting: bool = False,
    ) -> Action:
        """Offer an action. One that is `lasting` means the same on every step, as chat does."""
        assert id not in self.by_id, id
        self.by_id[id] = Action(id, label, keys, refusal, placement, about, asks)
        self.effects[id] = effect
        if lasting:
            self.lasting.add(id)
        return self.by_id[id]


class Presenter(ABC, Generic[P_co]):
    """Presents one screen, and keeps what the player has chosen on it so far.

    An action is checked against a fresh `build`. A presenter that `keeps_offer` is spared that
    after `present`, and must call `forget_offer` whenever anything but an action changes it.
    """

    keeps_offer: ClassVar[bool] = False
    _presented: tuple[str, ActionList] | None = None  # the step and the offer, while they hold

    @abstractmethod
    def build(self, actions: ActionList) -> P_co:
        """Fill `actions`, and return the rest of the presentation. Change nothing."""

    def present(self) -> P_co:
        shown = self.build(actions := ActionList())
        if self.keeps_offer:
            self._presented = shown.step, actions
        return replace(shown, actions=tuple(actions.by_id.values()))

    def forget_offer(self) -> None:
        self._presented = None

    def act(self, step: str, id: str, values: Mapping[str, str] = NO_VALUES) -> Sequel:
        """Do an action that was offered on `step`, or do nothing and raise Problem to say why."""
        effect = self.check(step, id, values)
        self.forget_offer()
        return effect()

    def check(self, step: str, id: str, values: Mapping[str, str] = NO_VALUES) -> Effect:
        """Return what `act` would do, or raise its Problem."""
        if self._presented and not values:
            latest, actions = self._presented
        else:
            latest = self.build(actions := ActionList(values)).step
        if latest != step and id not in actions.lasting:
            raise Problem(TOO_LATE)
        if not (action := actions.by_id.get(id)):
            raise Problem(_("That cannot be done just now. Choose from what is on offer."))
        if action.refusal:
            raise Problem(action.refusal)
        return actions.effects[id]
