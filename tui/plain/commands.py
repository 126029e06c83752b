"""The words that can be typed at any time, besides the number of a choice."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from netcore.client.scenes import Ending, Presence, RoomScene, TableScene, is_playing
from netcore.errors import Problem
from netcore.platform.log_files import load_replay
from netcore.storage import settings
from netcore.storage.settings import MAX_BOO_WINDOW
from netcore.text import CHAT
from tui.lifecycle import Lifecycle
from tui.plain import scene_news
from tui.plain.prompts import game_prompts
from tui.plain.room_commands import FOR_HOSTS, FOR_MEMBERS, WITH_ARGUMENT, RoomCommands
from tui.words import against_pausing, on_keeping_the_seat, on_leaving, on_resigning

_ALWAYS = {
    "say": "say WORDS: chat",
    "look": "look: describe the table",
    "who": "who: the players, their keys and the check words",
    "window": "window SECONDS: a longer time to shout Boo, for you alone",
    "mute": "mute: no more taunts or remarks by bots; mute again brings them back",
    "rules": "rules: how to play",
    "leave": "leave: go for tonight, giving up any seat",
    "help": "help: this list",
}
_PLAYING = {
    "hint": "hint: a good move and why, in a game against bots",
    "count": "count: what you could have worked out about the hidden cards",
    "wait": "wait: give whoever is away more time",
    "pause": "pause: stop the game from your next turn; pause again plays on",
    "away": "away: let a bot play for you until you press Enter",
    "resign": "resign: give up this game, and stay in the room",
}
_AFTERWARDS = {
    "room": "room: go back to the room",
    "rematch": "rematch: play again",
    "replay": "replay: the game, with the cards open",
    "review": "review: your choices, judged",
    "page": "page: save the game as a web page",
    "share": "share: the result in a few lines, for a chat",
}
_COMMANDS = _ALWAYS | FOR_MEMBERS | FOR_HOSTS | _PLAYING | _AFTERWARDS
_WITH_ARGUMENT = ("say", "window", *WITH_ARGUMENT)
_OTHER_NAMES = {
    **dict.fromkeys(("?", "h"), "help"),
    **dict.fromkeys(("q", "quit", "exit"), "leave"),
    **dict.fromkeys(("t", "chat"), "say"),
    **dict.fromkeys(("l", "table", "hand"), "look"),
}

LogCommand = Callable[[str, str], Awaitable[None]]  # carries out a command, given the log's path


class LeaveRequest(Exception):
    """Raised by a command to end the conversation, because the player has asked to leave."""

    def __init__(self, *, for_good: bool = False, keep_seat: bool = False) -> None:
        self.for_good, self.keep_seat = for_good, keep_seat


def command_in(text: str) -> str | None:
    """Return the command that a line begins with, if any. A slash may come before it."""
    word, *more = text.casefold().removeprefix("/").split() or [""]
    command = word if word in _COMMANDS else _OTHER_NAMES.get(word)
    # "start already!" is chat that lacks its `say`.
    return command if not more or command in _WITH_ARGUMENT else None


class Commands:
    """Carries out typed commands, and passes those about the room on to `RoomCommands`."""

    def __init__(self, say: Callable[..., None], lifecycle: Lifecycle, study: LogCommand) -> None:
        self._study = study
        self._say, self._lifecycle, self._session = say, lifecycle, lifecycle.session
        self.room = RoomCommands(say, lifecycle)
        self.table_talk = settings.load(lifecycle.home)[0].table_talk
        self._told_seat_is_kept = False  # when leaving was last asked about
        self._warned: str | None = None  # the command that has just been asked about

    def cancel_confirmation(self) -> None:
        """Forget the command that was waiting to be typed a second time."""
        self._warned = None

    async def execute(self, text: str, *, sure: bool) -> None:
        """Carry out a command. Raises Problem if it cannot be done just now.

        With `sure`, a command that cannot be undone does not have to be typed twice.
        """
        session, argument = self._session, " ".join(text.split()[1:])
        command = command_in(text)
        line = f"{command} {argument}".strip()
        sure, self._warned = sure or self._warned == line, None
        match command:
            case "help":
                self._help()
            case "say":
                self._chat(argument)
            case "look":
                self._say(*scene_news.overview(session.scene))
            case "who":
                self._say(*scene_news.player_list(self._seated()))
            case "rules":
                self._say(*scene_news.rules(_game_of(self._seated())))
            case "window":
                self._ask_for_window(argument)
            case "mute":
                self._mute()
            case "leave":
                self._leave(sure)
            case "hint":
                await self._hint()
            case "count":
                self._count()
            case "wait":
                self._keep_waiting()
            case "rematch":
                if not self._ending().rematch:
                    raise Problem("There can be no rematch from here; type room, or leave.")
                session.rematch()
            case "replay":
                self._say(*(await asyncio.to_thread(load_replay, self._log())).transcript())
            case "review" | "page" | "share":
                await self._study(command, self._log())
            case "pause":
                self._pause()
            case "away":
                self._playing()
                session.stand_in(True)
            case "resign":
                warning = f"{on_resigning(self._playing())} Type resign again if you are sure."
                if self._is_sure(command, sure, warning):
                    await session.resign()
            case "room":
                scene = self._seated()
                if not (isinstance(scene, TableScene) and scene.in_room) or is_playing(scene):
                    raise Problem("That takes you back to a room, after a game or from watching.")
                session.go_back()
            case "forget":
                warning = "You would stop being a member. Type forget again if you are sure."
                if session.room and self._is_sure(command, sure, warning):
                    raise LeaveRequest(for_good=True)
            case str():
                await self.room.execute(command, argument, partial(self._is_sure, line, sure))

    def _help(self) -> None:
        scene = self._session.scene
        useful = dict(_ALWAYS)
        if isinstance(scene, RoomScene) and scene.is_member:
            useful |= FOR_MEMBERS | (FOR_HOSTS if scene.hosting else {})
        elif isinstance(scene, TableScene):
            useful |= _PLAYING if is_playing(scene) else _AFTERWARDS
        self._say(
            f"Type a choice's number, then Enter. {game_prompts(scene).tip}".strip(),
            *useful.values(),
            *filter(None, [self._lifecycle.banner]),
        )

    def _chat(self, text: str) -> None:
        scene = self._seated()
        if not _can_chat(scene):
            raise Problem("Spectators cannot chat.")
        if not text:
            raise Problem("Put your words on the same line, as in: say good luck")
        self._session.chat(CHAT.whole(text))

    def _mute(self) -> None:
        self.table_talk = not self.table_talk
        self._say("Table talk is on." if self.table_talk else "Table talk is muted.")
        settings.change(self._lifecycle.home, table_talk=self.table_talk)

    def _ask_for_window(self, argument: str) -> None:
        with suppress(ValueError):
            if 0 < (seconds := float(argument.removesuffix("s"))) <= MAX_BOO_WINDOW:
                self._session.ask_for_window(seconds)
                self._say(f"You have {seconds:g} seconds to shout, or the table's time if longer.")
                return
        raise Problem(f"Give a number of seconds up to {MAX_BOO_WINDOW}, as in: window 10")

    def _leave(self, sure: bool) -> None:
        scene, has_door = self._session.scene, self._lifecycle.door is not None
        cost = on_leaving(scene, has_door) if isinstance(scene, RoomScene | TableScene) else ""
        keeping = on_keeping_the_seat(scene) if isinstance(scene, TableScene) else ""
        if keeping:
            cost += f" {keeping} Type leave again if you are sure."
        elif is_playing(scene):
            cost += " Type leave again to give up your seat, or press Ctrl+C to keep it."
        elif cost:
            cost += " Type leave again if you are sure."
        if not cost or self._is_sure("leave", sure, cost.strip()):
            raise LeaveRequest(keep_seat=self._told_seat_is_kept and is_playing(scene))
        self._told_seat_is_kept = bool(keeping)

    def _is_sure(self, command: str, sure: bool, warning: str) -> bool:
        """Return `sure`. If it is false, warn, and wait for the command to be typed again."""
        if not sure:
            self._warned = command
            self._say(warning)
        return sure

    def _pause(self) -> None:
        scene = self._playing()
        if not scene.has_paused and (objection := against_pausing(scene)):
            raise Problem(f"{objection[:-1]}: type away.")
        self._session.call_pause(not scene.has_paused)

    async def _hint(self) -> None:
        scene = self._seated()
        if not (isinstance(scene, TableScene) and scene.solo):
            raise Problem("Hints are for games against bots.")
        if not (hint := await self._session.hint()):
            raise Problem("Ask for a hint when you have a choice to make.")
        self._say(f"Hint: {hint[1]}")

    def _count(self) -> None:
        if not isinstance(scene := self._seated(), TableScene):
            raise Problem("There is nothing to count until a game begins.")
        self._say(*game_prompts(scene).count(scene.view, scene.view.voice(scene.names)))

    def _keep_waiting(self) -> None:
        self._playing()
        self._session.keep_waiting()
        players = self._seated().players
        away = [player.name for player in players if player.presence is Presence.AWAY]
        self._say(f"You keep waiting for {', '.join(away)}." if away else "You keep waiting.")

    def _log(self) -> str:
        if not (log := self._ending().log):
            raise Problem("The log could not be written, so there is nothing to look back on.")
        return log

    def _seated(self) -> RoomScene | TableScene:
        scene = self._session.scene
        if not isinstance(scene, RoomScene | TableScene):
            raise Problem("You are not at a table yet; try again in a moment.")
        return scene

    def _playing(self) -> TableScene:
        scene = self._session.scene
        if not (isinstance(scene, TableScene) and is_playing(scene)):
            raise Problem("Only a player in a game can do that.")
        return scene

    def _ending(self) -> Ending:
        scene = self._session.scene
        if not (isinstance(scene, TableScene) and scene.ending):
            raise Problem("That has to wait until the game is over.")
        return scene.ending


def _can_chat(scene: RoomScene | TableScene) -> bool:
    if isinstance(scene, RoomScene):
        return scene.you is not None
    return scene.view.seat is not None or scene.in_room


def _game_of(scene: RoomScene | TableScene) -> str:
    return scene.rules.key if isinstance(scene, RoomScene) else scene.terms.game
