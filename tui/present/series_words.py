"""A series in the words that every interface uses: how it stands, and what it waits for."""

from collections.abc import Sequence
from typing import NamedTuple

from netcore.client.scenes import Awaited, Role, RoomScene, SeriesChange, SeriesScore, Wait
from netcore.games.wording import counted
from tui.present.words import some_of

STOP_TO_FORFEIT = "Stop, and in the room you can count it as forfeited."
_AWAITED = {
    Awaited.TO_TAKE_IT_UP: "{} put the series aside.",
    Awaited.TO_COME_BACK: "Waiting for {} to come back.",
    Awaited.TO_BE_READY: "Waiting for {} to be ready.",
    Awaited.TO_PLAY_ON: "Waiting for {} to play on in a game that has stopped.",
    Awaited.TO_START: "The game of {} will not start.",
}


class ActionHints(NamedTuple):
    """How a player does each thing in one interface, as the start of a sentence."""

    ready: str
    agree: str
    forfeit: str
    play_on: str
    put_aside: str


def series_in_words(series: SeriesScore) -> str:
    """Say how a series stands, or how it ended."""
    leaders, wins = [row.name for row in series.leaders], counted(series.rows[0].won, "win")
    one = len(leaders) == 1
    doubt = f" {counted(series.disputed, 'game')} disputed." * bool(series.disputed)
    if series.role is Role.ASIDE:
        return f"You have left the series before its end.{doubt}"
    if series.over and not series.complete:
        return f"The series has ended early.{doubt}"
    if series.over:
        return f"{some_of(leaders)} {'wins' if one else 'share'} the series, with {wins}.{doubt}"
    if len(leaders) == len(series.rows):
        return f"The series is level.{doubt}"
    return f"{some_of(leaders)} {'leads' if one else 'lead'} the series, with {wins}.{doubt}"


def series_advice(scene: RoomScene, hints: ActionHints) -> tuple[str, str]:
    """Return what the series waits for, and what the player can do. Either may be empty."""
    series = scene.series
    assert series
    change = series.change
    own = next((row.name for row in series.rows if row.entrant == series.you), None)
    match series.role:
        case Role.LISTED:
            return "This series has a place for you.", f"{hints.ready} to play in it."
        case Role.LATE:
            return "A series is under way, and has a free seat.", f"{hints.ready} to ask for it."
        case Role.ASKING if change:
            waiting = f"You have a seat in the next game once {some_of(change.yet_to_agree)}"
            return f"{waiting} {'agrees' if len(change.yet_to_agree) == 1 else 'agree'}.", ""
        case Role.OUTSIDE | Role.ASKING:
            way_in = "" if scene.is_ready else f"{hints.ready} for the next game."
            return "The series has no seat for you.", way_in
    if change and not scene.is_ready:
        return _on_a_change(change, hints)
    if any(wait.awaited is Awaited.TO_PLAY_ON and own in wait.names for wait in series.waits):
        return "The series waits for you to finish a game.", f"{hints.play_on} to play on."
    if not scene.is_ready:
        return "The series waits for you.", f"{hints.ready} to play on."
    if series.can_forfeit:
        waited = f"You have waited long enough for {some_of(series.forfeiting)}."
        return waited, f"{hints.forfeit} to count their game as forfeited, or wait on."
    upcoming = f"Next up: {some_of(series.upcoming)}." if series.upcoming else "The series goes on."
    return waits_in_words(series.waits) or upcoming, _remedy(series, hints)


def waits_in_words(waits: Sequence[Wait]) -> str:
    """Describe the first thing that a series waits for, if there is one."""
    return " ".join(_AWAITED[wait.awaited].format(some_of(wait.names)) for wait in waits[:1])


def on_forfeiting(series: SeriesScore) -> str:
    return (
        f"Each game that now waits for {some_of(series.forfeiting)} is lost for them, if most of "
        "you agree. Whoever comes back plays the games that are left."
    )


def _remedy(series: SeriesScore, hints: ActionHints) -> str:
    is_aside = any(wait.awaited is Awaited.TO_TAKE_IT_UP for wait in series.waits)
    if not (series.waits and (series.is_long_wait or is_aside)):
        return ""
    if series.forfeiting:
        return "It is forfeited once most of the others agree."
    if series.has_majority:
        return "If that takes too long, you will be asked to count it as forfeited."
    return f"Too few are here for a forfeit. {hints.put_aside} to put the series aside."


def _on_a_change(change: SeriesChange, hints: ActionHints) -> tuple[str, str]:
    what = f"let {change.friend} into the series" if change.friend else "end the series early"
    if change.agreed:
        waiting = f"Waiting for {some_of(change.yet_to_agree)} to agree to {what}."
        return waiting if change.yet_to_agree else "", f"{hints.ready} to play on as you are."
    kept = ", with the wins so far" * bool(change.friend)
    return f"Do you want to {what}{kept}?", f"{hints.agree} for yes. {hints.ready} for no."
