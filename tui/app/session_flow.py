"""Showing a session from start to end, with a screen for each kind of scene."""

from collections.abc import Callable
from functools import partial
from typing import Any

from netcore.client import flows
from netcore.client.scenes import RoomOffered, RoomScene, Scene, TableScene, Waiting
from netcore.errors import Problem
from tui import hosting_choice
from tui.app.screens.dialogs import NOTICE_TIME, NameForm, Question
from tui.app.screens.session_page import SessionPage, WaitingScreen
from tui.app.shell import Shell
from tui.lifecycle import Lifecycle
from tui.ssh.claim import SeatClaim


async def show_session(
    app: Shell, start: Callable[[str], Lifecycle], *, name: str | None = None
) -> None:
    """Show a session until it ends. Raise Problem if it fails before there is anything to show."""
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
    if isinstance(failure, RoomOffered) and await _accepts_offer(app, failure):
        await open_room(app, failure.offer.id)
    elif failure and not lifecycle.seated:
        raise failure


async def start_session(app: Shell, flow: flows.Flow, *, name: str | None = None) -> None:
    """Start a session with the player's own settings, and show it until it ends."""

    def start(name: str) -> Lifecycle:
        me = flows.Me(name, window=app.settings.boo_window, pace=app.settings.pace)
        assert app.new_session
        return Lifecycle(app.new_session(me, flow), app.home, listen=app.settings.listen)

    await show_session(app, start, name=name)


async def open_room(app: Shell, room: str) -> None:
    """Open the saved room with this id. It has the player's name, so none is asked for."""
    app.check_settings()
    flow = flows.reopen(room, hosting_choice.reopening(app.settings))
    await start_session(app, flow, name=flows.DEFAULT_NAME)


async def _accepts_offer(app: Shell, offered: RoomOffered) -> bool:
    answers = {f"Open {offered.offer.name}": True, "No": False}
    return bool(await app.push_screen_wait(Question("Your saved room", str(offered), answers)))


def _ask_about(app: Shell, claim: SeatClaim) -> None:
    answers = {"No": False, "Yes, let them back in": True}
    app.push_screen(Question("At the SSH door", claim.question, answers, NOTICE_TIME), claim.answer)
    app.ring()


async def _follow(app: Shell, lifecycle: Lifecycle, depth: int) -> None:
    page: SessionPage[Any] | None = None
    async for scene in lifecycle.scenes():
        if page and page.can_show(scene):
            page.show(scene)
            continue
        page = _page_for(scene, lifecycle)
        with app.batch_update():
            await _clear(app, depth)
            await app.push_screen(page)


def _page_for(scene: Scene, lifecycle: Lifecycle) -> SessionPage[Any]:
    """Return a new screen for the scene.

    The screens are imported late, so as not to add to the program's peak memory, which comes
    earlier, while an invite is hashed.
    """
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
