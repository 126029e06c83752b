"""A room in sentences, for a front end with no screen: all of it, or what has changed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from netcore.client.scenes import Player, RoomScene, SeriesScore
from tui.language import _, ngettext, pgettext, sentences
from tui.present.people import cautions, marked_name, marked_names, on_newcomer
from tui.present.room.invites import invite_lines, invites_in
from tui.present.room.next_step import next_step
from tui.present.room.offer import RoomOffer
from tui.present.room.pages import series_sentences
from tui.present.room.site_link import link_in, site_lines
from tui.present.score import duel_in_words, opponent, own_duels
from tui.present.terms import plan_in_words, terms_in_words


class RoomQuestion(NamedTuple):
    """A few of the room's actions as choices, whose numbers no arrival changes."""

    text: str
    choices: tuple[tuple[str, str], ...]  # each a label and an action's id
    hosting: bool


def question_in(scene: RoomScene) -> RoomQuestion | None:
    if scene.can_lead and not (scene.starts_when_full or scene.plays_series):
        for_host = (
            (_("Start the game"), "start"),
            (_("Add a bot"), "bot"),
            (_("Open the SSH door"), "ssh"),
            (_("Leave"), "leave"),
            (_("Choose the next game or series"), "game"),
            (_("Let phones join"), "web"),
        )
        return RoomQuestion(_("Start when everyone is ready."), for_host, True)
    if scene.can_be_ready and not scene.is_ready:
        for_member = (
            (_("Ready to play"), "ready"),
            (_("Watch a table"), "watch"),
            (_("Hear the score"), "score"),
            (_("Leave"), "leave"),
        )
        return RoomQuestion(_("In the room:"), for_member, False)
    return None


def whole(offer: RoomOffer) -> Iterator[str]:
    scene = offer.scene
    if scene.name is None:
        yield _("You are watching {name}'s room.", name=scene.players[0].name)
    else:
        yield _("You are in the room: {room}.", room=scene.name)
    yield _plan(scene)
    yield from _invites(offer)
    if scene.can_go_online and scene.hosting:
        yield _("{press} for friends anywhere.", press=offer.press("online"))
    yield _("Here: {names}.", names=marked_names(scene.players, scene.you))
    if scene.is_member and (ready := tuple(p.name for p in scene.players if p.ready and not p.bot)):
        yield _("Ready: {names}.", names=ready)
    yield from _introductions(scene.players)
    yield from _tables(offer)
    yield from _unfinished(offer)
    if scene.series:
        yield from series_sentences(scene.series)
    elif rows := scene.tonight.rows:
        yield _("Wins tonight: {rows}.", rows=tuple(f"{row.name} {row.won}" for row in rows))
    yield next_step(offer).text
    help_, chat = offer.press("help"), pgettext("command", "say")
    if scene.you is None:
        yield _("{press} for the commands.", press=help_)
    else:
        yield _("{press} for the commands, or {say} and some words to chat.", press=help_, say=chat)


def changes(before: RoomOffer, offer: RoomOffer) -> Iterator[str]:
    last, scene = before.scene, offer.scene
    yield from _comings_and_goings(last, scene)
    if scene.name and scene.name != last.name:
        yield _("The room is now called: {room}.", room=scene.name)
    if invites_in(scene).keys() - invites_in(last).keys():
        yield from _invites(offer)
    if _plan(scene) != _plan(last):
        yield _plan(scene)
    if scene.watchers != last.watchers:
        some = ngettext("{count} watching.", "{count} watching.", scene.watchers)
        yield some if scene.watchers else _("Nobody is watching.")
    if set(scene.tables) - set(last.tables):
        yield from _tables(offer)
    told = set(_unfinished(before))
    yield from (line for line in _unfinished(offer) if line not in told)
    if scene.series and _standing(scene.series) != _standing(last.series):
        yield from series_sentences(scene.series)
    is_the_same_start = (
        scene.countdown and last.countdown and scene.countdown.game_id == last.countdown.game_id
    )
    if not is_the_same_start and (step := next_step(offer)) != next_step(before):
        yield step.text


def _invites(offer: RoomOffer) -> Iterator[str]:
    scene, link = offer.scene, link_in(offer.scene, offer.settings)
    yield from (line.text for line in (*invite_lines(scene), *site_lines(scene, link)))
    if link:
        yield _("{press} to draw a code to scan.", press=offer.press("link"))


def _plan(scene: RoomScene) -> str:
    plan = scene.series if scene.series and scene.plays_series else scene
    return sentences(_("Next: {game}.", game=plan_in_words(plan)), terms_in_words(plan.terms))


def _introductions(players: Iterable[Player]) -> Iterator[str]:
    for player in players:
        yield from (_("Note: {warning}", warning=warning) for warning in cautions([player]))
        if player.let_in_by:  # unlike at a table, the founder is left out
            yield on_newcomer(player)


def _tables(offer: RoomOffer) -> Iterator[str]:
    tables = offer.scene.tables
    for number, table in enumerate(tables, 1):
        press = offer.press("watch", number if len(tables) > 1 else None)
        yield _("In play: {names}. {press} to follow them.", names=table.names, press=press)


def _unfinished(offer: RoomOffer) -> Iterator[str]:
    """Describe the unfinished games. The player's own come first, so they number from 1."""
    scene = offer.scene
    several, open_tables = len(own_duels(scene)) > 1, {table.game_id for table in scene.tables}
    for number, duel in enumerate(scene.unfinished, 1):
        if duel.you is None:
            yield duel_in_words(duel)
            continue
        is_back = duel.game_id in open_tables
        back = _("{name} is at the table.", name=opponent(duel)) if is_back else None
        finish, call_off = (offer.press(id, several and number) for id in ("finish", "calloff"))
        ways = _("{finish} to play on. {call_off} for no result.", finish=finish, call_off=call_off)
        yield sentences(duel_in_words(duel), back, ways)


def _comings_and_goings(last: RoomScene, scene: RoomScene) -> Iterator[str]:
    before, now = ({p.handle or p.name: p for p in each.players} for each in (last, scene))
    yield from (_("{name} has gone.", name=p.name) for key, p in before.items() if key not in now)
    arrived = [player for key, player in now.items() if key not in before]
    yield from (_("{name} is here.", name=marked_name(p.name, bot=p.bot)) for p in arrived)
    yield from _introductions(arrived)
    for at, (key, player) in enumerate(now.items()):
        was = before.get(key)
        if was and was.name != player.name:
            yield _("{old} is now called {name}.", old=was.name, name=player.name)
        idle = scene.is_member and not (player.bot or scene.in_series or player.is_busy)
        if idle and player.ready != bool(was and was.ready):
            yield _readiness(player, at == scene.you)


def _readiness(player: Player, is_you: bool) -> str:
    if is_you:
        return _("You are ready.") if player.ready else _("You are not ready.")
    if player.ready:
        return _("{name} is ready.", name=player.name)
    return _("{name} is not ready.", name=player.name)


def _standing(series: SeriesScore | None) -> object:
    """Return the parts of a series whose change is worth telling."""
    return series and (series.id, series.rows, series.over)
