"""One player's time at one table: the lobby, the game, the result and any rematches.

This is all that a screen needs. Every method is called on the event loop, and none blocks it.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

from netcore import catalog
from netcore.address import Address, RelayUrl
from netcore.errors import Malformed, Problem
from netcore.games.needs import Move
from netcore.net.host import HostLobby
from netcore.net.invite import OnlineInvite, read_invite
from netcore.net.online.status import notice
from netcore.node.commands import Command, Decide, MakeMove, Pause
from netcore.record.home import Home
from netcore.record.seat import is_free, saved_seats
from netcore.record.settings import Settings
from netcore.session import hosting, joining, resuming, solo, watching
from netcore.session.dialogue import Dialogue
from netcore.session.hosting import Hosting as Hosting
from netcore.session.joining import Joining as Joining
from netcore.session.me import DEFAULT_NAME as DEFAULT_NAME
from netcore.session.me import Me as Me
from netcore.session.room import Invitation, Room
from netcore.session.room import check_confinement as check_confinement
from netcore.session.scenes import Decision, Failed, Scene, TableScene
from netcore.session.steady_bot import SteadyBot
from netcore.table.terms import Terms

HINT_LEVEL = "hard"


class Session:
    """Made by `play`, `host`, `join` or `resume`. Failures arrive as a `Failed` scene."""

    def __init__(self, me: Me, flow: Callable[[Room], Awaitable[None]]) -> None:
        self._dialogue = Dialogue()
        self._room: Room | None = None
        self._closed = False
        self._task = asyncio.create_task(self._run(me, flow))

    @property
    def scene(self) -> Scene:
        return self._dialogue.scene

    async def scenes(self) -> AsyncIterator[Scene]:
        """The current scene, then each newer one until `close`. A slow reader skips some."""
        while not self._closed:
            changed = self._dialogue.changed
            if self._task.done():
                self._task.result()  # a bug in the core must not pass for a quiet table
            yield self.scene
            await changed.wait()

    @property
    def local_invite(self) -> str:
        """The host's only: an invite by which a process on this machine can join."""
        return self._invitation.local

    @property
    def ssh_pass(self) -> str:
        """The host's only: shows that a guest came by its SSH door, and has no key to know."""
        return self._invitation.ssh_pass

    @property
    def invites(self) -> Mapping[str, str]:
        """As in the host's LobbyScene, which a table of bots can leave too soon to be seen."""
        return self._invitation.invites

    @property
    def online_invite(self) -> str | None:
        return self._invitation.online

    @property
    def lacking(self) -> tuple[str, ...]:
        """Who has dropped out without a result that we still serve, even from before a rematch."""
        return self._room.lacking if self._room else ()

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

    def go_online(self) -> None:
        """Open the online door too, if the lobby `can_go_online`."""
        if self._room and self._own_lobby():
            self._room.online_wanted.set()

    def chat(self, text: str) -> None:
        if self._room:
            self._room.say(text)

    def move(self, step: int, move: Move) -> None:
        """Answer the `Ask` of that step. Ignored if it is no longer open, or is not legal."""
        self._tell(MakeMove(step, move))

    def pause(self, paused: bool) -> None:
        """Against bots and with no turn clock, the game can wait while the player reads."""
        self._tell(Pause(paused))

    def ask_for_window(self, seconds: float) -> None:
        """Change `Me.window`."""
        if self._room:
            self._room.set_window(seconds)

    async def hint(self) -> tuple[int, Move] | None:
        """The step and the hard bot's move for the open Ask; None at a table with people."""
        scene = self.scene
        if not isinstance(scene, TableScene) or not scene.solo or not scene.ask:
            return None
        bot = SteadyBot(type(scene.view.game), HINT_LEVEL)
        return scene.ask.step, await asyncio.to_thread(bot.choose, scene.view)

    def keep_waiting(self) -> None:
        """Restart the clocks of whoever is away."""
        self.decide(Decision.WAIT)

    def decide(self, decision: Decision) -> None:
        self._tell(Decide(decision))

    def rematch(self) -> None:
        """After an ending: the scene goes on to Waiting, a lobby or a new table."""
        if self._room and self._room.match:
            self._room.match.ask_for_rematch()

    def join_again(self) -> None:
        """Say yes to a `Waiting` that asks."""
        self._dialogue.agree()

    async def settled(self) -> None:
        """After an ending: wait, for the grace time at most, until the others have it too."""
        if self._room:
            await self._room.until_settled()

    async def leave(self) -> None:
        """Give up the seat, telling the others, and close.

        If only our SSH guests remain, this first waits for their result, which only our log can
        keep. `close` cuts that short.
        """
        if self._room and self._room.match and await self._room.match.leave():
            await self.settled()
        await self.close()

    async def close(self) -> None:
        """Stop. A game in progress keeps its seat for `resume`."""
        if not self._closed:
            self._closed = True
            self._task.cancel()
            self._dialogue.wake()
        await asyncio.wait([self._task])

    async def _run(self, me: Me, flow: Callable[[Room], Awaitable[None]]) -> None:
        dialogue = self._dialogue
        try:
            self._room = Room(me, dialogue)
            try:
                await flow(self._room)
            finally:
                await self._room.close()
        except Problem as problem:
            dialogue.show(Failed(str(problem)))
        except Malformed as error:
            dialogue.show(Failed(f"This table cannot be played ({error}); start a new one."))
        finally:
            dialogue.wake()

    @property
    def _invitation(self) -> Invitation:
        return self._room.invitation if self._room else Invitation()

    def _own_lobby(self) -> HostLobby | None:
        lobby = self._room.lobby if self._room else None
        return lobby if isinstance(lobby, HostLobby) else None

    def _tell(self, command: Command) -> None:
        if self._room and self._room.match:
            self._room.match.tell(command)


def play(me: Me, terms: Terms, bots: int, level: str) -> Session:
    return Session(me, lambda room: solo.play(room, terms, [level] * bots))


def host(me: Me, terms: Terms, how: Hosting) -> Session:
    return Session(me, lambda room: hosting.host(room, terms, how))


def join(me: Me, invite: str, how: Joining | None = None, *, watch: bool = False) -> Session:
    async def flow(room: Room) -> None:
        read, chosen = read_invite(invite), how or Joining()
        check_confinement(chosen.listen, chosen.online or isinstance(read, OnlineInvite))
        await (watching.watch(room, read) if watch else joining.join(room, read, chosen))

    return Session(me, flow)


def resume(me: Me, *, listen: Address | None = None) -> Session:
    return Session(me, lambda room: resuming.resume(room, listen))


def online_notice(saved: Settings, named: RelayUrl | None = None) -> str:
    """What going online would mean for this player. Raises Problem."""
    return notice(saved.relays(named))


def resumable(home: Home) -> str | None:
    """A few words on the seat that `resume` would take, if there is one."""
    for path, seating in saved_seats(home):
        if seating and is_free(path):
            charter = seating.signed.charter
            others = [name for seat, name in enumerate(charter.names) if seat not in seating.keys]
            company = f"with {', '.join(others)}" if others else "against bots"
            return f"{catalog.title(charter.terms.game)} {company}"
    return None
