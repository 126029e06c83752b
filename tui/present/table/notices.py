"""What a table says beside its board: the status, and notices of who is not playing just now."""

from collections.abc import Iterator, Mapping

from netcore.client.scenes import Player, Presence, TableScene, is_playing
from netcore.games.needs import Choose, Manner
from tui.language import _, ngettext, pgettext, say
from tui.present.data import Line, Notice, Tone
from tui.present.series import STOP_TO_FORFEIT, waits_in_words
from tui.present.table.seat import PLAY_ON
from tui.present.table.words import on_absence, on_pause, on_stand_ins
from tui.present.times import clock

LOW_TIME = 10.0  # seconds left at which the turn clock is a warning

# How to do each action that is on offer, by id, as the start of a sentence.
Ways = Mapping[str, str]


def status_of(scene: TableScene, now: float) -> Iterator[Line]:
    """Yield the clock, whom the game waits for, and who watches, the most useful first."""
    need = scene.view.game.need
    racing = isinstance(need, Choose) and need.manner is Manner.RACE  # the board has a bar
    if scene.choosing and scene.turn_ends and not racing:
        left = scene.turn_ends - now
        yield Line(clock(left), Tone.BAD if left < LOW_TIME else Tone.STRONG)
    if scene.view.seat is None:
        yield Line(pgettext("status of a spectator", "watching"), Tone.STRONG)
    if scene.choosing and (awaited := scene.awaited) and not (scene.ask or scene.solo):
        many = ngettext("waiting for {count} player", "waiting for {count} players", len(awaited))
        one = _("waiting for {name}", name=scene.names[awaited[0]])
        yield Line(one if len(awaited) == 1 else many, Tone.QUIET)
    watchers = len(scene.audience) + scene.strangers
    if len(scene.audience) == watchers == 1:
        yield Line(_("{name} watching", name=scene.audience[0]), Tone.CHAT)
    elif watchers:
        yield Line(ngettext("{count} watching", "{count} watching", watchers), Tone.CHAT)


def absences(scene: TableScene, now: float, ways: Ways) -> Iterator[str]:
    """Yield sentences on each person who is away, and on how long the table will wait."""
    away = _absent(scene)
    yield from map(on_absence, away)
    if deadlines := [player.waited_until for player in away if player.waited_until]:
        yield _("The table waits {time} more.", time=clock(min(deadlines) - now))
        if "wait" in ways:
            yield _("{press} to wait longer.", press=ways["wait"])


def interruptions(scene: TableScene, now: float, ways: Ways) -> Iterator[Notice]:
    """Yield a notice each on a pause, on a series that has waited long enough, and on stand-ins."""
    if pause := scene.pause:
        texts = [on_pause(scene)]
        if pause.until:
            texts.append(_("{time} left.", time=clock(pause.until - now)))
        if scene.has_paused:
            texts.append(_("{press} to play on.", press=ways["pause"]))
        yield notice(pgettext("title of a notice", "Pause"), *texts)
    if scene.series and scene.series.can_forfeit:
        waiting = waits_in_words(scene.series.waits)
        yield notice(pgettext("title of a notice", "Series"), waiting, say(STOP_TO_FORFEIT))
    title, others = pgettext("title of a notice", "Stand-in"), on_stand_ins(scene)
    if scene.has_stand_in and PLAY_ON in ways:
        taking_over = _("{press} when you are back.", press=ways[PLAY_ON])
        yield notice(title, _("A bot plays for you."), taking_over, others)
    elif scene.has_stand_in:
        yield notice(title, _("A bot plays for you until you press a key."), others)
    elif others:
        yield notice(title, others, tone=Tone.QUIET)


def remedy(scene: TableScene) -> str:
    """Return the id of the action that the notice on a pause, or else on an absence, names."""
    if not is_playing(scene):
        return ""
    if scene.has_paused:
        return "pause"
    return "wait" if any(player.waited_until for player in _absent(scene)) else ""


def _absent(scene: TableScene) -> list[Player]:
    return [p for p in scene.players if p.presence is Presence.AWAY and not p.bot]


def notice(title: str, *texts: str, tone: Tone = Tone.NOTABLE) -> Notice:
    return Notice(title, tuple(Line(text) for text in texts if text), tone)
