"""What the menu's entries do. Most ask what they need, and then show a session."""

from netcore.address import Address
from netcore.analysis.study.lesson import Lesson
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.errors import Problem
from netcore.games.base import Game
from tui import locales
from tui.app.dialogs import ask
from tui.app.presenter_screen import TextScreen
from tui.app.session_flow import open_room, start_session
from tui.app.shell import Shell
from tui.games.catalog import LESSONS
from tui.language import _, say
from tui.present.menu import MenuItem, OpenItem
from tui.present.question import statement
from tui.present.saved_rooms import SavedRoomsPresenter
from tui.present.settings import SettingsForm
from tui.present.setup import HostForm, PlayForm, after_the_lesson, rules_of, which_game


async def open_item(app: Shell, request: OpenItem, title: str) -> None:
    """Go where an entry leads, until the player is back. `title` is for its dialogs."""
    try:
        await _open(app, request, title)
    except Problem as problem:
        await ask(app, statement(title, say(problem)))


async def _open(app: Shell, request: OpenItem, title: str) -> None:
    """Screens are imported late, so as not to add to the peak memory of going online."""
    match request.item:
        case MenuItem.PLAY:
            if rules := GAMES.get(request.game) or await ask(
                app, which_game(title, GAMES.values())
            ):
                await _play(app, rules)
        case MenuItem.LEARN:
            if rules := await ask(app, which_game(title, LESSONS)):
                await _learn(app, rules)
        case MenuItem.HOST:
            if rules := await ask(app, which_game(title, GAMES.values())):
                await _host(app, rules)
        case MenuItem.JOIN | MenuItem.WATCH:
            await join(app, watch=request.item is MenuItem.WATCH)
        case MenuItem.RESUME:  # the saved seat has its name already, so nobody is asked for one
            await start_session(app, flows.resume(), name=flows.DEFAULT_NAME)
        case MenuItem.ROOMS:
            from tui.app.screens.rooms import RoomsScreen

            if room := await app.push_screen_wait(RoomsScreen(SavedRoomsPresenter(app.home))):
                await open_room(app, room)
        case MenuItem.HISTORY | MenuItem.REVIEW | MenuItem.SHARE:
            from tui.app.screens.history import HistoryScreen

            await app.push_screen_wait(HistoryScreen())
        case MenuItem.RECORD:
            from tui.app.screens.record import RecordScreen

            await app.push_screen_wait(RecordScreen())
        case MenuItem.RULES:
            if rules := await ask(app, which_game(title, GAMES.values())):
                await app.push_screen_wait(TextScreen(rules_of(rules)))
        case MenuItem.SETTINGS:
            languages = locales.installed(), locales.first_installed
            await ask(app, SettingsForm(app.settings, app.change_settings, *languages))


async def _play(app: Shell, rules: type[Game]) -> None:
    if flow := await ask(app, PlayForm(rules, app.settings, app.change_settings)):
        await start_session(app, flow)


async def _learn(app: Shell, rules: type[Game]) -> None:
    from tui.app.screens.local_table import lesson_screen

    finished = await app.push_screen_wait(lesson_screen(Lesson(LESSONS[rules], app.settings.name)))
    if finished and await ask(app, after_the_lesson(rules)):
        await _play(app, rules)


async def _host(app: Shell, rules: type[Game]) -> None:
    app.check_settings()
    if flow := await ask(app, HostForm(rules, app.settings, app.change_settings)):
        await start_session(app, flow)


async def join(
    app: Shell, *, name: str | None = None, listen: Address | None = None, watch: bool = False
) -> None:
    """Ask for an invite and join. After a failure, offer the invite again to be corrected."""
    from tui.app.screens.join import JoinScreen

    app.check_settings()
    listen, typed = listen or app.settings.listen_as_guest, ""
    while plan := await app.push_screen_wait(JoinScreen(listen, typed, watch)):
        typed, watch = plan.typed, plan.watch
        try:
            return await start_session(app, plan.flow(listen), name=name)
        except Problem as problem:
            await ask(app, statement(_("Could not join"), say(problem)))
    return None
