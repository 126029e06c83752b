"""What a player can ask for in any scene, where a front end has commands and not screens."""

from contextlib import suppress
from functools import partial

from netcore.client.scenes import RoomScene, Scene, TableScene
from netcore.errors import Problem
from netcore.storage.settings import MAX_BOO_WINDOW
from tui.language import _, ngettext, pgettext
from tui.present.data import Presentation
from tui.present.presenter import ActionList, How, Inform
from tui.present.session import SessionOwner, SessionPresenter
from tui.present.table.leaving import leave_between_games
from tui.present.table.talk import Preferences, chat_refusal, offer_mute


class AnywherePresenter(SessionPresenter[Scene, Presentation]):
    """Offers "say", "window", "mute" and "leave", and says why a table's actions have to wait."""

    def __init__(
        self, owner: SessionOwner, scene: Scene, how: How, preferences: Preferences
    ) -> None:
        super().__init__(owner, scene, how)
        self._preferences = preferences

    def can_show(self, scene: Scene) -> bool:
        return True

    def build(self, actions: ActionList) -> Presentation:
        self.offer_chat(actions, self._against_chatting())
        window = partial(self._ask_for_window, actions.values.get("text", ""))
        actions.add("window", _("Time to shout"), window, asks=_("Time to shout"))
        offer_mute(actions, self._preferences)
        actions.add("leave", _("leave"), partial(leave_between_games, self.owner, self.scene))
        for refusal, ids in self._table_refusals().items():
            for id in ids:
                actions.add(id, "", lambda: None, refusal=refusal)
        return Presentation(title="")

    def _against_chatting(self) -> str | None:
        match self.scene:
            case RoomScene(you=None):
                return _("Spectators cannot chat.")
            case RoomScene() | TableScene(solo=True):
                return None
            case TableScene() as table:
                return chat_refusal(table)
        return _("You are not at a table yet; try again in a moment.")

    def _table_refusals(self) -> dict[str, tuple[str, ...]]:
        no_log = _("The log could not be written, so there is nothing to look back on.")
        too_soon = _("That has to wait until a game is over.")
        is_over = isinstance(self.scene, TableScene) and self.scene.ending
        return {
            _("That can be done only in a game."): ("count", "taunt"),
            _("Only a player in a game can do that."): ("hint", "wait", "pause", "away", "resign"),
            _("That takes you back to a room, after a game or from watching."): ("room",),
            no_log if is_over else too_soon: ("rematch", "replay", "review", "page", "share"),
        }

    def _ask_for_window(self, text: str) -> Inform:
        with suppress(ValueError):
            if 0 < (seconds := float(text.removesuffix("s").replace(",", "."))) <= MAX_BOO_WINDOW:
                self.session.ask_for_window(seconds)
                granted = ngettext(
                    "You have {seconds:g} second to shout, or the table's time if that is longer.",
                    "You have {seconds:g} seconds to shout, or the table's time if that is longer.",
                    1 if seconds == 1 else max(round(seconds), 2),
                    seconds=seconds,
                )
                return Inform(granted)
        raise Problem(
            _(
                "Give a number of seconds up to {most}, as in: {command} 10",
                most=MAX_BOO_WINDOW,
                command=pgettext("command", "window"),
            )
        )
