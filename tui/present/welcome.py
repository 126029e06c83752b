"""What a guest at the web door is asked first: a name and a monster."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from netcore.avatars import KINDS, Avatar, favourite, nearest_free
from netcore.client.scenes import RoomScene, Scene
from netcore.errors import Problem
from netcore.text import NAME
from tui.language import _, pgettext
from tui.present.data import Presentation
from tui.present.names import name_question
from tui.present.presenter import ActionList, Close, Presenter


class Newcomer(NamedTuple):
    """Who a guest wants to be."""

    name: str
    avatar: Avatar


class LookShown(NamedTuple):
    """A monster's shape or its colour, as one of those to pick from."""

    label: str
    free: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class WelcomeShown(Presentation):
    """The action "join" takes the values "name", and by number, "shape" and "colour"."""

    question: str
    name: str  # to begin with, as `avatar` is
    name_cells: int  # the most that it may have
    avatar: Avatar
    shapes_title: str
    shapes: tuple[LookShown, ...]
    colours_title: str
    colours: tuple[LookShown, ...]
    caution: str


class WelcomePresenter(Presenter[WelcomeShown]):
    """Asks a guest who they are, and closes with a Newcomer."""

    def __init__(self, known_as: str, host: str, taken: Collection[Avatar]) -> None:
        """`taken` are the avatars of those in the room."""
        self._known_as, self._host, self._taken = known_as, host, taken

    def build(self, actions: ActionList) -> WelcomeShown:
        actions.add("join", _("Let's play!"), lambda: Close(_newcomer(actions.values)))
        return WelcomeShown(
            title=_("Welcome!"),
            question=name_question(),
            name=self._known_as,
            name_cells=NAME.cells,
            avatar=nearest_free(favourite(self._known_as), self._taken),
            shapes_title=_("Pick your monster"),
            shapes=_looks(_shape_names(), {avatar.shape for avatar in self._taken}),
            colours_title=_("Pick its colour"),
            colours=_looks(_colour_names(), {avatar.colour for avatar in self._taken}),
            caution=_(
                "You play through {host}'s computer, which holds your cards. Someone who listens "
                "in on this network could see them too.",
                host=self._host,
            ),
        )


def on_a_taken_monster(picked: Avatar, scene: Scene) -> str | None:
    """Tell a newcomer if the room has given them another avatar than the one that they picked."""
    if not isinstance(scene, RoomScene) or scene.players[scene.you or 0].avatar == picked:
        return None
    return _("Someone was quicker to that monster or colour, so you have the nearest free one.")


def _newcomer(values: Mapping[str, str]) -> Newcomer:
    if not (name := NAME.whole(values.get("name", ""))):
        raise Problem(_("A name needs a letter or two; type one."))
    numbers = {str(number): number for number in range(KINDS)}
    shape, colour = (numbers.get(values.get(look, "")) for look in ("shape", "colour"))
    if shape is None or colour is None:
        raise Problem(_("Pick a monster and a colour first."))
    return Newcomer(name, Avatar(shape, colour))


def _looks(labels: tuple[str, ...], taken: Collection[int]) -> tuple[LookShown, ...]:
    """Once all are taken, some have to share, and so all are free."""
    is_full = len(taken) == KINDS
    return tuple(LookShown(label, is_full or at not in taken) for at, label in enumerate(labels))


def _shape_names() -> tuple[str, ...]:
    return (
        pgettext("shape of a Monster", "Ghost"),
        pgettext("shape of a Monster", "Bat"),
        pgettext("shape of a Monster", "Blob"),
        pgettext("shape of a Monster", "Spike"),
        pgettext("shape of a Monster", "Worm"),
        pgettext("shape of a Monster", "Troll"),
        pgettext("shape of a Monster", "Squid"),
    )


def _colour_names() -> tuple[str, ...]:
    return (
        pgettext("colour of a Monster", "Gold"),
        pgettext("colour of a Monster", "Teal"),
        pgettext("colour of a Monster", "Pink"),
        pgettext("colour of a Monster", "Lime"),
        pgettext("colour of a Monster", "Blue"),
        pgettext("colour of a Monster", "Red"),
        pgettext("colour of a Monster", "Purple"),
    )
