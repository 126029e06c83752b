"""Carrying out the commands that are typed during a session."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from netcore.client.scenes import Decision, Presence, RoomScene, TableScene, is_playing
from netcore.errors import Problem
from netcore.platform.log_files import load_replay
from netcore.storage import settings
from netcore.storage.settings import MAX_BOO_WINDOW
from netcore.text import CHAT
from tui.lifecycle import Lifecycle
from tui.plain import scene_news, vocabulary
from tui.plain.console import Console
from tui.plain.prompts import game_prompts
from tui.plain.room_commands import Confirm, RoomCommands
from tui.plain.study import LogActions
from tui.present.words import against_pausing, on_keeping_the_seat, on_leaving, on_resigning


class LeaveRequest(Exception):
    """Raised by a command to end the conversation, because the player has asked to leave."""

    def __init__(self, *, for_good: bool = False, keep_seat: bool = False) -> None:
        self.for_good, self.keep_seat = for_good, keep_seat


class Commands:
    """Carries out typed commands, and passes those about the room on to `RoomCommands`."""

    def __init__(self, console: Console, say: Callable[..., None], lifecycle: Lifecycle) -> None:
        self._console = console
        self._say, self._lifecycle, self._session = say, lifecycle, lifecycle.session
        self.room = RoomCommands(say, lifecycle)
        self.table_talk = settings.load(lifecycle.home)[0].table_talk
        self._told_seat_is_kept = False  # when leaving was last asked about
        self._warned: str | None = None  # the command that has just been asked about

    def cancel_confirmation(self) -> None:
        """Forget the command that was waiting to be typed a second time."""
        self._warned = None

    async def execute(self, text: str) -> None:
        """Carry out a command. Raises Problem if it cannot be done just now.

        One that cannot be undone has to be typed twice, except by a script.
        """
        command, argument = vocabulary.command_in(text), " ".join(text.split()[1:])
        line = f"{command} {argument}".strip()
        is_sure = partial(self._is_sure, line, self._console.scripted or self._warned == line)
        self._warned = None
        match command:
            case "help":
                self._help()
            case "say":
                self._chat(argument)
            case "look":
                self._say(*scene_news.overview(self._session.scene))
            case "who":
                self._say(*scene_news.player_list(self._seated()))
            case "rules":
                self._say(*scene_news.rules(_game_of(self._seated())))
            case "window":
                self._ask_for_window(argument)
            case "mute":
                self.table_talk = not self.table_talk
                self._say("Table talk is on." if self.table_talk else "Table talk is muted.")
                settings.change(self._lifecycle.home, table_talk=self.table_talk)
            case "leave":
                self._leave(is_sure)
            case "hint":
                await self._hint()
            case "count":
                if not isinstance(scene := self._seated(), TableScene):
                    raise Problem("There is nothing to count until a game begins.")
                self._say(*game_prompts(scene).count(scene.view, scene.view.voice(scene.names)))
            case "wait" | "pause" | "away" | "resign":
                await self._as_a_player(command, is_sure)
            case "rematch" | "replay" | "review" | "page" | "share":
                await self._after_the_game(command)
            case "room":
                scene = self._seated()
                if not (isinstance(scene, TableScene) and scene.in_room) or is_playing(scene):
                    raise Problem("That takes you back to a room, after a game or from watching.")
                self._session.go_back()
            case "forget":
                warning = "You would stop being a member. Type forget again if you are sure."
                if self._session.room and is_sure(warning):
                    raise LeaveRequest(for_good=True)
            case str():
                await self.room.execute(command, argument, is_sure)

    async def _as_a_player(self, command: str, is_sure: Confirm) -> None:
        session, scene = self._session, self._session.scene
        if not (isinstance(scene, TableScene) and is_playing(scene)):
            raise Problem("Only a player in a game can do that.")
        if command == "wait":
            session.decide(Decision.WAIT)
            away = [player.name for player in scene.players if player.presence is Presence.AWAY]
            self._say(f"You keep waiting for {', '.join(away)}." if away else "You keep waiting.")
        elif command == "pause":
            if not scene.has_paused and (objection := against_pausing(scene)):
                raise Problem(f"{objection[:-1]}: type away.")
            session.call_pause(not scene.has_paused)
        elif command == "away":
            session.stand_in(True)
        elif is_sure(f"{on_resigning(scene)} Type resign again if you are sure."):
            await session.resign()

    async def _after_the_game(self, command: str) -> None:
        lifecycle, scene = self._lifecycle, self._session.scene
        if not (isinstance(scene, TableScene) and scene.ending):
            raise Problem("That has to wait until the game is over.")
        if command == "rematch":
            if not scene.ending.rematch:
                raise Problem("There can be no rematch from here; type room, or leave.")
            self._session.rematch()
            return
        if not (log := scene.ending.log):
            raise Problem("The log could not be written, so there is nothing to look back on.")
        study = LogActions(self._console, lifecycle.home, Path(log), guest=lifecycle.guest)
        if command == "replay":
            self._say(*(await asyncio.to_thread(load_replay, log)).transcript())
        elif command == "review":
            await study.review(interactive=scene.solo)
        else:
            await (study.save_page() if command == "page" else study.say_result())

    def _help(self) -> None:
        scene = self._session.scene
        useful = dict(vocabulary.FOR_ALL)
        if isinstance(scene, RoomScene) and scene.is_member:
            useful |= vocabulary.FOR_MEMBERS | (vocabulary.FOR_HOSTS if scene.hosting else {})
        elif isinstance(scene, TableScene):
            useful |= vocabulary.IN_A_GAME if is_playing(scene) else vocabulary.AFTER_A_GAME
        self._say(
            f"Type a choice's number, then Enter. {game_prompts(scene).tip}".strip(),
            *useful.values(),
            *filter(None, [self._lifecycle.banner]),
        )

    def _chat(self, text: str) -> None:
        scene = self._seated()
        seat = scene.you if isinstance(scene, RoomScene) else scene.view.seat
        if seat is None and not (isinstance(scene, TableScene) and scene.in_room):
            raise Problem("Spectators cannot chat.")
        if not text:
            raise Problem("Put your words on the same line, as in: say good luck")
        self._session.chat(CHAT.whole(text))

    def _ask_for_window(self, argument: str) -> None:
        with suppress(ValueError):
            if 0 < (seconds := float(argument.removesuffix("s"))) <= MAX_BOO_WINDOW:
                self._session.ask_for_window(seconds)
                self._say(f"You have {seconds:g} seconds to shout, or the table's time if longer.")
                return
        raise Problem(f"Give a number of seconds up to {MAX_BOO_WINDOW}, as in: window 10")

    def _leave(self, is_sure: Confirm) -> None:
        scene, has_door = self._session.scene, self._lifecycle.door is not None
        cost = on_leaving(scene, has_door) if isinstance(scene, RoomScene | TableScene) else ""
        keeping = on_keeping_the_seat(scene) if isinstance(scene, TableScene) else ""
        if keeping:
            cost += f" {keeping} Type leave again if you are sure."
        elif is_playing(scene):
            cost += " Type leave again to give up your seat, or press Ctrl+C to keep it."
        elif cost:
            cost += " Type leave again if you are sure."
        if not cost or is_sure(cost.strip()):
            raise LeaveRequest(keep_seat=self._told_seat_is_kept and is_playing(scene))
        self._told_seat_is_kept = bool(keeping)

    def _is_sure(self, command: str, sure: bool, warning: str) -> bool:
        """Return `sure`. If it is false, warn, and wait for the command to be typed again."""
        if not sure:
            self._warned = command
            self._say(warning)
        return sure

    async def _hint(self) -> None:
        scene = self._seated()
        if not (isinstance(scene, TableScene) and scene.solo):
            raise Problem("Hints are for games against bots.")
        if not (hint := await self._session.hint()):
            raise Problem("Ask for a hint when you have a choice to make.")
        self._say(f"Hint: {hint[1]}")

    def _seated(self) -> RoomScene | TableScene:
        scene = self._session.scene
        if not isinstance(scene, RoomScene | TableScene):
            raise Problem("You are not at a table yet; try again in a moment.")
        return scene


def _game_of(scene: RoomScene | TableScene) -> str:
    return scene.rules.key if isinstance(scene, RoomScene) else scene.terms.game
