"""One player's time at one table: the lobby, the game, the result and any rematches.

This is all that a screen needs. Every method is called on the event loop, and none blocks it.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from netcore.address import Address
from netcore.catalog import GAMES
from netcore.errors import Malformed, Problem
from netcore.games.needs import Move
from netcore.net.host import HostLobby
from netcore.net.invite import Invite
from netcore.node.node import Node, Why
from netcore.node.replica import Forgotten
from netcore.record.home import Home
from netcore.record.seat import is_free, saved_seats
from netcore.session import hosting, joining, resuming, watching
from netcore.session.hosting import Hosting as Hosting
from netcore.session.room import Me as Me
from netcore.session.room import Stage, TableBot
from netcore.session.scenes import Decision, Failed, Scene, TableScene, Waiting
from netcore.table.terms import Terms

HINT_LEVEL = "hard"


class Session:
    """Made by `play`, `host`, `join` or `resume`. Failures arrive as a `Failed` scene."""

    def __init__(self, me: Me, flow: Callable[[Stage], Awaitable[None]]) -> None:
        self.scene: Scene = Waiting("Setting the table...")
        self._stage: Stage | None = None
        self._changed = asyncio.Event()
        self._closed = False
        self._task = asyncio.create_task(self._run(me, flow))

    async def scenes(self) -> AsyncIterator[Scene]:
        """The current scene, then each newer one until `close`. A slow reader skips some."""
        while not self._closed:
            changed = self._changed
            if self._task.done():
                self._task.result()  # a bug in the core must not pass for a quiet table
            yield self.scene
            await changed.wait()

    @property
    def local_invite(self) -> str:
        """The host's only: an invite by which a process on this machine can join."""
        return self._stage.local_invite if self._stage else ""

    @property
    def ssh_pass(self) -> str:
        """The host's only: shows that a guest came by its SSH door, and has no key to know."""
        return self._stage.ssh_pass if self._stage else ""

    @property
    def invites(self) -> Mapping[str, str]:
        """As in the host's LobbyScene, which a table of bots can leave too soon to be seen."""
        return self._stage.invites if self._stage else {}

    @property
    def lacking(self) -> tuple[str, ...]:
        """Who has dropped out without a result that we still serve, even from before a rematch."""
        return self._stage.lacking if self._stage else ()

    def add_bot(self, level: str) -> None:
        if lobby := self._own_lobby():
            lobby.add_bot(level)

    def remove(self, index: int) -> None:
        """Take a guest or a bot out of the lobby."""
        if lobby := self._own_lobby():
            lobby.remove(index)

    def start(self) -> None:
        if lobby := self._own_lobby():
            lobby.start()

    def chat(self, text: str) -> None:
        if self._stage and self._stage.lobby:
            self._stage.lobby.say(text)
        else:
            self._tell_node(lambda node: node.say(text))

    def move(self, step: int, move: Move) -> None:
        """Answer the `Ask` of that step. Ignored if it is no longer open, or is not legal."""
        self._tell_node(lambda node: node.move(step, move))

    def pause(self, paused: bool) -> None:
        """Against bots and with no turn clock, the game can wait while the player reads."""
        self._tell_node(lambda node: node.pilots.pause(paused, node.kit.clock()))

    def ask_for_window(self, seconds: float) -> None:
        """Change `Me.window`."""
        if self._stage:
            style = self._stage.style = replace(self._stage.style, window=seconds)
            self._tell_node(lambda node: setattr(node.pilots, "style", style))

    async def hint(self) -> tuple[int, Move] | None:
        """The step and the hard bot's move for the open Ask; None at a table with people."""
        scene = self.scene
        if not isinstance(scene, TableScene) or not scene.solo or not scene.ask:
            return None
        bot = TableBot(scene.terms.game, HINT_LEVEL)
        return scene.ask.step, await asyncio.to_thread(bot.choose, scene.view)

    def keep_waiting(self) -> None:
        """Restart the clocks of whoever is away."""
        self.decide(Decision.WAIT)

    def decide(self, decision: Decision) -> None:
        self._tell_node(lambda node: node.decide(decision))

    def rematch(self) -> None:
        """After an ending: the scene goes on to Waiting, a lobby or a new table."""
        scene = self.scene
        if self._stage and isinstance(scene, TableScene) and scene.ending and scene.ending.rematch:
            self._stage.rematch.set()

    def join_again(self) -> None:
        """Say yes to a `Waiting` that asks."""
        if self._stage and isinstance(self.scene, Waiting) and self.scene.asks:
            self._stage.consent.set()

    async def settled(self) -> None:
        """After an ending: wait, for the grace time at most, until the others have it too."""
        if self._stage:
            await self._stage.settled()

    async def leave(self) -> None:
        """Give up the seat, telling the others, and close.

        If only our SSH guests remain, this first waits for their result, which only our log can
        keep. `close` cuts that short.
        """
        if self._stage and (runner := self._stage.runner):
            # With no notice, the others will find us silent.
            with suppress(OSError, EOFError, Forgotten):
                await runner.call(Node.leave)
                if await runner.call(lambda node: node.over is Why.LEFT and not node.settled):
                    await self.settled()
        await self.close()

    async def close(self) -> None:
        """Stop. A game in progress keeps its seat for `resume`."""
        if not self._closed:
            self._closed = True
            self._task.cancel()
            self._wake()
        await asyncio.wait([self._task])

    async def _run(self, me: Me, flow: Callable[[Stage], Awaitable[None]]) -> None:
        try:
            self._stage = Stage(me, self._show)
            try:
                await flow(self._stage)
            finally:
                await self._stage.close()
        except Problem as problem:
            self._show(Failed(str(problem)))
        except Malformed as error:
            self._show(Failed(f"This table cannot be played ({error}); start a new one."))
        finally:
            self._wake()

    def _show(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _own_lobby(self) -> HostLobby | None:
        lobby = self._stage.lobby if self._stage else None
        return lobby if isinstance(lobby, HostLobby) else None

    def _tell_node(self, job: Callable[[Node], object]) -> None:
        if self._stage and self._stage.runner:
            self._stage.runner.post(job)


def play(me: Me, terms: Terms, bots: int, level: str) -> Session:
    return Session(me, lambda stage: resuming.play(stage, terms, [level] * bots))


def host(me: Me, terms: Terms, how: Hosting) -> Session:
    return Session(me, lambda stage: hosting.host(stage, terms, how))


def join(me: Me, invite: str, *, listen: Address | None = None, watch: bool = False) -> Session:
    if watch:
        return Session(me, lambda stage: watching.watch(stage, Invite.parse(invite)))
    return Session(me, lambda stage: joining.join(stage, Invite.parse(invite), listen))


def resume(me: Me, *, listen: Address | None = None) -> Session:
    return Session(me, lambda stage: resuming.resume(stage, listen))


def resumable(home: Home) -> str | None:
    """A few words on the seat that `resume` would take, if there is one."""
    for path, seating in saved_seats(home):
        if seating and is_free(path):
            charter = seating.signed.charter
            others = [name for seat, name in enumerate(charter.names) if seat not in seating.keys]
            rules = GAMES.get(charter.terms.game)
            company = f"with {', '.join(others)}" if others else "against bots"
            return f"{rules.title if rules else 'A game'} {company}"
    return None
