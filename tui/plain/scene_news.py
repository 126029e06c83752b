"""Scenes in sentences: what has changed since the last one, or on request all of it."""

import re
from collections.abc import Iterator

from netcore.client.scenes import (
    ChatLine,
    Ending,
    OnlineStatus,
    Player,
    Presence,
    Quality,
    Reach,
    Role,
    RoomScene,
    Scene,
    TableScene,
    Waiting,
)
from netcore.formats.report import Status
from netcore.games.base import AtLeast
from netcore.games.needs import Choose, Manner
from netcore.games.wording import counted, listed
from netcore.platform.rules_pages import rules_text
from netcore.storage.friends import Acquaintance
from tui.language import say
from tui.plain import room_news
from tui.plain.prompts import game_prompts
from tui.plain.room_news import notes, player_names, seconds_until
from tui.present import words
from tui.present.chat import line_of
from tui.present.ending import ending_words
from tui.present.series_words import STOP_TO_FORFEIT, waits_in_words
from tui.present.waiting import online_notice, waiting_in_words
from tui.talk.remarks import BotRemarks
from tui.talk.taunts import is_wanted

MAX_CATCHING_UP = 20  # events told to someone who arrives in mid-game


class SceneNews:
    """Remembers what the player has been told, so that each scene adds only what is new."""

    def __init__(self, guest: bool) -> None:
        self._bot_remarks: BotRemarks | None = None
        self._guest = guest  # an SSH guest's log is on someone else's disk
        self._last: Scene | None = None
        self._chat: ChatLine | None = None
        self._notice: object = None
        self._online: OnlineStatus | None = None
        self._said: set[str] = set()  # what is said once a game

    def lines_for(self, scene: Scene, *, taunts: bool, bots: bool) -> list[str]:
        """Return the lines for a new scene. The flags let taunts and bots' remarks through."""
        last, self._last = self._last, scene
        match scene:
            case Waiting() if scene != last:
                return [waiting_in_words(scene), *self._online_news(scene.online)]
            case RoomScene() if isinstance(last, RoomScene):
                lines = room_news.changes(last, scene)
            case RoomScene():
                lines = room_news.whole(scene)
            case TableScene() if isinstance(last, TableScene) and last.game_id == scene.game_id:
                lines = self._table_news(last, scene, bots)
            case TableScene():
                lines = self._table_news(None, scene, bots)
            case _:
                return []
        return [*lines, *self._online_news(scene.online), *self._chat_and_notice(scene, taunts)]

    def _online_news(self, status: OnlineStatus | None) -> Iterator[str]:
        if status and status != self._online:
            if not self._online:
                yield online_notice(status.relays)
            yield _reach(status)
            self._online = status

    def _chat_and_notice(self, scene: RoomScene | TableScene, taunts: bool) -> Iterator[str]:
        heard = next((n for n, line in enumerate(scene.chat, 1) if line is self._chat), 0)
        for self._chat in scene.chat[heard:]:
            # The prefix keeps a chat line from passing for an event or a choice.
            name, text = self._chat.name, line_of(self._chat).text
            if is_wanted(self._chat.text, taunts):
                yield f"Chat from {name}: {text}" if name else text
        if scene.notice and scene.notice != self._notice:
            yield say(scene.notice)
        self._notice = scene.notice

    def _table_news(self, last: TableScene | None, scene: TableScene, bots: bool) -> Iterator[str]:
        view = scene.view
        told = len(last.view.history) if last else max(0, len(view.history) - MAX_CATCHING_UP)
        if not last:
            self._said.clear()
            self._bot_remarks = BotRemarks.at(scene, game_prompts(scene).reactions)
            yield ""
            yield f"{view.game.full_title}, with {player_names(scene.players, view.seat)}."
            yield from notes(words.cautions(scene))
            yield from words.newcomers_at(scene)
            back = " Type room to stop watching." * (scene.in_room and view.seat is None)
            yield f"Type help for the commands.{back}"
            if told:
                yield "The game is under way. Lately:"
        if scene.progress and not view.history:
            yield from self._once("Shuffling and dealing...")
        if scene.check_words and not scene.solo:
            yield from self._once(_check_words(scene))
        voice = view.voice(scene.names)
        yield from filter(None, (event.tell(voice) for event in view.history[told:]))
        for bot, text in self._bot_remarks.follow(view.history) if self._bot_remarks else ():
            if bots:
                yield f"Chat from {scene.names[bot]}: {text}"
        if (audience := words.watching(scene)) and not (last and audience == words.watching(last)):
            yield audience
        yield from _player_news(last, scene)
        yield from _pause_news(last, scene)
        if (waiting := _waiting_for(scene)) and not (last and waiting == _waiting_for(last)):
            yield waiting
        if scene.ending and not (last and last.ending):
            yield from _result(scene, scene.ending)
            if scene.ending.log and not self._guest:
                yield f"The signed log is {scene.ending.log}"
        if (series := scene.series) and series.can_forfeit and not scene.ending:
            yield from self._once(f"{waits_in_words(series.waits)} {STOP_TO_FORFEIT}")
        if series and scene.ending and series.role is Role.PLAYING and not series.over:
            yield from self._once("Type room to go on with the series.")
        if scene.ending and not scene.series and (again := words.who_is_ready(scene)):
            yield from self._once(again)

    def _once(self, line: str) -> Iterator[str]:
        if line not in self._said:
            self._said.add(line)
            yield line


def overview(scene: Scene) -> list[str]:
    """Describe everything that a sighted player could take in at a glance."""
    match scene:
        case RoomScene():
            return list(room_news.whole(scene))
        case TableScene(ending=Ending() as ending):
            return list(_result(scene, ending))
        case TableScene(view=view):
            table = view.game.describe(view.voice(scene.names))
            return [*table, *filter(None, [_waiting_for(scene)])]
    return [waiting_in_words(scene) if isinstance(scene, Waiting) else say(scene.reason)]


def player_list(scene: RoomScene | TableScene) -> Iterator[str]:
    """Yield the answer to `who`: the players, their keys, and the table's check words."""
    you = scene.you if isinstance(scene, RoomScene) else scene.view.seat
    for seat, player in enumerate(scene.players):
        key = "over SSH" if player.kept_by else f"key {player.fingerprint}"
        tags = [
            *["you"] * (seat == you),
            "bot" if player.bot else key,
            *["host"] * (isinstance(scene, RoomScene) and seat == scene.host),
            *["ready"] * (player.ready and not player.bot),
            *["a friend"] * (player.acquaintance is Acquaintance.FRIEND),
            *[words.as_new(player.let_in_by or "")] * (player.let_in_by is not None),
            *["blocked"] * player.blocked,
            *[player.presence.name.lower()] * (player.presence is not Presence.HERE),
            *[counted(player.wins, "win")] * bool(player.wins),
            *words.link_tags(player),
        ]
        place = "Number" if isinstance(scene, RoomScene) and scene.is_member else "Seat"
        yield f"{place} {seat + 1}: {player.name} ({', '.join(tags)})."
    if isinstance(scene, RoomScene) and scene.absent:
        yield f"Not here: {listed(player.name for player in scene.absent)}."
    yield from notes(words.cautions(scene))
    if scene.online:
        yield _reach(scene.online)
    if isinstance(scene, TableScene):
        yield f"{counted(scene.steps, 'step')} verified."
        if scene.check_words:
            yield _check_words(scene)
        if audience := words.watching(scene):
            yield audience


def rules(game: str) -> list[str]:
    """Return the rules page without its Markdown, which a screen reader would spell out."""
    lines = (line for line in rules_text(game).splitlines() if not re.fullmatch(r"[-|: ]+", line))
    return [re.sub(r"^#+ |\*\*|`", "", line).strip("| ").replace(" | ", "; ") for line in lines]


def _reach(status: OnlineStatus) -> str:
    if status.reach is Reach.GOING:
        return "Going online..."
    return f"You are {status.reach}. {status.trouble or ''}".strip()


def _has_rerouted(old: Quality | None, new: Quality) -> bool:
    """Return whether a link has just been timed, or has changed between direct and relayed."""
    return bool(new.delay) and not (old and old.delay and old.direct == new.direct)


def _check_words(scene: TableScene) -> str:
    return f"Check words, the same for everyone at this table: {scene.check_words}."


def _presence(player: Player) -> str:
    match player.presence:
        case Presence.HERE:
            return f"{player.name} is back."
        case Presence.AWAY if player.waited_until:
            wait = seconds_until(player.waited_until)
            away = words.on_absence(player)
            return f"{away} The table waits {wait}; type wait to give them longer."
        case Presence.AWAY:
            return words.on_absence(player)
        case Presence.LEFT:
            return f"{player.name} has left."
    return f"{player.name} was removed."


def _stand_in(player: Player, ours: bool) -> str:
    if ours:
        return "A bot plays for you until you press Enter." if player.stand_in else "You play on."
    return f"A bot plays for {player.name}." if player.stand_in else f"{player.name} plays on."


def _player_news(before: TableScene | None, scene: TableScene) -> Iterator[str]:
    for seat, player in enumerate(scene.players):
        old, is_you = before.players[seat] if before else None, seat == scene.view.seat
        was = old.presence if old else Presence.HERE
        if player.presence is not was and not (is_you or player.bot):
            yield _presence(player)
        if player.stand_in != bool(old and old.stand_in) and not scene.ending:
            yield _stand_in(player, is_you)
        if scene.online and player.link and _has_rerouted(old.link if old else None, player.link):
            yield f"Your link to {player.name}: {words.link_in_words(player.link)}."


def _pause_news(before: TableScene | None, scene: TableScene) -> Iterator[str]:
    was = words.on_pause(before) if before else ""
    if (now := words.on_pause(scene)) != was and scene.pause:
        until = scene.pause.until
        left = f" It ends in {seconds_until(until)} at the latest." if until else ""
        yield f"{now}{left}{' Type pause again to play on.' * scene.has_paused}"
    elif now != was and not scene.ending:
        yield "The pause is over."


def _waiting_for(scene: TableScene) -> str | None:
    need = scene.view.game.need
    if not (scene.choosing and isinstance(need, Choose) and need.manner is Manner.TURN):
        return None
    player = scene.players[need.seats[0]]
    return None if player.bot or scene.view.prompt else f"Waiting for {player.name}."


def _result(scene: TableScene, ending: Ending) -> Iterator[str]:
    report, tally = ending.report, ending.tally
    yield ""
    yield f"Game over. {' '.join(ending_words(scene))}"
    for player, row in zip(scene.players, tally.rows, strict=True):
        figures = zip((*tally.columns, "wins"), (*row, player.wins), strict=True)
        known = (
            f"{title.lower()} {'at least ' * isinstance(figure, AtLeast)}{int(figure)}"
            for title, figure in figures
        )
        yield f"{player.name}: {', '.join(known)}."
    for player, award in zip(scene.players, ending.awards, strict=False):
        yield f"Award for {player.name}: {award.title}; {award.reason}."
    if report.status is Status.FINISHED:
        yield f"All {report.steps} steps verified."
    else:
        yield f"The log verifies as {report.status}."
    yield f"Game id: {scene.game_id}"
    yield f"Final hash: {report.final_hash or 'none'}"
