"""`--auto`: a bot plays one game, and a program reads about it as JSON lines."""

import asyncio
import json
from collections.abc import Callable

import click

from netcore.session.scenes import (
    Ending,
    Failed,
    LobbyScene,
    OnlineStatus,
    Quality,
    Scene,
    TableScene,
)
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
    online = _OnlineNews()
    async for scene in lifecycle.scenes():
        if not invited and (invites := list(lifecycle.session.invites)):
            invited, door = True, lifecycle.door
            ssh = {"ssh": door.command, "ssh_fingerprint": door.fingerprint} if door else {}
            words = lifecycle.session.online_invite
            anywhere = {"online_invite": words} if words else {}
            _emit("invite", invite=invites[0], invites=invites, **anywhere, **ssh)
        online.tell_status(scene)
        if isinstance(scene, LobbyScene | TableScene) and scene.notice != notice:
            notice = scene.notice
            click.echo(notice or "Carrying on.", err=True)
        if not isinstance(scene, TableScene):
            continue
        if table is None:
            _emit("started", game_id=scene.game_id, seat=scene.view.seat, protocol=scene.protocol)
        table = scene
        online.tell_links(scene)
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


class _OnlineNews:
    """Nothing, unless the player has gone online."""

    def __init__(self) -> None:
        self._status: OnlineStatus | None = None
        self._links: dict[int, Quality] = {}

    def tell_status(self, scene: Scene) -> None:
        if isinstance(scene, Failed) or not scene.online or scene.online == self._status:
            return
        if not self._status:
            click.echo(scene.online.notice, err=True)
        self._status = status = scene.online
        _emit("online", status=status.reach, problem=status.trouble)
        if status.trouble:
            click.echo(status.trouble, err=True)

    def tell_links(self, scene: TableScene) -> None:
        for seat, player in enumerate(scene.players if scene.online else ()):
            if (link := player.link) and link.delay and link != self._links.get(seat):
                self._links[seat] = link
                _emit("link", seat=seat, direct=link.direct, delay_ms=link.delay)


def _emit(event: str, **facts: object) -> None:
    say(json.dumps({"event": event, **facts}))
