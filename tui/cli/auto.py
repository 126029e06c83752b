"""`--auto`: a bot plays one game, and a program reads about it as JSON lines."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

import click

from netcore.address import Address
from netcore.errors import Problem
from netcore.record.home import Home
from netcore.session.scenes import Ending, Failed, LobbyScene, TableScene
from netcore.session.session import Session
from tui.cli.terminal import say
from tui.ssh.door import Door


def run_auto(
    home: Home, start: Callable[[], Session], listen: Address | None, ssh_port: int | None
) -> int:
    async def run() -> int:
        async with AsyncExitStack() as stack:
            session = start()
            stack.push_async_callback(session.close)
            door: Door | None = None

            async def open_door() -> dict[str, str]:
                nonlocal door
                if ssh_port is None:
                    return {}
                door = await Door.open(session, home, listen, ssh_port)
                stack.push_async_callback(door.close)
                return {"ssh": door.command, "ssh_fingerprint": door.fingerprint}

            ending = await _follow(session, open_door)
            await session.settled()
            if door:
                await door.linger()
            return ending.report.status.exit_code

    return asyncio.run(run())


async def _follow(session: Session, open_door: Callable[[], Awaitable[dict[str, str]]]) -> Ending:
    invited = False
    table: TableScene | None = None
    notice = None
    async for scene in session.scenes():
        if isinstance(scene, Failed):
            raise Problem(scene.text)
        if not invited and (invites := list(session.invites)):
            invited = True
            _emit("invite", invite=invites[0], invites=invites, **await open_door())
        if isinstance(scene, LobbyScene | TableScene) and scene.notice != notice:
            notice = scene.notice
            click.echo(notice or "Carrying on.", err=True)
        if not isinstance(scene, TableScene):
            continue
        if table is None:
            _emit("started", game_id=scene.game_id, seat=scene.view.seat, protocol=scene.protocol)
        table = scene
        if ending := scene.ending:
            report = ending.report
            _emit(
                "result",
                game_id=scene.game_id,
                status=report.status,
                winner=report.winner,
                winner_seat=report.winner_seat,
                log=ending.log,
                final_hash=report.final_hash,
                message=f"{ending.headline} {ending.detail}",
            )
            return ending
    raise AssertionError("nobody else closes this session")


def _emit(event: str, **facts: object) -> None:
    say(json.dumps({"event": event, **facts}))
