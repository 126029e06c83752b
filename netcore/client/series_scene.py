"""Turns a series into what one member sees of it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from netcore.client.scenes import Role, SeriesChange, SeriesScore, Wait
from netcore.room.delays import LEAST_WAIT, Awaited
from netcore.room.participation import ENDING
from netcore.room.progress import SeriesProgress
from netcore.room.room import Room
from netcore.room.status import SeriesPart
from netcore.text import tell_apart

NOTICED_AFTER = 1.0  # seconds, so that no wait flickers on screen between two games
LONG_WAIT = 10.0  # from which the player is told what can be done about it


def series_score(room: Room, progress: SeriesProgress) -> SeriesScore:
    series, own = progress.series, room.series
    role, names = _role(room, progress), _names(progress)
    settled = own.is_settled(progress) and not progress.carried_over()
    score = SeriesScore(
        series.id.hex(),
        series.format,
        tuple(replace(row, name=names[row.entrant]) for row in progress.standings),
        settled or role is Role.ASIDE,
        settled and progress.is_complete,
        series.place_of(room.me),
        role,
        series.plan.terms,
        disputed=progress.disputed,
    )
    if score.over or not own.shown or own.shown.series != series:
        return score

    def named(entrants: Iterable[int]) -> tuple[str, ...]:
        return tuple(names[at] for at in sorted(set(entrants)))

    delays, awaited = own.delays, defaultdict[Awaited, list[int]](list)
    starting = delays.starting
    is_noticed = delays.idle_for >= (LEAST_WAIT if starting else NOTICED_AFTER)
    for delay in delays.open if is_noticed else ():
        awaited[delay.awaited] += delay.entrants
    return replace(
        score,
        upcoming=named(starting[0].fixture) if starting else (),
        waits=tuple(Wait(named(awaited[why]), why) for why in Awaited if why in awaited),
        is_long_wait=delays.idle_for >= LONG_WAIT,
        has_majority=delays.has_majority,
        forfeiting=named(at for forfeit in delays.forfeits for at in forfeit.losers),
        can_forfeit=bool(own.forfeits),
        change=_change(room, progress, role),
        leaving_withdraws=own.leaving_withdraws,
    )


def _names(progress: SeriesProgress) -> tuple[str, ...]:
    return tell_apart([entrant.name for entrant in progress.series.entrants])


def _role(room: Room, progress: SeriesProgress) -> Role:
    own, series = room.series, progress.series
    if own.followed == series.id and own.part is not SeriesPart.NONE:
        has_a_seat = progress.has_a_seat_for(room.me)
        asking = Role.ASKING if has_a_seat else Role.OUTSIDE
        return Role.PLAYING if own.part is SeriesPart.PLAYING else asking
    if series.id in own.put_aside and not progress.is_over:
        return Role.ASIDE
    if own.could_enter(progress):
        return Role.LISTED
    return Role.LATE if progress.has_a_seat_for(room.me) else Role.OUTSIDE


def _change(room: Room, progress: SeriesProgress, role: Role) -> SeriesChange | None:
    """Return the proposal to show. A refused one comes last, as the player may think again."""
    own, names = room.series, _names(progress)
    subjects = (own.proposed, own.question, *own.subjects, room.me if role is Role.ASKING else None)
    if (subject := next((each for each in subjects if each is not None), None)) is None:
        return None
    us = progress.series.place_of(room.me)
    others = (at for at in own.yet_to_agree(progress, subject) if at != us)
    friend = None if subject == ENDING else room.name_of(subject)
    return SeriesChange(friend, tuple(names[at] for at in others), subject == own.proposed)
