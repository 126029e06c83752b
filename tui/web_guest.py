"""The program that a web guest's process runs: one member of one room, and nothing else.

Its door writes to its standard input and reads its standard output, a line of JSON at a time.
"""

import asyncio
import json
import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO

from netcore.avatars import Avatar
from netcore.client import flows
from netcore.client.scenes import RoomScene
from netcore.errors import Problem
from netcore.platform.disk import forbid_core_files
from netcore.platform.home import Home
from tui import locales
from tui.crashes import bug_handler, crash_note
from tui.guests.config import Purpose, WebGuestConfig
from tui.guests.joining import flow_for
from tui.guests.process import STOPPING_TIME
from tui.language import _, say
from tui.lifecycle import Lifecycle
from tui.present.table.farewell import on_the_outcome
from tui.present.welcome import Newcomer, WelcomePresenter, on_a_taken_monster
from tui.session_keeper import without_home
from tui.web.frames import ScreenKind, Tap
from tui.web.front_end import WebFrontEnd
from tui.web.screens import WebScreen
from tui.wiring import new_session, new_workers


class _Pipes:
    """The pipes from and to the door, moved off the standard descriptors.

    So nothing stray is printed into them, and on Windows a library that looks at the standard
    input as it loads does not wait behind our reading of it.
    """

    def __init__(self) -> None:
        self.from_door: BinaryIO = os.fdopen(os.dup(0), "rb")
        self._to_door = os.fdopen(os.dup(1), "wb")
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)

    def send(self, line: str) -> None:
        with suppress(OSError):  # the door has gone, as the reader will find
            self._to_door.write(line.encode() + b"\n")
            self._to_door.flush()


def main() -> None:
    forbid_core_files()
    pipes = _Pipes()
    if not (line := pipes.from_door.readline()):
        return  # it was a spare, and is not needed
    config = WebGuestConfig.read(line)
    home = Home(Path(config.home))
    locales.choose(config.language)
    try:
        text = asyncio.run(_run(config, home, pipes))
    except Exception as error:  # a traceback would show the host's paths
        text = crash_note(error, home, for_guest=True)
    pipes.send(json.dumps({"type": "ended", "text": text}))


async def _run(config: WebGuestConfig, home: Home, pipes: _Pipes) -> str:
    """Return the last words. If the door has stopped the process, it adds why."""
    loop, running = asyncio.get_running_loop(), asyncio.current_task()
    assert running

    def listen() -> None:
        with suppress(OSError, RuntimeError):  # the latter once the loop has closed
            for line in pipes.from_door:
                loop.call_soon_threadsafe(_obey, front_end, json.loads(line))
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(running.cancel)
        time.sleep(STOPPING_TIME)
        os._exit(1)  # the host may be dead, and then nobody else will see to it

    async with WebFrontEnd(home, new_workers(), pipes.send).running() as front_end:
        loop.set_exception_handler(bug_handler(front_end.note, home, for_guest=True))
        threading.Thread(target=listen, daemon=True).start()
        try:
            await _play(front_end, config, home)
        except asyncio.CancelledError:
            return on_the_outcome(front_end.scene)  # which the page may not have shown yet
        except Problem as problem:
            return _for_a_guest(say(problem), config, home)
    return _("You have left. Thank you for playing!")


def _for_a_guest(text: str, config: WebGuestConfig, home: Home) -> str:
    """Keep the host's folders and its room's inner address out of a Problem's text."""
    if (address := config.invite.partition("@")[2]) and address in text:
        return _("The room does not answer. Ask the host, and then connect again.")
    return without_home(text, home)


async def _play(front_end: WebFrontEnd, config: WebGuestConfig, home: Home) -> None:
    name, avatar = config.known_as, None  # those who come back have theirs in their saved room
    if config.purpose is Purpose.JOIN:
        taken = [Avatar(*each) for each in config.taken]
        welcome = WelcomePresenter(config.known_as, config.host_name, taken)
        newcomer = await front_end.ask(WebScreen(ScreenKind.WELCOME, welcome))
        assert isinstance(newcomer, Newcomer)
        name, avatar = newcomer
    me = flows.Me(name or flows.DEFAULT_NAME, door_pass=config.door_pass, avatar=avatar)
    session = new_session(home, me, flow_for(config))
    async with Lifecycle(session, home, guest=True) as lifecycle:
        is_new = config.purpose is not Purpose.RESUME
        async for scene in lifecycle.scenes():
            if is_new and isinstance(scene, RoomScene) and scene.starts_when_full:
                is_new = False
                session.room.set_ready(True)
            if avatar and (news := on_a_taken_monster(avatar, scene)):
                avatar = None
                front_end.note(news)
            front_end.show(lifecycle, scene)


def _obey(front_end: WebFrontEnd, message: dict[str, Any]) -> None:
    if message.pop("type") == "open":
        locales.choose(message["language"])
        front_end.resend()
    else:
        front_end.tap(Tap(**message))


if __name__ == "__main__":
    main()
    os._exit(0)  # without waiting for the thread that reads from the door
