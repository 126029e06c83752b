"""A series in words: how it stands, and what it waits for."""

from collections.abc import Sequence

from netcore.client.scenes import Awaited, Role, SeriesScore, Wait
from netcore.phrases import phrase
from tui.language import _, ngettext, sentences
from tui.present.people import some_of

STOP_TO_FORFEIT = phrase("Stop, and in the room you can count it as lost for them.")


def series_in_words(series: SeriesScore) -> str:
    """Say how a series stands, or how it ended."""
    return sentences(_standing(series), on_disputes(series.disputed))


def _standing(series: SeriesScore) -> str:
    if series.role is Role.ASIDE:
        return _("You have left the series before its end.")
    if series.over and not series.complete:
        return _("The series has ended early.")
    count, names = len(series.leaders), some_of([row.name for row in series.leaders])
    wins = ngettext("with {count} win", "with {count} wins", series.rows[0].won)
    if series.over:
        return ngettext(
            "{names} wins the series, {with_wins}.",
            "{names} share the series, {with_wins}.",
            count,
            names=names,
            with_wins=wins,
        )
    if count == len(series.rows):
        return _("The series is level.")
    return ngettext(
        "{names} leads the series, {with_wins}.",
        "{names} lead the series, {with_wins}.",
        count,
        names=names,
        with_wins=wins,
    )


def on_disputes(games: int) -> str:
    if not games:
        return ""
    return ngettext(
        "{count} game is not counted, because its logs disagree.",
        "{count} games are not counted, because their logs disagree.",
        games,
    )


def waits_in_words(waits: Sequence[Wait]) -> str:
    """Describe the first thing that a series waits for, if there is one."""
    if not waits:
        return ""
    count, names = len(waits[0].names), some_of(waits[0].names)
    match waits[0].awaited:
        case Awaited.TO_TAKE_IT_UP:
            return ngettext(
                "{names} put the series aside.", "{names} put the series aside.", count, names=names
            )
        case Awaited.TO_COME_BACK:
            return ngettext(
                "Waiting for {names} to come back.",
                "Waiting for {names} to come back.",
                count,
                names=names,
            )
        case Awaited.TO_BE_READY:
            return waiting_for_readiness(waits[0].names)
        case Awaited.TO_PLAY_ON:
            return ngettext(
                "Waiting for {names} to play on in a game that has stopped.",
                "Waiting for {names} to play on in a game that has stopped.",
                count,
                names=names,
            )
    return _("The game between {names} will not start.", names=names)


def waiting_for_readiness(names: Sequence[str]) -> str:
    return ngettext(
        "Waiting for {names} to be ready.",
        "Waiting for {names} to be ready.",
        len(names),
        names=some_of(names),
    )
