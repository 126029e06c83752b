"""Getting up from a game, for a moment or for good."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from netcore.client.scenes import LONGEST_PAUSE, TableScene
from netcore.games.wording import listed
from tui.app.screens.seated import Way
from tui.lifecycle import Lifecycle
from tui.series_words import STOP_TO_FORFEIT, waits_in_words
from tui.words import (
    against_pausing,
    clock,
    on_keeping_the_seat,
    on_leaving,
    on_pause,
    on_resigning,
)


def ways_out(
    scene: TableScene, lifecycle: Lifecycle, resign: Way
) -> tuple[str, dict[str, Way | None]]:
    """What to tell a player who has asked to leave, and what to offer."""
    session, duel = lifecycle.session, len(scene.players) == 2
    ways: dict[str, Way | None] = {"Stay": None}
    if scene.solo and not scene.in_room:
        ways["Keep it for later"] = lifecycle.put_aside
        ways["Resign" if duel else "Give up"] = lifecycle.leave
        return "A game that you keep can be resumed from the menu.", ways
    if not (against_pausing(scene) or scene.has_paused):
        minutes = f"{LONGEST_PAUSE / 60:g} minutes"
        ways[f"Pause, for up to {minutes} (Z)"] = partial(session.call_pause, True)
    ways["Bot plays for me, until I press a key (O)"] = partial(session.stand_in, True)
    if scene.in_room:
        ways[f"{'Resign' if duel else 'Give up my seat'}, and stay in the room"] = resign
    elif duel:
        ways["Resign"] = resign
    keeping = on_keeping_the_seat(scene)
    leave = "Leave for tonight" if scene.in_room else "Leave"
    label = f"{leave}, and keep my seat" if keeping else leave
    ways[label] = partial(lifecycle.leave, keep_seat=bool(keeping))
    costs = (keeping, on_resigning(scene), on_leaving(scene, lifecycle.door is not None))
    return "\n".join(filter(None, costs)), ways


def breaks(scene: TableScene) -> Iterator[tuple[str, list[str], str]]:
    """Notes beside the board on who is not playing just now: a title, sentences and an ink."""
    if pause := scene.pause:
        left = [f"{clock(pause.until - monotonic())} left."] if pause.until else []
        yield "Pause", [on_pause(scene), *left, *["Z plays on."] * scene.has_paused], "accent"
    if scene.series and scene.series.can_forfeit and not scene.ending:
        waiting = waits_in_words(scene.series.waits)
        yield "Series", [waiting, STOP_TO_FORFEIT], "accent"
    others = (player for at, player in enumerate(scene.players) if at != scene.view.seat)
    away = [player.name for player in others if player.stand_in]
    if scene.has_stand_in:
        also = [f"And for {listed(away)}."] if away else []
        yield "Stand-in", ["A bot plays for you until you press a key.", *also], "accent"
    elif away:
        yield "Stand-in", [f"A bot plays for {listed(away)}."], "muted"
