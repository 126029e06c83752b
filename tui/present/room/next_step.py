"""What the room is waiting for, what the player can do about it, and what is to be played."""

from collections.abc import Iterator
from time import monotonic

from netcore.client.scenes import Countdown, Role, RoomScene, news
from tui.language import _, ngettext, sentences
from tui.present.data import Line, Tone
from tui.present.people import marked_name, some_of
from tui.present.room.in_a_series import series_step
from tui.present.room.next_game import against_starting, not_ready, on_too_few_seats
from tui.present.room.offer import RoomOffer
from tui.present.score import opponent, own_duels
from tui.present.series import series_in_words, waiting_for_readiness
from tui.present.terms import plan_in_words, terms_in_words
from tui.present.times import duration


def next_step(offer: RoomOffer) -> Line:
    scene = offer.scene
    if scene.countdown:
        return Line(_counting_down(offer, scene.countdown), Tone.NOTABLE)
    series = scene.series if scene.in_series else None
    of_series = series_step(offer, series) if series else None
    if series and series.role is not Role.OUTSIDE and not (scene.can_lead and scene.can_start):
        return Line(sentences(of_series), Tone.NOTABLE)
    if scene.host is None:
        return Line(_without_a_host(offer), Tone.BAD)
    step = _to_put_right(offer) or _before_a_game(offer, scene.players[scene.host].name)
    return Line(sentences(of_series, step), Tone.NOTABLE)


def plan_lines(scene: RoomScene) -> Iterator[Line]:
    """Yield the game, and then its terms or how its series stands."""
    series = scene.series if scene.in_series else None
    if series and scene.plays_series and not (scene.can_lead and scene.can_start):
        yield Line(_("Now: {game}.", game=plan_in_words(series)), Tone.STRONG)
    else:
        yield Line(_("Next: {game}.", game=plan_in_words(scene)), Tone.STRONG)
    yield Line(series_in_words(series) if series else terms_in_words(scene.terms), Tone.QUIET)


def _counting_down(offer: RoomOffer, countdown: Countdown) -> str:
    names = tuple(marked_name(name, bot=name in countdown.bots) for name in countdown.names)
    if countdown.ends and (left := countdown.ends - monotonic()) > 0:
        start = _("Starting in {time}: {names}.", time=duration(left), names=names)
    else:
        start = _("Starting: {names}.", names=names)
    stop = _("{press} to stop it.", press=offer.press("stop")) if countdown.can_stop else None
    return sentences(start, stop)


def _without_a_host(offer: RoomOffer) -> str:
    if offer.scene.can_take_over:
        return _("Nobody is the host. {press} to take the job.", press=offer.press("host"))
    return _("Looking for the host. If they stay away, someone else can take the job.")


def _to_put_right(offer: RoomOffer) -> str | None:
    """Say what the player should see to before anything else, if there is such a thing."""
    scene = offer.scene
    open_tables = {table.game_id for table in scene.tables}
    for duel in own_duels(scene):
        name, press = opponent(duel), offer.press("finish")
        if duel.game_id in open_tables:
            return _("{name} is back at your game. {press} to play on.", name=name, press=press)
        if duel.debtor == duel.you:
            return _("You owe {name} a move. {press} to play on.", name=name, press=press)
    blocked = [player.name for player in scene.players if player.blocked and player.ready]
    if blocked and scene.is_ready and not scene.hosting:
        return ngettext(
            "You sit out while {names}, whom you have blocked, is ready.",
            "You sit out while {names}, whom you have blocked, are ready.",
            len(blocked),
            names=some_of(blocked),
        )
    if scene.hosting and scene.would_sit_out:
        remedy = _("{press} for a round robin.", press=offer.press("game"))
        return sentences(on_too_few_seats(scene), remedy)
    return None


def _before_a_game(offer: RoomOffer, host: str) -> str:
    scene, unready = offer.scene, not_ready(offer.scene)
    can_watch = scene.tables and scene.is_member
    watch = _("{press} to watch.", press=offer.press("watch")) if can_watch else None
    ready = None
    if scene.is_member and not (scene.is_ready or scene.can_start):
        press = _("{press} when you want to play.", press=offer.press("ready"))
        ready = sentences(_why_no_longer_ready(scene), press)
    if scene.starts_when_full:
        start = ngettext(
            "The game starts when {count} is ready.",
            "The game starts when {count} are ready.",
            scene.capacity,
        )
        who = waiting_for_readiness(unready) if unready and scene.is_member else None
        return sentences(ready, start, watch or who)
    if not scene.hosting:
        return sentences(ready, _("Waiting for {name} to start the game.", name=host), watch)
    if ready:
        return sentences(ready, watch)
    if scene.can_start:
        return _ready_to_start(offer)
    if sum(not player.bot for player in scene.players) == 1:
        return _("Waiting for friends. {press} to add a bot.", press=offer.press("bot"))
    return sentences(against_starting(scene))


def _ready_to_start(offer: RoomOffer) -> str:
    scene = offer.scene
    start = _(
        "{press} to start: {names}.", press=offer.press("start"), names=some_of(scene.next_up)
    )
    busy = {player.name for player in scene.players if player.is_busy}
    if not (names := [name for name in not_ready(scene) if name not in busy]):
        return start
    late = ngettext(
        "{names} is not ready.", "{names} are not ready.", len(names), names=some_of(names)
    )
    return sentences(start, late)


def _why_no_longer_ready(scene: RoomScene) -> str | None:
    match scene.unready_by:
        case news.ReadinessEnd.GAME:
            return _("The game has changed, so you are no longer ready.")
        case news.ReadinessEnd.HOST:
            return _("The host has changed, so you are no longer ready.")
    return None
