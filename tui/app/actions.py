"""What the menu's entries do. Most ask what they need, and then show a session."""

from collections.abc import Iterable

from netcore.address import Address
from netcore.analysis.study.lesson import Lesson
from netcore.catalog import GAMES
from netcore.client import flows
from netcore.errors import Problem
from netcore.games.base import Game
from tui import hosting_choice
from tui.app.screens.dialogs import Question
from tui.app.screens.help import HelpScreen
from tui.app.screens.lesson import LessonScreen
from tui.app.screens.setup import HostForm, PlayForm
from tui.app.session_flow import open_room, start_session
from tui.app.shell import Shell
from tui.games.catalog import LESSONS


async def play(app: Shell, rules: type[Game]) -> None:
    if flow := await app.push_screen_wait(PlayForm(rules)):
        await start_session(app, flow)


async def learn(app: Shell) -> None:
    if not (rules := await _which_game(app, "Learn to play", LESSONS)):
        return
    if await app.push_screen_wait(LessonScreen(Lesson(LESSONS[rules], app.settings.name))):
        answers = {"Play against bots": True, "Back to the menu": False}
        if await app.push_screen_wait(Question(rules.title, "Ready for a real game?", answers)):
            await play(app, rules)


async def host(app: Shell) -> None:
    if not (rules := await _which_game(app, "Host a table", GAMES.values())):
        return
    app.check_settings()
    settings = app.settings
    if plan := await app.push_screen_wait(HostForm(rules)):
        terms, where = plan
        if hosting_choice.changes_setting(settings, where):
            app.change_settings(online=not settings.online)
        await start_session(app, flows.host(terms, hosting_choice.hosting(settings, where)))


async def join(
    app: Shell, *, name: str | None = None, listen: Address | None = None, watch: bool = False
) -> None:
    """Ask for an invite and join. After a failure, offer the invite again to be corrected."""
    from tui.app.screens.join import JoinScreen

    app.check_settings()
    listen, typed = listen or app.settings.listen_as_guest, ""
    while plan := await app.push_screen_wait(JoinScreen(listen, typed, watch)):
        invite, typed, watch = plan
        flow = (flows.watch if watch else flows.join)(invite, flows.Joining(listen))
        try:
            return await start_session(app, flow, name=name)
        except Problem as problem:
            await app.push_screen_wait(Question("Could not join", str(problem), {"OK": True}))
    return None


async def reopen(app: Shell) -> None:
    from tui.app.screens.rooms import RoomsScreen

    if room := await app.push_screen_wait(RoomsScreen()):
        await open_room(app, room)


async def resume(app: Shell) -> None:
    # The saved seat has its name already, so nobody need be asked for one.
    await start_session(app, flows.resume(), name=flows.DEFAULT_NAME)


async def read_rules(app: Shell) -> None:
    if rules := await _which_game(app, "Rules", GAMES.values()):
        await app.push_screen_wait(HelpScreen(rules))


async def _which_game(app: Shell, heading: str, among: Iterable[type[Game]]) -> type[Game] | None:
    games = {rules.title: rules for rules in among}
    return await app.push_screen_wait(Question(heading, "Which game?", games))
