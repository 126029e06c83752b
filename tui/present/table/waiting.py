"""The presenter of a session that has no room or table to show yet."""

from dataclasses import dataclass
from functools import partial

from netcore.client.scenes import Waiting
from tui.language import _
from tui.present.data import Line, Presentation, Tone
from tui.present.keys import leave_key
from tui.present.presenter import ActionList
from tui.present.session import SessionPresenter
from tui.present.table.leaving import leave_between_games
from tui.present.waiting import online_notice, waiting_in_words


@dataclass(frozen=True, slots=True, kw_only=True)
class WaitingShown(Presentation):
    """What a session is waiting for."""

    lines: tuple[Line, ...]


class WaitingPresenter(SessionPresenter[Waiting, WaitingShown]):
    """Presents a wait, which the player can give up."""

    def build(self, actions: ActionList) -> WaitingShown:
        scene, leave = self.scene, partial(leave_between_games, self.owner, self.scene)
        actions.add("leave", _("stop waiting"), leave, leave_key(), "escape")
        is_inside = self.owner.guest and scene.address  # which is one within the host's machine
        lines = [Line(_("Knocking at the door…") if is_inside else waiting_in_words(scene))]
        if scene.online:
            lines.append(Line(online_notice(scene.online.relays), Tone.QUIET))
        return WaitingShown(title="monsterboo", lines=tuple(lines))
