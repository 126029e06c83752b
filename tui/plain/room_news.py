"""A room in sentences: all of it, or what has changed."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence

from netcore.client.scenes import Player, RoomScene, SeriesScore
from netcore.formats.standings import ScoreRow
from netcore.games.wording import counted, listed
from tui.present import member_words, score_words, words
from tui.present.series_words import ActionHints, series_advice, series_in_words
from tui.quoting import command

_HINTS = ActionHints("Type ready", "Type agree", "Type forfeit", "Type finish", "Type series aside")


def whole(scene: RoomScene) -> Iterator[str]:
    if scene.is_member:
        yield f"You are in the room: {scene.name}."
    else:
        yield f"Watching {scene.players[0].name}'s lobby."
    yield _plan(scene)
    yield from invitations(scene)
    if scene.can_go_online and scene.hosting:
        yield "For friends anywhere, type online."
    yield f"Here: {player_names(scene.players, scene.you)}."
    if scene.is_member and (ready := [p.name for p in scene.players if p.ready and not p.bot]):
        yield f"Ready: {listed(ready)}."
    yield from notes(words.cautions(scene))
    yield from _newcomers(scene.players)
    yield from tables(scene)
    yield from _unfinished(scene)
    if scene.series:
        yield from _series(scene.series)
    elif rows := scene.tonight.rows:
        yield f"Wins tonight: {listed(f'{row.name} {row.won}' for row in rows)}."
    yield from _countdown(scene) if scene.countdown else (*_advice(scene), *_next_step(scene))
    yield "Type help for the commands, or say and some words to chat."


def changes(last: RoomScene, scene: RoomScene) -> Iterator[str]:
    yield from _comings_and_goings(last, scene)
    if scene.name != last.name:
        yield f"The room is now called: {scene.name}."
    if words.invites_in(scene).keys() - words.invites_in(last).keys():
        yield from invitations(scene)
    if _plan(scene) != _plan(last):
        yield _plan(scene)
    if scene.watchers != last.watchers:
        yield f"{scene.watchers or 'Nobody is'} watching."
    if set(scene.tables) - set(last.tables):
        yield from tables(scene)
    told = set(_unfinished(last))
    yield from (line for line in _unfinished(scene) if line not in told)
    if scene.series and _standing(scene.series) != _standing(last.series):
        yield from _series(scene.series)
    counting_down_to = last.countdown.game_id if last.countdown else None
    if scene.countdown and scene.countdown.game_id != counting_down_to:
        yield from _countdown(scene)
    elif (advice := _advice(scene)) != _advice(last):
        yield from advice
    if (scene.host is None, scene.can_take_over) != (last.host is None, last.can_take_over):
        yield from _next_step(scene)


def invitations(scene: RoomScene) -> Iterator[str]:
    """Yield the commands for joining, each on a line to itself so that it is easy to copy."""
    for invite, where in words.invites_in(scene).items():
        yield f"Friends run this to join ({where}):"
        yield command("monsterboo", "join", invite)


def tables(scene: RoomScene) -> Iterator[str]:
    for number, table in enumerate(scene.tables, 1):
        which = f" {number}" if len(scene.tables) > 1 else ""
        yield f"In play: {listed(table.names)}. Type watch{which} to follow them."


def score(scene: RoomScene) -> Iterator[str]:
    yield from map(score_words.rival_in_words, member_words.told_apart(scene.all_time.rivals))
    yield from _unfinished(scene)
    if scene.series:
        yield from _series(scene.series)
    yield f"Tonight, {counted(scene.tonight.games, 'game')}."
    yield from _rows(scene.tonight.rows, scene)
    if scene.all_time.games != scene.tonight.games:
        yield f"All time, {counted(scene.all_time.games, 'game')}."
        yield from _rows(scene.all_time.rows, scene)
    yield from filter(None, [score_words.on_uncounted(scene)])


def player_names(players: Sequence[Player], you: int | None) -> str:
    return listed(
        f"{player.name}{' (you)' if seat == you else ' (bot)' if player.bot else ''}"
        for seat, player in enumerate(players)
    )


def notes(warnings: Iterable[str]) -> Iterator[str]:
    return (f"Note: {warning.lstrip('! ')}" for warning in warnings)


def seconds_until(moment: float) -> str:
    return counted(max(1, math.ceil(moment - time.monotonic())), "second")


def _rows(rows: Sequence[ScoreRow], scene: RoomScene) -> Iterator[str]:
    for row in member_words.told_apart(rows):
        yield score_words.score_in_words(row, member_words.new_tag(row, scene.newcomers))


def _newcomers(players: Iterable[Player]) -> Iterator[str]:
    """Introduce those whom someone let in. Unlike at a table, the founder is left out."""
    return (words.on_newcomer(player) for player in players if player.let_in_by)


def _advice(scene: RoomScene) -> list[str]:
    """Say what holds the next game up, other than the host, and what the player can do."""
    if (series := scene.series) and scene.in_series:
        moves = scene.plays_series and scene.is_ready and not (series.waits or series.can_forfeit)
        return [] if scene.countdown or moves else list(filter(None, series_advice(scene, _HINTS)))
    too_few = member_words.on_too_few_seats(scene) * scene.hosting
    suggestion = too_few and f"{too_few} For all to play, type series round-robin."
    return list(filter(None, [member_words.on_sitting_out(scene), suggestion]))


def _unfinished(scene: RoomScene) -> Iterator[str]:
    """Describe the unfinished games.

    The player's own come first, so their numbers are also their places in the whole list.
    """
    several = len(score_words.own_duels(scene)) > 1
    open_tables = {table.game_id for table in scene.tables}
    for number, duel in enumerate(scene.unfinished, 1):
        if duel.you is None:
            yield score_words.duel_in_words(duel)
            continue
        which = f" {number}" if several else ""
        back = f" {score_words.opponent(duel)} is at the table." * (duel.game_id in open_tables)
        ways = f"Type finish{which} to play on, or calloff{which} for no result."
        yield f"{score_words.duel_in_words(duel)}{back} {ways}"


def _plan(scene: RoomScene) -> str:
    plan = scene.series if scene.series and scene.plays_series else scene
    terms = words.terms_in_words(plan.terms).replace(" · ", "; ")
    return f"Next: {words.plan_in_words(plan)}. {terms}."


def _comings_and_goings(last: RoomScene, scene: RoomScene) -> Iterator[str]:
    before, now = ({p.handle or p.name: p for p in each.players} for each in (last, scene))
    yield from (f"{player.name} has gone." for key, player in before.items() if key not in now)
    arrived = [player for key, player in now.items() if key not in before]
    yield from (f"{player_names([player], None)} is here." for player in arrived)
    yield from notes(words.cautions_on(arrived))
    yield from _newcomers(arrived)
    for at, (key, player) in enumerate(now.items()):
        was = before.get(key)
        if was and was.name != player.name:
            yield f"{was.name} is now called {player.name}."
        idle = scene.is_member and not (player.bot or scene.in_series or player.is_busy)
        if idle and player.ready != bool(was and was.ready):
            who = "You are" if at == scene.you else f"{player.name} is"
            yield f"{who} {'ready' if player.ready else 'not ready'}."


def _standing(series: SeriesScore | None) -> object:
    """Return the parts of a series whose change is worth telling."""
    return series and (series.id, series.rows, series.over)


def _series(series: SeriesScore) -> Iterator[str]:
    yield series_in_words(series)
    if series.over or any(row.played for row in series.rows):
        yield f"Standings: {listed(f'{r.name} {r.won} of {r.played}' for r in series.rows)}."


def _countdown(scene: RoomScene) -> Iterator[str]:
    if countdown := scene.countdown:
        soon = countdown.ends and countdown.ends > time.monotonic()
        when = f" in {seconds_until(countdown.ends)}" if soon and countdown.ends else ""
        stop = " Type stop to stop it." * countdown.can_stop
        yield f"Starting{when}: {listed(countdown.names)}.{stop}"


def _next_step(scene: RoomScene) -> Iterator[str]:
    if scene.plays_series:
        return
    if scene.host is None:
        vacancy = "Nobody is the host. Type host to take the job."
        yield vacancy if scene.can_take_over else "Looking for the host..."
    elif scene.starts_when_full:
        yield f"The game starts when {scene.capacity} are ready."
    elif not scene.hosting:
        yield f"Waiting for {scene.players[scene.host].name} to start the game."
    elif not scene.can_start:
        yield from filter(None, [member_words.waiting_for_readiness(scene)])
    if scene.can_be_ready and not (scene.is_ready or scene.in_series):
        yield "Type ready when you want to play."
