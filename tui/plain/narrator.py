"""Scenes in sentences: what has changed since the last one, or on request all of it."""

import math
import re
import time
from collections.abc import Iterable, Iterator, Sequence

from netcore.catalog import rules_text
from netcore.games.base import AtLeast
from netcore.games.needs import Choose, Manner
from netcore.games.wording import counted, listed
from netcore.record.friends import Acquaintance
from netcore.record.report import Status
from netcore.session.scenes import (
    ChatLine,
    Ending,
    LobbyScene,
    OnlineStatus,
    Player,
    Presence,
    Quality,
    Reach,
    Scene,
    TableScene,
    Waiting,
)
from tui.words import (
    OLD_PROTOCOL,
    cautions,
    cautions_on,
    invites_in,
    link_in_words,
    link_tags,
    terms_in_words,
)

MAX_CATCHING_UP = 20  # events told to someone who arrives in mid-game


class Narrator:
    def __init__(self, guest: bool) -> None:
        self._guest = guest  # whose log lies on someone else's disk
        self._last: Scene | None = None
        self._chat: ChatLine | None = None
        self._notice: str | None = None
        self._online: OnlineStatus | None = None
        self._said: set[str] = set()  # what is said once a game

    def news(self, scene: Scene) -> list[str]:
        last, self._last = self._last, scene
        match scene:
            case Waiting() if scene != last:
                return [scene.text, *self._online_news(scene.online)]
            case LobbyScene():
                lines = _lobby_news(last, scene) if isinstance(last, LobbyScene) else _lobby(scene)
            case TableScene():
                same = isinstance(last, TableScene) and last.game_id == scene.game_id
                lines = self._table_news(last if same else None, scene)
            case _:
                return []
        return [*lines, *self._online_news(scene.online), *self._asides(scene)]

    def _online_news(self, status: OnlineStatus | None) -> Iterator[str]:
        if status and status != self._online:
            if not self._online:
                yield status.notice
            yield _reach(status)
            self._online = status

    def _asides(self, scene: LobbyScene | TableScene) -> Iterator[str]:
        heard = next((n for n, line in enumerate(scene.chat, 1) if line is self._chat), 0)
        for self._chat in scene.chat[heard:]:
            # The prefix keeps a chat line from passing for an event or a choice.
            yield f"Chat from {self._chat.name}: {self._chat.text}"
        if scene.notice and scene.notice != self._notice:
            yield scene.notice
        self._notice = scene.notice

    def _table_news(self, last: Scene | None, scene: TableScene) -> Iterator[str]:
        view = scene.view
        if isinstance(last, TableScene):
            told, before = len(last.view.history), last
        else:
            told, before = max(0, len(view.history) - MAX_CATCHING_UP), None
            self._said.clear()
            yield ""
            yield f"{view.game.title}, with {_company(scene.players, view.seat)}."
            yield from _notes(cautions(scene))
            yield "Type help for the commands."
            if told:
                yield "The game is under way. Lately:"
        if scene.progress and not view.history:
            yield from self._once("Shuffling and dealing...")
        if scene.check_words and not scene.solo:
            yield from self._once(_check_words(scene))
        voice = view.voice(scene.names)
        yield from filter(None, (event.tell(voice) for event in view.history[told:]))
        for seat, player in enumerate(scene.players):
            was = before.players[seat].presence if before else Presence.HERE
            if player.presence is not was and seat != view.seat and not player.bot:
                yield _presence(player)
            old = before.players[seat].link if before else None
            if scene.online and player.link and _has_rerouted(old, player.link):
                yield f"Your link to {player.name}: {link_in_words(player.link)}."
        if (waiting := _waiting_for(scene)) and not (before and waiting == _waiting_for(before)):
            yield waiting
        if scene.ending and not (before and before.ending):
            yield from _result(scene, scene.ending)
            if scene.ending.log and not self._guest:
                yield f"The signed log is {scene.ending.log}"

    def _once(self, line: str) -> Iterator[str]:
        if line not in self._said:
            self._said.add(line)
            yield line


def overview(scene: Scene) -> list[str]:
    """Everything that a sighted player could take in at a glance."""
    match scene:
        case LobbyScene():
            return list(_lobby(scene))
        case TableScene(ending=Ending() as ending):
            return list(_result(scene, ending))
        case TableScene(view=view):
            table = view.game.describe(view.voice(scene.names))
            return [*table, *filter(None, [_waiting_for(scene)])]
    return [scene.text]


def roll_call(scene: LobbyScene | TableScene) -> Iterator[str]:
    you = scene.you if isinstance(scene, LobbyScene) else scene.view.seat
    for seat, player in enumerate(scene.players):
        tags = [
            *["you"] * (seat == you),
            *[
                "bot"
                if player.bot
                else "over SSH"
                if player.kept_by
                else f"key {player.fingerprint}"
            ],
            *["a friend"] * (player.acquaintance is Acquaintance.FRIEND),
            *[player.presence.name.lower()] * (player.presence is not Presence.HERE),
            *[counted(player.wins, "win")] * bool(player.wins),
            *link_tags(player),
        ]
        yield f"Seat {seat + 1}: {player.name} ({', '.join(tags)})."
    yield from _notes(cautions(scene))
    if scene.online:
        yield _reach(scene.online)
    if isinstance(scene, TableScene):
        yield f"{counted(scene.steps, 'step')} verified."
        if scene.check_words:
            yield _check_words(scene)


def invitations(scene: LobbyScene) -> Iterator[str]:
    """Each invite has a line to itself, so that it can be copied cleanly."""
    for invite, where in invites_in(scene).items():
        yield f"Friends run this to join ({where}):"
        yield f"monsterboo join {invite}"


def rules(game: str) -> list[str]:
    """The rules page without its Markdown, which a screen reader would spell out."""
    lines = (line for line in rules_text(game).splitlines() if not re.fullmatch(r"[-|: ]+", line))
    return [re.sub(r"^#+ |\*\*|`", "", line).strip("| ").replace(" | ", "; ") for line in lines]


def seconds_until(moment: float) -> str:
    return counted(max(1, math.ceil(moment - time.monotonic())), "second")


def _lobby(scene: LobbyScene) -> Iterator[str]:
    host = "your" if scene.hosting else f"{scene.players[0].name}'s"
    yield f"{scene.rules.title}: {'watching' if scene.you is None else 'in'} {host} lobby."
    yield f"{terms_in_words(scene.terms).replace(' · ', '; ')}."
    yield from invitations(scene)
    if scene.can_go_online:
        yield "For friends anywhere, type online."
    yield f"At the table: {_company(scene.players, scene.you)}."
    yield from _notes(cautions(scene))
    if scene.starts_when_full:
        yield f"The game starts when {scene.capacity} seats are filled."
    elif not scene.hosting:
        yield f"Waiting for {scene.players[0].name} to start the game."
    yield "Type help for the commands, or say and some words to chat."


def _lobby_news(last: LobbyScene, scene: LobbyScene) -> Iterator[str]:
    before, now = ([player.name for player in each.players] for each in (last, scene))
    seats = f"{len(now)} of {scene.capacity} seats are filled."
    yield from (f"{name} has gone. {seats}" for name in before if name not in now)
    arrived = [player for player in scene.players if player.name not in before]
    yield from (f"{_company([player], None)} sits down. {seats}" for player in arrived)
    yield from _notes(cautions_on(arrived))
    if scene.online_invite != last.online_invite:
        yield from invitations(scene)
    if scene.protocol < last.protocol:
        yield from _notes([OLD_PROTOCOL])
    if scene.watchers != last.watchers:
        yield f"{scene.watchers or 'Nobody is'} watching."


def _reach(status: OnlineStatus) -> str:
    if status.reach is Reach.GOING:
        return "Going online..."
    return f"You are {status.reach}. {status.trouble or ''}".strip()


def _has_rerouted(old: Quality | None, new: Quality) -> bool:
    """A link is told of once it has been timed. A change of delay alone is no news."""
    return bool(new.delay) and not (old and old.delay and old.direct == new.direct)


def _company(players: Sequence[Player], you: int | None) -> str:
    return listed(
        f"{player.name}{' (you)' if seat == you else ' (bot)' if player.bot else ''}"
        for seat, player in enumerate(players)
    )


def _notes(warnings: Iterable[str]) -> Iterator[str]:
    return (f"Note: {warning.lstrip('! ')}" for warning in warnings)


def _check_words(scene: TableScene) -> str:
    return f"Check words, the same for everyone at this table: {scene.check_words}."


def _presence(player: Player) -> str:
    match player.presence:
        case Presence.HERE:
            return f"{player.name} is back."
        case Presence.AWAY if player.waited_until:
            wait = seconds_until(player.waited_until)
            return f"{player.name} is away. The table waits {wait}; type wait to give them longer."
        case Presence.AWAY:
            return f"{player.name} is away."
        case Presence.LEFT:
            return f"{player.name} has left."
    return f"{player.name} was removed."


def _waiting_for(scene: TableScene) -> str | None:
    need = scene.view.game.need
    if not (scene.choosing and isinstance(need, Choose) and need.manner is Manner.TURN):
        return None
    player = scene.players[need.seats[0]]
    return None if player.bot or scene.view.prompt else f"Waiting for {player.name}."


def _result(scene: TableScene, ending: Ending) -> Iterator[str]:
    report, tally = ending.report, ending.tally
    yield ""
    yield f"Game over. {ending.headline} {ending.detail}"
    for player, row in zip(scene.players, tally.rows, strict=True):
        figures = zip((*tally.columns, "wins"), (*row, player.wins), strict=True)
        known = (
            f"{title.lower()} {'at least ' * isinstance(figure, AtLeast)}{int(figure)}"
            for title, figure in figures
        )
        yield f"{player.name}: {', '.join(known)}."
    if report.status is Status.FINISHED:
        yield f"All {report.steps} steps verified."
    else:
        yield f"The log verifies as {report.status}."
    yield f"Game id: {scene.game_id}"
    yield f"Final hash: {report.final_hash or 'none'}"
