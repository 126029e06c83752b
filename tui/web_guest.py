"""The program that a web guest's process runs: one member of one room, and nothing else.

Its door writes to its standard input and reads its standard output, a line of JSON at a time.
"""

import asyncio
import json
import sys
import threading
from contextlib import suppress

from netcore.client import flows
from netcore.client.scenes import RoomScene
from netcore.errors import Problem
from netcore.link.invite import read_invite
from netcore.platform.home import Home
from tui import locales
from tui.cli.wiring import new_session
from tui.language import _, say
from tui.lifecycle import Lifecycle, without_home
from tui.present.welcome import Newcomer, WelcomePresenter
from tui.web.frames import ScreenKind, Tap
from tui.web.front_end import WebFrontEnd, web_front_end


async def run() -> None:
    config, home = json.loads(sys.stdin.buffer.readline()), Home.default()
    locales.choose(config["language"])
    async with web_front_end(home, _send) as front_end:
        loop, playing = asyncio.get_running_loop(), asyncio.current_task()
        assert playing

        def listen() -> None:
            for line in sys.stdin.buffer:
                loop.call_soon_threadsafe(_obey, front_end, json.loads(line))
            loop.call_soon_threadsafe(playing.cancel)

        threading.Thread(target=listen, daemon=True).start()
        try:
            await _play(front_end, config, home)
            text = _("You have left. Thank you for playing!")
        except Problem as problem:
            text = without_home(say(problem), home)
        _send(json.dumps({"type": "ended", "text": text, "retry": False}))


async def _play(front_end: WebFrontEnd, config: dict[str, str], home: Home) -> None:
    welcome = WelcomePresenter(config["known_as"], config["host"], ())
    newcomer = await front_end.ask(ScreenKind.WELCOME, welcome)
    assert isinstance(newcomer, Newcomer)
    me = flows.Me(newcomer.name, door_pass=config["door_pass"], avatar=newcomer.avatar)
    session = new_session(home, me, flows.join(read_invite(config["invite"])))
    async with Lifecycle(session, home, guest=True) as lifecycle:
        is_new = True
        async for scene in lifecycle.scenes():
            if is_new and isinstance(scene, RoomScene) and scene.starts_when_full:
                is_new = False
                session.room.set_ready(True)
            front_end.show(lifecycle, scene)


def _obey(front_end: WebFrontEnd, message: dict[str, str]) -> None:
    if message.pop("type") == "open":
        locales.choose(message["language"])
        front_end.resend()
    else:
        front_end.tap(Tap(**message))  # type: ignore[arg-type]


def _send(line: str) -> None:
    print(line, flush=True)


if __name__ == "__main__":
    with suppress(asyncio.CancelledError):
        asyncio.run(run())
