"""The words that can be typed at any time, besides the number of a choice."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from netcore.address import Address
from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.record import replay, settings
from netcore.record.settings import MAX_BOO_WINDOW
from netcore.session.scenes import Ending, LobbyScene, Presence, TableScene, is_playing
from tui.lifecycle import Lifecycle
from tui.plain import narrator
from tui.plain.prompts import game_prompts
from tui.words import on_leaving_guests

_ALWAYS = {
    "say": "say WORDS: chat",
    "look": "look: describe the table",
    "who": "who: the players, their keys and the check words",
    "window": "window SECONDS: a longer time to shout Boo, for you alone",
    "rules": "rules: how to play",
    "leave": "leave: give up your seat",
    "help": "help: this list",
}
_HOSTING = {
    "start": "start: begin the game",
    "bot": f"bot [{', '.join(LEVELS)}]: add a bot",
    "remove": "remove NAME or SEAT: send someone away",
    "invite": "invite: how friends can join",
    "online": "online: let friends anywhere join, through relays on the internet",
    "ssh": "ssh [PORT]: let friends join with only ssh",
}
_PLAYING = {
    "hint": "hint: what the hard bot would do, in a game against bots",
    "wait": "wait: give whoever is away more time",
}
_AFTERWARDS = {"rematch": "rematch: play again", "replay": "replay: the game, with the cards open"}
_COMMANDS = _ALWAYS | _HOSTING | _PLAYING | _AFTERWARDS
_WITH_ARGUMENT = ("say", "window", "bot", "remove", "ssh")
_OTHER_NAMES = {
    **dict.fromkeys(("?", "h"), "help"),
    **dict.fromkeys(("q", "quit", "exit"), "leave"),
    **dict.fromkeys(("t", "chat"), "say"),
    **dict.fromkeys(("l", "table", "hand"), "look"),
}


class GetUp(Exception):
    """The player has asked to leave."""


def command_in(text: str) -> str | None:
    """The command that a line begins with. People who chat may put a slash before it."""
    word, *more = text.casefold().removeprefix("/").split() or [""]
    command = word if word in _COMMANDS else _OTHER_NAMES.get(word)
    # "start already!" is chat that lacks its `say`.
    return command if not more or command in _WITH_ARGUMENT else None


class Commands:
    def __init__(self, say: Callable[..., None], lifecycle: Lifecycle) -> None:
        self._say, self._lifecycle, self._session = say, lifecycle, lifecycle.session
        self._told_of_door = False
        self._warned = False  # that leaving is for good

    def never_mind(self) -> None:
        self._warned = False

    async def obey(self, text: str, *, sure: bool) -> None:
        """Raises Problem if it cannot be done just now."""
        session, argument = self._session, " ".join(text.split()[1:])
        sure, self._warned = sure or self._warned, False
        match command_in(text):
            case "help":
                self._help()
            case "say":
                self._chat(argument)
            case "look":
                self._say(*narrator.overview(session.scene))
            case "who":
                self._say(*narrator.roll_call(self._seated()))
            case "rules":
                self._say(*narrator.rules(self._seated().terms.game))
            case "window":
                self._ask_for_window(argument)
            case "leave":
                self._leave(sure)
            case "start":
                self._start()
            case "bot":
                self._add_bot(argument.casefold())
            case "remove":
                self._remove(argument.casefold())
            case "invite":
                self._say(*narrator.invitations(self._own_lobby()))
                self._tell_of_door()
            case "online":
                self._go_online()
            case "ssh":
                self._own_lobby()
                await self._lifecycle.open_door(_port(argument))
                self._tell_of_door()
            case "hint":
                await self._hint()
            case "wait":
                self._keep_waiting()
            case "rematch":
                if not self._ending().rematch:
                    raise Problem("This table cannot have a rematch; leave, and join or host anew.")
                session.rematch()
            case "replay":
                await self._replay()

    def announce_door(self) -> None:
        """Once, if it has been opened for us."""
        if not self._told_of_door:
            self._tell_of_door()

    def _tell_of_door(self) -> None:
        if door := self._lifecycle.door:
            self._told_of_door = True
            self._say(
                f"Friends with only ssh run this, and give the password {door.password}:",
                door.command,
                f"The host key is {door.fingerprint}",
            )

    def _go_online(self) -> None:
        lobby = self._own_lobby()
        if lobby.online:
            raise Problem(f"You are {lobby.online.reach}; type invite for the seven words.")
        self._session.go_online()

    def _help(self) -> None:
        scene = self._session.scene
        useful = dict(_ALWAYS)
        if isinstance(scene, LobbyScene) and scene.hosting:
            useful |= _HOSTING
        elif isinstance(scene, TableScene):
            useful |= _AFTERWARDS if scene.ending else _PLAYING
        self._say(
            f"Type a choice's number, then Enter. {game_prompts(scene).tip}".strip(),
            *useful.values(),
            *filter(None, [self._lifecycle.banner]),
        )

    def _chat(self, text: str) -> None:
        scene = self._seated()
        if (scene.you if isinstance(scene, LobbyScene) else scene.view.seat) is None:
            raise Problem("Spectators cannot chat.")
        if not text:
            raise Problem("Put your words on the same line, as in: say good luck")
        self._session.chat(text)

    def _ask_for_window(self, argument: str) -> None:
        with suppress(ValueError):
            if 0 < (seconds := float(argument.removesuffix("s"))) <= MAX_BOO_WINDOW:
                self._session.ask_for_window(seconds)
                self._say(f"You have {seconds:g} seconds to shout, or the table's time if longer.")
                return
        raise Problem(f"Give a number of seconds up to {MAX_BOO_WINDOW}, as in: window 10")

    def _leave(self, sure: bool) -> None:
        scene = self._session.scene
        company = isinstance(scene, LobbyScene) and scene.hosting and len(scene.players) > 1
        if sure or not (is_playing(scene) or company):
            raise GetUp
        self._warned = True
        if company:
            self._say("This closes the table for everyone. Type leave again if you are sure.")
            return
        guests = on_leaving_guests(scene) if self._lifecycle.door else ""
        self._say(f"Type leave again to give up your seat, or press Ctrl+C to keep it.{guests}")

    def _start(self) -> None:
        lobby = self._own_lobby()
        if not lobby.can_start:
            raise Problem(f"{lobby.rules.refuses(len(lobby.players))}; wait, or add a bot.")
        self._session.start()

    def _add_bot(self, level: str) -> None:
        lobby = self._own_lobby()
        if level and level not in LEVELS:
            raise Problem(f"A bot is {' or '.join(LEVELS)}, as in: bot easy")
        if len(lobby.players) >= lobby.capacity:
            raise Problem("The table is full; remove someone first.")
        self._session.add_bot(level or settings.load(self._lifecycle.home)[0].level)

    def _remove(self, whom: str) -> None:
        for seat, player in enumerate(self._own_lobby().players):
            if seat and whom in (str(seat + 1), player.name.casefold()):
                return self._session.remove(seat)
        raise Problem("Give the name or the seat of someone else; type who to hear them.")

    async def _hint(self) -> None:
        scene = self._seated()
        if not (isinstance(scene, TableScene) and scene.solo):
            raise Problem("Hints are for games against bots.")
        if not (hint := await self._session.hint()):
            raise Problem("Ask for a hint when you have a choice to make.")
        view = scene.view
        self._say(f"Hint: {view.game.label(hint[1], view.voice(scene.names))}")

    def _keep_waiting(self) -> None:
        if not is_playing(self._session.scene):
            raise Problem("Only a player in a game can ask the table to wait.")
        self._session.keep_waiting()
        away = [
            player.name for player in self._seated().players if player.presence is Presence.AWAY
        ]
        self._say(f"You keep waiting for {', '.join(away)}." if away else "You keep waiting.")

    async def _replay(self) -> None:
        if not (log := self._ending().log):
            raise Problem("The log could not be written, so there is no replay.")
        self._say(*(await asyncio.to_thread(replay.load, log)).transcript())

    def _seated(self) -> LobbyScene | TableScene:
        scene = self._session.scene
        if not isinstance(scene, LobbyScene | TableScene):
            raise Problem("You are not at a table yet; try again in a moment.")
        return scene

    def _own_lobby(self) -> LobbyScene:
        scene = self._session.scene
        if not (isinstance(scene, LobbyScene) and scene.hosting):
            raise Problem("Only the host can do that, and only in the lobby.")
        return scene

    def _ending(self) -> Ending:
        scene = self._session.scene
        if not (isinstance(scene, TableScene) and scene.ending):
            raise Problem("That has to wait until the game is over.")
        return scene.ending


def _port(text: str) -> int | None:
    return Address.parse(f"localhost:{text}").port if text else None
