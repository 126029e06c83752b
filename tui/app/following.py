"""Follows a session, with a screen for each kind of scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from netcore.client import session
from netcore.client.scenes import RoomOffered, RoomScene, Scene, TableScene, Waiting
from netcore.errors import Problem
from tui import whereabouts
from tui.app.screens.dialogs import SURPRISE, NameForm, Question
from tui.app.screens.seated import SeatedPage, WaitingScreen
from tui.app.shell import Shell
from tui.lifecycle import Lifecycle
from tui.ssh.claim import Claim


async def sit_down(
    app: Shell, start: Callable[[str], Lifecycle], *, name: str | None = None
) -> None:
    """Show a session to its end. Raises Problem if it fails before there is anything to show."""
    name = name or app.settings.name
    if not name:
        if not (name := await app.push_screen_wait(NameForm(app.guest))):
            return
        app.change_settings(name=name)
    depth = len(app.screen_stack)  # the screens below ours
    # If this is cancelled the app is going down, and it closes the lifecycle as its last act.
    lifecycle = app.lifecycle = start(name)
    lifecycle.on_claim = partial(_ask_about, app)
    failure = None
    try:
        await _follow(app, lifecycle, depth)
    except Problem as problem:
        failure = problem
    if failure and lifecycle.seated:
        await app.push_screen_wait(Question("That is all", str(failure), {"OK": True}))
    await lifecycle.close()
    await _clear(app, depth)
    app.lifecycle = app.draft = None
    if isinstance(failure, RoomOffered) and await _takes_up(app, failure):
        await open_room(app, failure.offer.id)
    elif failure and not lifecycle.seated:
        raise failure


async def take_part(
    app: Shell, begin: Callable[[session.Me], session.Session], *, name: str | None = None
) -> None:
    """Sit down with the player's own settings."""

    def start(name: str) -> Lifecycle:
        me = session.Me(app.home, name, window=app.settings.boo_window, pace=app.settings.pace)
        return Lifecycle(begin(me), app.home, listen=app.settings.listen)

    await sit_down(app, start, name=name)


async def open_room(app: Shell, room: str) -> None:
    """A saved one, by its id. It has a name for the player, so nobody need be asked for one."""

    def begin(me: session.Me) -> session.Session:
        return session.reopen(replace(me, name=""), room, whereabouts.reopening(app.settings))

    await take_part(app, begin, name=session.DEFAULT_NAME)


async def _takes_up(app: Shell, offered: RoomOffered) -> bool:
    answers = {f"Open {offered.offer.name}": True, "No": False}
    return bool(await app.push_screen_wait(Question("Your saved room", str(offered), answers)))


def _ask_about(app: Shell, claim: Claim) -> None:
    answers = {"No": False, "Yes, let them back in": True}
    app.push_screen(Question("At the SSH door", claim.question, answers, SURPRISE), claim.answer)
    app.ring()


async def _follow(app: Shell, lifecycle: Lifecycle, depth: int) -> None:
    page: SeatedPage[Any] | None = None
    async for scene in lifecycle.scenes():
        if page and page.suits(scene):
            page.show(scene)
            continue
        page = _page_for(scene, lifecycle)
        with app.batch_update():
            await _clear(app, depth)
            await app.push_screen(page)


def _page_for(scene: Scene, lifecycle: Lifecycle) -> SeatedPage[Any]:
    """Each is imported late, since the program's memory peaks before it, in an invite's hash."""
    match scene:
        case RoomScene():
            from tui.app.screens.room import RoomScreen

            return RoomScreen(lifecycle, scene)
        case TableScene():
            from tui.app.screens.table import TableScreen

            return TableScreen(lifecycle, scene)
    assert isinstance(scene, Waiting)
    return WaitingScreen(lifecycle, scene)


async def _clear(app: Shell, depth: int) -> None:
    while len(app.screen_stack) > depth:
        await app.pop_screen()
