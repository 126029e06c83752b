"""`--auto`: a bot plays one game, and a program reads about it as JSON lines."""

import asyncio
import json
from collections.abc import Callable

import click

from netcore.session.scenes import Ending, LobbyScene, TableScene
from tui.cli.terminal import say
from tui.lifecycle import Lifecycle


def run_auto(start: Callable[[], Lifecycle]) -> int:
    async def run() -> int:
        async with start() as lifecycle:
            ending = await _follow(lifecycle)
            await lifecycle.see_out(linger=True)
            return ending.report.status.exit_code

    return asyncio.run(run())


async def _follow(lifecycle: Lifecycle) -> Ending:
    invited = False
    table: TableScene | None = None
    notice = None
    async for scene in lifecycle.scenes():
        if not invited and (invites := list(lifecycle.session.invites)):
            invited, door = True, lifecycle.door
            ssh = {"ssh": door.command, "ssh_fingerprint": door.fingerprint} if door else {}
            _emit("invite", invite=invites[0], invites=invites, **ssh)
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
