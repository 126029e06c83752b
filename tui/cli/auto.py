"""`--auto`: a bot plays one game or one series, and a program reads about it as JSON lines."""

import asyncio
import json
from collections.abc import Callable

import click

from netcore.client.scenes import (
    Awaited,
    Ending,
    Failed,
    OnlineStatus,
    Quality,
    RoomScene,
    Scene,
    TableScene,
    ends_a_series,
)
from netcore.formats.report import Status
from tui.cli.rooms import debt_facts
from tui.cli.terminal import say
from tui.crashes import bug_handler
from tui.lifecycle import Lifecycle


def run_auto(start: Callable[[], Lifecycle]) -> int:
    async def run() -> int:
        async with start() as lifecycle:
            lifecycle.on_news = lambda text: click.echo(text, err=True)
            handler = bug_handler(lifecycle.on_news, lifecycle.home)
            asyncio.get_running_loop().set_exception_handler(handler)
            code = await _follow(lifecycle)
            await lifecycle.wait_for_others(linger=True)
            return code

    return asyncio.run(run())


async def _follow(lifecycle: Lifecycle) -> int:
    """Print each scene's events until the game or the series ends, and return the exit code."""
    invites: list[str] = []
    started = ended = notice = None
    online, waiting = _OnlineNews(), list[str]()
    debts: set[tuple[str, str]] = set()  # told so far
    async for scene in lifecycle.scenes():
        if invites != (invites := list(map(str, lifecycle.session.invitation.invites))) and invites:
            _tell_invites(lifecycle, invites)
        online.tell_status(scene)
        if isinstance(scene, RoomScene | TableScene) and scene.notice != notice:
            notice = scene.notice
            click.echo(notice or "Carrying on.", err=True)
        _tell_debts(scene, debts)
        if isinstance(scene, RoomScene):
            started = ended = None  # a series can bring it back to a game that had stopped
            if waiting != (waiting := _awaited(scene)) and waiting:
                _emit("waiting", players=waiting)
        if series := ends_a_series(scene):
            rows = [
                {"name": r.name, "played": r.played, "won": r.won, "rank": r.rank}
                for r in series.rows
            ]
            _emit("standings", complete=series.complete, rows=rows)
            return (Status.FINISHED if series.complete else Status.UNFINISHED).exit_code
        if not isinstance(scene, TableScene) or scene.game_id == ended:
            continue
        if scene.game_id != started:
            started = scene.game_id
            _emit("started", game_id=scene.game_id, seat=scene.view.seat, protocol=scene.protocol)
        online.tell_links(scene)
        if scene.ending:
            ended = scene.game_id
            _tell_result(scene, scene.ending)
            if not scene.series:
                return scene.ending.report.status.exit_code
            lifecycle.session.go_back()
    raise AssertionError("nobody else closes this session")


def _awaited(scene: RoomScene) -> list[str]:
    """Name those who have dropped out of a series that cannot go on without them."""
    waits = scene.series.waits if scene.series and scene.in_series else ()
    return [name for wait in waits if wait.awaited is Awaited.TO_COME_BACK for name in wait.names]


def _tell_invites(lifecycle: Lifecycle, invites: list[str]) -> None:
    door, words = lifecycle.door, lifecycle.session.invitation.online
    ssh = {"ssh": door.command, "ssh_fingerprint": door.fingerprint} if door else {}
    anywhere = {"online_invite": str(words)} if words else {}
    _emit("invite", invite=invites[0], invites=invites, **anywhere, **ssh)


def _tell_debts(scene: Scene, told: set[tuple[str, str]]) -> None:
    """Print each debt when it is first seen, and again whenever it changes."""
    owed = scene.unfinished if isinstance(scene, RoomScene) else ()
    for debt in (debt_facts(duel) for duel in owed if duel.debtor is not None):
        if (news := (str(debt["game_id"]), str(debt["message"]))) not in told:
            told.add(news)
            _emit("debt", **debt)


def _tell_result(scene: TableScene, ending: Ending) -> None:
    report = ending.report
    _emit(
        "result",
        game_id=scene.game_id,
        status=report.status,
        winner=report.winner,
        winner_seat=report.winner_seat,
        owed_by_seat=report.owed_by_seat,
        log=ending.log,
        final_hash=report.final_hash,
        message=f"{ending.headline} {ending.detail}",
    )


class _OnlineNews:
    """Prints changes in the online status and in the links, once the player has gone online."""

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
