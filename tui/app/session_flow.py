"""Showing a session from start to end, with a screen for each kind of scene."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

from netcore.client import flows
from netcore.client.scenes import RoomOffered, RoomScene, Scene, TableScene, Waiting
from netcore.errors import Problem
from tui.app.dialogs import QuestionDialog, ask
from tui.app.screens.session_screen import SessionScreen, how_in
from tui.app.screens.waiting import WaitingScreen
from tui.app.shell import Shell
from tui.guests.claim import SeatClaim
from tui.language import _, say
from tui.lifecycle import Lifecycle
from tui.present.hosting import reopening
from tui.present.names import NameForm
from tui.present.question import statement
from tui.present.session_questions import about_a_claim, about_a_saved_room
from tui.present.table.waiting import WaitingPresenter


async def show_session(
    app: Shell, start: Callable[[str], Lifecycle], *, name: str | None = None
) -> None:
    """Show a session until it ends. Raise Problem if it fails before there is anything to show."""
    name = name or app.settings.name
    if not name:
        if not (name := await ask(app, NameForm(app.guest))):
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
        await ask(app, statement(_("That is all"), say(failure)))
    await lifecycle.close()
    await _clear(app, depth)
    app.lifecycle = app.draft = None
    if isinstance(failure, RoomOffered) and await ask(app, about_a_saved_room(failure)):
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
    flow = flows.reopen(room, reopening(app.settings))
    await start_session(app, flow, name=flows.DEFAULT_NAME)


def _ask_about(app: Shell, claim: SeatClaim) -> None:
    dialog = QuestionDialog(about_a_claim(claim.question, claim.answer), unexpected=True)
    app.push_screen(dialog, lambda _closed: claim.answer(False))  # unless it has had its answer
    app.ring()


async def _follow(app: Shell, lifecycle: Lifecycle, depth: int) -> None:
    screen: SessionScreen[Any] | None = None
    async for scene in lifecycle.scenes():
        if screen and screen.presenter.can_show(scene):
            screen.show(scene)
            continue
        screen = _screen_for(app, lifecycle, scene)
        with app.batch_update():
            await _clear(app, depth)
            await app.push_screen(screen)


def _screen_for(app: Shell, lifecycle: Lifecycle, scene: Scene) -> SessionScreen[Any]:
    """Return a new screen for the scene.

    The screens are imported late, so as not to add to the program's peak memory, which comes
    earlier, while an invite is hashed.
    """
    match scene:
        case RoomScene():
            from tui.app.screens.room import RoomScreen
            from tui.present.room.presenter import RoomPresenter

            return RoomScreen(RoomPresenter(lifecycle, scene, how_in(app), lambda: app.settings))
        case TableScene():
            from tui.app.screens.table import TableScreen
            from tui.present.table.presenter import TablePresenter

            return TableScreen(TablePresenter(lifecycle, scene, how_in(app), app, monotonic))
    assert isinstance(scene, Waiting)
    return WaitingScreen(WaitingPresenter(lifecycle, scene, how_in(app)))


async def _clear(app: Shell, depth: int) -> None:
    while len(app.screen_stack) > depth:
        await app.pop_screen()
