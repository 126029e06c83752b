"""The actions of table talk: the taunts, and muting them."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from netcore.client.scenes import TableScene, Taunt
from netcore.storage.settings import Settings
from tui.language import _, pgettext
from tui.present.chat import taunt_text
from tui.present.data import Placement
from tui.present.presenter import ActionList, Inform, Sequel
from tui.present.question import AnswerOption, Question


class Preferences(Protocol):
    """The player's settings, as a front end keeps them."""

    settings: Settings

    def change_settings(self, **changes: Any) -> None: ...


def chat_refusal(scene: TableScene) -> str | None:
    if scene.can_chat:
        return None
    return _("There is nobody here to chat with.") if scene.solo else _("Spectators cannot chat.")


def offer_mute(actions: ActionList, preferences: Preferences) -> None:
    def toggle() -> Inform:
        preferences.change_settings(table_talk=(wanted := not preferences.settings.table_talk))
        return Inform(_("Table talk is on.") if wanted else _("Table talk is muted."))

    label = _("mute table talk") if preferences.settings.table_talk else _("turn table talk on")
    actions.add("mute", label, toggle, placement=Placement.MORE, lasting=True)


def offer_taunts(actions: ActionList, send: Callable[[Taunt], Sequel], refusal: str | None) -> None:
    """Offer each taunt on a key of its own, and a list of them all."""
    answers = [
        AnswerOption(f"taunt:{taunt.value}", taunt_text(taunt), partial(send, taunt), key)
        for taunt, key in _taunt_keys().items()
    ]
    about = _("Taunt the others, with one key.")
    for id, label, effect, key in answers:
        actions.add(
            id,
            label,
            effect,
            key,
            refusal=refusal,
            placement=Placement.BODY,
            about=about,
            lasting=True,
        )
    actions.add(
        "taunt",
        pgettext("in the bar of keys", "taunt"),
        lambda: Question(_("Taunts"), _("These keys work at any time."), answers),
        pgettext("key on table: list the taunts", "x"),
        refusal=refusal,
        about=_("List the taunts."),
        lasting=True,
    )


def _taunt_keys() -> dict[Taunt, str]:
    return {
        Taunt.YES: pgettext("key on table: Yesss!", "y"),
        Taunt.NO: pgettext("key on table: Nooo!", "n"),
        Taunt.DOUBT: pgettext("key on table: Uh-huh. Sure.", "u"),
        Taunt.INNOCENCE: pgettext("key on table: I would never lie.", "i"),
        Taunt.THREAT: pgettext("key on table: Fear me!", "f"),
        Taunt.PRAISE: pgettext("key on table: Good one!", "g"),
    }
