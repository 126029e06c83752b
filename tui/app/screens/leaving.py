"""What the table says about leaving a game, for a moment or for good."""

from collections.abc import Iterator
from functools import partial
from time import monotonic

from netcore.client.scenes import LONGEST_PAUSE, TableScene
from netcore.games.wording import listed
from tui.app.screens.session_page import OnAnswer
from tui.lifecycle import Lifecycle
from tui.present import words
from tui.present.series_words import STOP_TO_FORFEIT, waits_in_words


def leave_question(
    scene: TableScene, lifecycle: Lifecycle, resign: OnAnswer
) -> tuple[str, dict[str, OnAnswer | None]]:
    """Return the text and the answers to show a player who has asked to leave."""
    session, duel = lifecycle.session, len(scene.players) == 2
    answers: dict[str, OnAnswer | None] = {"Stay": None}
    if scene.solo and not scene.in_room:
        answers["Keep it for later"] = lifecycle.start_closing
        answers["Resign" if duel else "Give up"] = lifecycle.leave
        return "A game that you keep can be resumed from the menu.", answers
    if not (words.against_pausing(scene) or scene.has_paused):
        minutes = f"{LONGEST_PAUSE / 60:g} minutes"
        answers[f"Pause, for up to {minutes} (Z)"] = partial(session.call_pause, True)
    answers["Bot plays for me, until I press a key (O)"] = partial(session.stand_in, True)
    if scene.in_room:
        answers[f"{'Resign' if duel else 'Give up my seat'}, and stay in the room"] = resign
    elif duel:
        answers["Resign"] = resign
    keeping = words.on_keeping_the_seat(scene)
    leave = "Leave for tonight" if scene.in_room else "Leave"
    label = f"{leave}, and keep my seat" if keeping else leave
    answers[label] = partial(lifecycle.leave, keep_seat=bool(keeping))
    has_door = lifecycle.door is not None
    costs = (keeping, words.on_resigning(scene), words.on_leaving(scene, has_door))
    return "\n".join(filter(None, costs)), answers


def absence_notes(scene: TableScene) -> Iterator[tuple[str, list[str], str]]:
    """Yield a title, sentences and an ink for each note about who is not playing just now."""
    if pause := scene.pause:
        left = [f"{words.clock(pause.until - monotonic())} left."] if pause.until else []
        yield "Pause", [words.on_pause(scene), *left, *["Z plays on."] * scene.has_paused], "accent"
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
