"""Keeps a player's name from passing for the word by which events address their reader."""

from dataclasses import replace

from netcore.client.scenes import TableScene
from netcore.text import look_alike, tell_apart
from tui.language import pgettext


def apart_from_the_reader(scene: TableScene) -> TableScene:
    """Add the seat's number to any name that looks like "You" in the player's language."""
    # Translators: each form in which events address the player, with spaces between.
    forms = pgettext("the reader", "You").split()
    if not any(look_alike(name, form) for name in scene.names for form in forms):
        return scene
    names = tell_apart([*scene.names, *forms])
    in_chat = {p.room_name or p.name: name for p, name in zip(scene.players, names, strict=False)}
    players = (
        replace(p, name=name, room_name="") for p, name in zip(scene.players, names, strict=False)
    )
    chat = (replace(line, name=in_chat.get(line.name, line.name)) for line in scene.chat)
    return replace(scene, players=tuple(players), chat=tuple(chat))
