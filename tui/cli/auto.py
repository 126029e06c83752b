"""`--auto`: a bot plays one game or one series, and a program reads about it as JSON lines."""

import asyncio
import json
from collections.abc import Callable, Hashable

import click

from netcore.client.scenes import (
    Awaited,
    Ending,
    Failed,
    OnlineStatus,
    RoomScene,
    TableScene,
    ends_a_series,
)
from netcore.formats.report import Status
from netcore.link.invite import SiteLink
from netcore.storage import settings
from tui.cli.terminal import write
from tui.cli.tools import debt_facts
from tui.crashes import bug_handler
from tui.language import _, say, speaking
from tui.lifecycle import Lifecycle
from tui.present.ending import ending_words
from tui.present.room.site_link import link_warnings
from tui.present.waiting import online_notice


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


class _Told:
    """What was last printed on each topic, so that only changes are printed."""

    def __init__(self) -> None:
        self._last: dict[Hashable, object] = {}

    def is_news(self, topic: Hashable, value: object) -> bool:
        """Remember the value, and return whether it has changed. A topic starts as None."""
        last, self._last[topic] = self._last.get(topic), value
        return value != last


async def _follow(lifecycle: Lifecycle) -> int:
    """Print each scene's events until the game or the series ends, and return the exit code."""
    started = ended = None
    told = _Told()
    async for scene in lifecycle.scenes():
        invites = list(map(str, lifecycle.session.invitation.invites))
        if told.is_news("invites", invites) and invites:
            _tell_invites(lifecycle, invites, None if isinstance(scene, Failed) else scene.online)
        if not isinstance(scene, Failed) and (online := scene.online):
            if told.is_news("relays", True):
                click.echo(online_notice(online.relays), err=True)
            if told.is_news("online", online):
                _emit("online", status=online.reach, problem=online.trouble and str(online.trouble))
                if online.trouble:
                    click.echo(say(online.trouble), err=True)
        if isinstance(scene, RoomScene | TableScene) and told.is_news("notice", scene.notice):
            click.echo(say(scene.notice) if scene.notice else _("Carrying on."), err=True)
        if isinstance(scene, RoomScene):
            started = ended = None  # a series can bring it back to a game that had stopped
            _tell_of_room(scene, told)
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
        for seat, player in enumerate(scene.players if scene.online else ()):
            if (link := player.link) and link.delay and told.is_news(("link", seat), link):
                _emit("link", seat=seat, direct=link.direct, delay_ms=link.delay)
        if scene.ending:
            ended = scene.game_id
            _tell_result(scene, scene.ending)
            if not scene.series:
                return scene.ending.report.status.exit_code
            lifecycle.session.go_back()
    raise AssertionError("nobody else closes this session")


def _tell_of_room(scene: RoomScene, told: _Told) -> None:
    """Print each new or changed debt, and who has dropped out of a series that needs them."""
    for debt in (debt_facts(duel) for duel in scene.unfinished if duel.debtor is not None):
        if told.is_news(("debt", debt["game_id"], debt["message"]), True):
            _emit("debt", **debt)
    waits = scene.series.waits if scene.series and scene.in_series else ()
    gone = [name for wait in waits if wait.awaited is Awaited.TO_COME_BACK for name in wait.names]
    if told.is_news("waiting", gone) and gone:
        _emit("waiting", players=gone)


def _tell_invites(lifecycle: Lifecycle, invites: list[str], online: OnlineStatus | None) -> None:
    door, words = lifecycle.ssh.door, lifecycle.session.invitation.online
    links = list(lifecycle.web.door.links) if lifecycle.web.door else []
    web = {"web": links[0], "web_links": links} if links else {}
    ssh = {"ssh": door.command, "ssh_fingerprint": door.fingerprint} if door else {}
    anywhere = {"online_invite": str(words)} if words else {}
    if words and online and (site := settings.load(lifecycle.home)[0].site):
        anywhere["site"] = str(link := SiteLink.of(site, words, online.relays))
        for warning in link_warnings(link):
            click.echo(warning.text, err=True)
    _emit("invite", invite=invites[0], invites=invites, **anywhere, **ssh, **web)


def _tell_result(scene: TableScene, ending: Ending) -> None:
    report = ending.report
    with speaking(None):
        message = " ".join(ending_words(scene, exact=True))
    _emit(
        "result",
        game_id=scene.game_id,
        status=report.status,
        winner=report.winner,
        winner_seat=report.winner_seat,
        owed_by_seat=report.owed_by_seat,
        log=ending.log,
        final_hash=report.final_hash,
        message=message,
    )


def _emit(event: str, **facts: object) -> None:
    write(json.dumps({"event": event, **facts}))
