"""Keeps a player's name from passing for a word by which sentences address their reader.

The core does that for "You". It knows no other language, so the presenters do it for the player's.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from netcore.client.scenes import ChatLine, RoomScene, TableScene
from netcore.phrases import Phrase
from netcore.text import look_alike, tell_apart
from tui.language import pgettext

S = TypeVar("S", bound=RoomScene | TableScene)

_NO_NAMES = ("terms", "handle", "avatar", "invites")  # fields that are left as they are


def names_for_the_reader(names: Sequence[str]) -> tuple[str, ...]:
    """Add its number to any name that looks like "You" in the player's language."""
    # Translators: each form in which events address the player, with spaces between.
    forms = pgettext("the reader", "You").split()
    if not any(look_alike(name, form) for name in names for form in forms):
        return tuple(names)
    return tell_apart([*names, *forms])[: len(names)]


def apart_from_the_reader(scene: S) -> S:
    """Return the scene with `names_for_the_reader`. Send none of those back to the session."""
    people = (*scene.players, *scene.absent) if isinstance(scene, RoomScene) else scene.players
    given = tuple(player.name for player in people)
    if (names := names_for_the_reader(given)) == given:
        return scene
    if isinstance(scene, RoomScene):
        renamed: S = replace(_renamed(scene, dict(zip(given, names, strict=True))), name=scene.name)
        return renamed
    seats = list(zip(people, names, strict=True))
    players = tuple(replace(player, name=name, room_name="") for player, name in seats)
    in_chat = {player.room_name or player.name: name for player, name in seats}
    return replace(scene, players=players, chat=_renamed(scene.chat, in_chat))


def _renamed(value: Any, names: Mapping[str, str]) -> Any:
    """Change the names wherever they stand in a part of a scene."""
    match value:
        case ChatLine(text=str() | Phrase()):
            return replace(value, name=_renamed(value.name, names))
        case str():
            return names.get(value, value)
        case tuple() | frozenset():
            return type(value)(_renamed(each, names) for each in value)
        case dict():
            return {key: _renamed(each, names) for key, each in value.items()}
        case _ if is_dataclass(value) and not isinstance(value, type | Phrase):
            parts = (field.name for field in fields(value) if field.name not in _NO_NAMES)
            return replace(value, **{part: _renamed(getattr(value, part), names) for part in parts})
    return value
