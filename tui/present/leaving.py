"""Leaving a room, and what that would cost the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from netcore.client.scenes import RoomScene, TableScene, is_playing
from netcore.phrases import phrase
from tui.language import _, ngettext, sentences
from tui.present.presenter import Request

COMING_BACK = phrase("The room is saved. To come back, run `monsterboo room`; you need no invite.")


@dataclass(frozen=True, slots=True)
class LeaveSession(Request):
    """End the session, and tell the others. The flags are those of `Session.leave`."""

    for_good: bool = False
    keep_seat: bool = False


def on_leaving(scene: RoomScene | TableScene, has_door: bool) -> str:
    """Say what it would cost the others if the player left now. It may be nothing."""
    return sentences(*_costs(scene, has_door))


def _costs(scene: RoomScene | TableScene, has_door: bool) -> Iterator[str]:
    parting, series = scene.parting, scene.series
    table = scene if isinstance(scene, TableScene) and is_playing(scene) else None
    keeps_seat = isinstance(scene, TableScene) and scene.silent_opponent is not None
    if series and series.leaving_withdraws and not keeps_seat:
        yield _("If you leave the room, you lose the rest of your games in the series.")
    guests = [player.name for player in scene.players if player.kept_by]
    dependants = dict.fromkeys((*(table.go_between_for if table else ()), *parting.stranded))
    if cut := tuple(name for name in dependants if name not in guests):
        yield ngettext(
            "{names} is linked to the others only through you, and would be cut off.",
            "{names} are linked to the others only through you, and would be cut off.",
            len(cut),
            names=cut,
        )
    if has_door and table and table.only_door_guests:
        yield _("The table stays open until the guests on your machine have their result.")
    elif has_door and parting.door_guests:
        yield _("If you leave the room, the guests on your machine have to go too.")
    if parting.next_host:
        yield _("After you, {name} becomes the host.", name=parting.next_host)
    elif parting.closes:
        yield _("Nobody else can host, so the room closes for tonight if you leave.")


def on_the_absent(lacking: Sequence[str]) -> str:
    """Say who would miss the result if the player closed the table now, if anyone would."""
    if not lacking:
        return ""
    return ngettext(
        "{names} has dropped out without the result, and may be back for it.",
        "{names} have dropped out without the result, and may be back for it.",
        len(lacking),
        names=tuple(lacking),
    )
