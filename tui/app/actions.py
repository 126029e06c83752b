"""The ways to a table that the menu offers: each asks what it needs, then sits down."""

from dataclasses import replace
from typing import TYPE_CHECKING

from netcore.address import Address
from netcore.errors import Problem
from netcore.games.base import Game
from netcore.session import session
from netcore.session.session import DEFAULT_NAME
from netcore.table.terms import Terms
from tui.app.following import sit_down
from tui.app.screens.dialogs import Question
from tui.app.screens.setup import HostForm, PlayForm

if TYPE_CHECKING:
    from tui.app.application import MonsterBoo

LEARNERS_WINDOW = 60.0  # time to read the coach before the chance to shout is gone


def _me(app: "MonsterBoo", name: str) -> session.Me:
    return session.Me(app.home, name, window=app.settings.boo_window)


async def play(app: "MonsterBoo", rules: type[Game]) -> None:
    if plan := await app.push_screen_wait(PlayForm(rules, app.settings)):
        if plan.level != app.settings.level:
            app.change_settings(level=plan.level)
        await sit_down(
            app, lambda name: session.play(_me(app, name), plan.terms, plan.bots, plan.level)
        )


async def learn(app: "MonsterBoo", rules: type[Game]) -> None:
    """A real game against the fewest easy bots, with a coach beside it."""
    terms, bots = Terms(rules.key, turn_clock=0), rules.seat_counts[0] - 1
    await sit_down(
        app,
        lambda name: session.play(
            replace(_me(app, name), window=LEARNERS_WINDOW), terms, bots, "easy"
        ),
        coached=True,
    )


async def host(app: "MonsterBoo", rules: type[Game]) -> None:
    settings = app.settings
    if plan := await app.push_screen_wait(HostForm(rules, settings)):
        relay = settings.relay if plan.relayed else None
        hosting = session.Hosting(level=settings.level, listen=settings.listen, relay=relay)
        await sit_down(
            app,
            lambda name: session.host(_me(app, name), plan.terms, hosting),
            listen=settings.listen,
        )


async def join(
    app: "MonsterBoo",
    *,
    name: str | None = None,
    listen: Address | None = None,
    watch: bool = False,
) -> None:
    """After a failure the invite comes back as it was typed, to be put right."""
    from tui.app.screens.join import JoinScreen

    listen = listen or app.settings.listen_as_guest
    invite = ""
    while plan := await app.push_screen_wait(JoinScreen(listen, invite, watch)):
        invite, watch = plan

        def start(name: str, invite: str = invite, watch: bool = watch) -> session.Session:
            return session.join(_me(app, name), invite, listen=listen, watch=watch)

        try:
            return await sit_down(app, start, name=name)
        except Problem as problem:
            await app.push_screen_wait(Question("Could not join", str(problem), {"OK": True}))
    return None


async def resume(app: "MonsterBoo") -> None:
    # The saved seat has its name already, so nobody need be asked for one.
    await sit_down(app, lambda name: session.resume(_me(app, name)), name=DEFAULT_NAME)
