"""The ways to a table that the menu offers: each asks what it needs, then sits down."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from netcore.address import Address
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.session import session
from netcore.table.terms import Terms
from tui import whereabouts
from tui.app.following import sit_down
from tui.app.screens.dialogs import Question
from tui.app.screens.setup import HostForm, PlayForm
from tui.app.shell import Shell
from tui.lifecycle import Lifecycle

LEARNERS_WINDOW = 60.0  # time to read the coach before the chance to shout is gone

Begin = Callable[[session.Me], session.Session]


async def play(app: Shell, rules: type[Game]) -> None:
    if plan := await app.push_screen_wait(PlayForm(rules, app.settings)):
        if plan.level != app.settings.level:
            app.change_settings(level=plan.level)
        await _sit(app, lambda me: session.play(me, plan.terms, plan.bots, plan.level))


async def learn(app: Shell, rules: type[Game]) -> None:
    """A real game against the fewest easy bots, with a coach beside it."""
    terms, bots = Terms(rules.key, turn_clock=0), rules.seat_counts[0] - 1
    await _sit(
        app,
        lambda me: session.play(replace(me, window=LEARNERS_WINDOW), terms, bots, "easy"),
        coached=True,
    )


async def host(app: Shell, rules: type[Game]) -> None:
    settings = app.settings
    if plan := await app.push_screen_wait(HostForm(rules, settings)):
        if whereabouts.is_news(settings, plan.where):
            app.change_settings(online=not settings.online)
        hosting = whereabouts.hosting(settings, plan.where)
        await _sit(app, lambda me: session.host(me, plan.terms, hosting))


async def join(
    app: Shell, *, name: str | None = None, listen: Address | None = None, watch: bool = False
) -> None:
    """After a failure the invite comes back as it was typed, to be put right."""
    from tui.app.screens.join import JoinScreen

    listen = listen or app.settings.listen_as_guest
    invite = ""
    while plan := await app.push_screen_wait(JoinScreen(listen, invite, watch)):
        invite, watch = plan
        begin = partial(session.join, invite=invite, how=session.Joining(listen), watch=watch)
        try:
            return await _sit(app, begin, name=name)
        except Problem as problem:
            await app.push_screen_wait(Question("Could not join", str(problem), {"OK": True}))
    return None


async def reopen(app: Shell) -> None:
    from tui.app.screens.rooms import RoomsScreen

    if room := await app.push_screen_wait(RoomsScreen()):
        how = whereabouts.reopening(app.settings)
        await _sit(
            app,
            lambda me: session.reopen(replace(me, name=""), room, how),
            name=session.DEFAULT_NAME,  # the room has one
        )


async def resume(app: Shell) -> None:
    # The saved seat has its name already, so nobody need be asked for one.
    await _sit(app, session.resume, name=session.DEFAULT_NAME)


async def _sit(app: Shell, begin: Begin, *, name: str | None = None, coached: bool = False) -> None:
    def start(name: str) -> Lifecycle:
        me = session.Me(app.home, name, window=app.settings.boo_window)
        return Lifecycle(begin(me), app.home, listen=app.settings.listen)

    await sit_down(app, start, name=name, coached=coached)
