"""One player's time in one room, or against bots: every game, and what lies between.

This is all that a screen needs. Every method is called on the event loop, and none blocks it.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping

from netcore import catalog
from netcore.address import Address, RelayUrl
from netcore.analysis.review.judge import Advice, advise
from netcore.client import hosting, joining, resuming, solo, watching
from netcore.client.client import Client, Invitation
from netcore.client.client import check_confinement as check_confinement
from netcore.client.controls import Controls
from netcore.client.dialogue import Dialogue
from netcore.client.hosting import Changes as Changes
from netcore.client.hosting import Hosting as Hosting
from netcore.client.joining import Joining as Joining
from netcore.client.match import Match
from netcore.client.me import DEFAULT_NAME as DEFAULT_NAME
from netcore.client.me import Me as Me
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import Decision, Failed, RoomOffered, Scene, TableScene
from netcore.client.steady_bot import SteadyBot
from netcore.errors import Malformed, Problem
from netcore.games.needs import Move
from netcore.link.invite import OnlineInvite, read_invite
from netcore.link.online_status import notice
from netcore.node.commands import CallPause, Command, Decide, Hold, MakeMove, StandIn
from netcore.platform.home import Home
from netcore.room.limits import MAX_BOTS as MAX_BOTS
from netcore.room.plan import Format, Plan
from netcore.storage.locks import is_free
from netcore.storage.seat import saved_seats
from netcore.storage.settings import Settings
from netcore.table.terms import Terms
from netcore.tasks import stopping_on_bugs

HINT_LEVEL = "hard"  # for a game with no analyst


class Session:
    """Made by `play`, `host`, `join`, `reopen` or `resume`.

    What the player can mend arrives as a `Failed` scene. A bug is raised by `scenes`, or else by
    `close`, and any seat is kept.
    """

    def __init__(self, me: Me, flow: Callable[[Client], Awaitable[None]]) -> None:
        self._dialogue = Dialogue()
        self._venue: Client | None = None
        self._closed = self._has_raised = False
        self._task = asyncio.create_task(self._run(me, flow))

    @property
    def scene(self) -> Scene:
        return self._dialogue.scene

    async def scenes(self) -> AsyncIterator[Scene]:
        """The current scene, then each newer one until `close`. A slow reader skips some."""
        while not self._closed:
            changed = self._dialogue.changed
            if self._task.done():
                self._has_raised = True
                self._task.result()
            yield self.scene
            await changed.wait()

    @property
    def local_invite(self) -> str:
        """The host's only: an invite by which a process on this machine can join."""
        return self._invitation.local

    @property
    def ssh_pass(self) -> str:
        """The host's only: shows that a guest came by its SSH door."""
        return self._gathering.ssh_pass if self._gathering else ""

    @property
    def ssh_port(self) -> int | None:
        """Where this member's SSH door is to be open. It is saved with the room."""
        return self._gathering.membership.ssh_port if self._gathering else None

    @ssh_port.setter
    def ssh_port(self, port: int | None) -> None:
        if self._gathering:
            self._gathering.membership.ssh_port = port
            if port is None:
                self._gathering.room.series.withdraw_guests()
            self._gathering.wake()

    @property
    def invites(self) -> Mapping[str, str]:
        """As in the host's RoomScene, which a table of bots can leave too soon to be seen."""
        return self._invitation.invites

    @property
    def online_invite(self) -> str | None:
        return self._invitation.online

    @property
    def lacking(self) -> tuple[str, ...]:
        """Who has dropped out without a result that we still serve, even from before a rematch."""
        return self._venue.lacking if self._venue else ()

    @property
    def guests_joining(self) -> Joining:
        """How a process on this machine should join, to reach whomever we can."""
        venue = self._venue
        bound, online = venue.acceptor.address if venue else None, venue.online if venue else None
        listen = Address(bound.host, 0) if bound else None
        return Joining(listen, None, online is not None, online.relays if online else None)

    @property
    def games_in_play(self) -> set[str]:
        """In the room, by id."""
        tables = self._gathering.room.tables() if self._gathering else ()
        return {table.charter.game_id.hex() for table in tables}

    def was_removed(self, handle: str) -> bool:
        """Whether the member who had this `Player.handle` has been removed from the room."""
        ledger, key = self._gathering and self._gathering.room.ledger, bytes.fromhex(handle)
        return bool(ledger and key in ledger.admitted and key not in ledger)

    @property
    def room(self) -> Controls:
        """Raises Problem unless the player is a member of one."""
        if not self._gathering:
            raise Problem("That can be done only in a room, and this table has none.")
        return Controls(self._gathering)

    def chat(self, text: str) -> None:
        if self._venue:
            self._venue.say(text)

    def note(self, text: str) -> None:
        """Put the program's own news in the chat, for this player alone."""
        if self._venue:
            self._venue.chat.note(text)
            self._venue.show()

    def move(self, step: int, move: Move) -> None:
        """Answer the `Ask` of that step. Ignored if it is no longer open, or is not legal."""
        self._tell(MakeMove(step, move))

    def hold(self, held: bool) -> None:
        """Against bots and with no turn clock, the game can wait while the player reads."""
        self._tell(Hold(held))

    def ask_for_window(self, seconds: float) -> None:
        """Change `Me.window`."""
        if self._venue:
            self._venue.set_window(seconds)

    async def hint(self) -> tuple[int, Advice] | None:
        """The step of the open Ask, and what to do there; None at a table with people."""
        scene = self.scene
        if not isinstance(scene, TableScene) or not scene.solo or not scene.ask:
            return None
        return scene.ask.step, await asyncio.to_thread(_advice, scene)

    def keep_waiting(self) -> None:
        """Restart the clocks of whoever is away."""
        self.decide(Decision.WAIT)

    def decide(self, decision: Decision) -> None:
        self._tell(Decide(decision))

    def call_pause(self, wanted: bool) -> None:
        self._tell(CallPause(wanted))

    def stand_in(self, wanted: bool) -> None:
        """Let a bot play for us, or take the seat back."""
        self._tell(StandIn(wanted))

    async def resign(self) -> None:
        """Give up the seat, telling the others, and stay."""
        if self._match:
            await self._match.leave()

    def go_back(self) -> None:
        """To the room, from an ending or from a table that is only watched."""
        if self._gathering and self._match:
            self._match.move_on()

    def rematch(self) -> None:
        """After an ending: be ready for the same again."""
        scene = self.scene
        if self._match and isinstance(scene, TableScene) and scene.ending and scene.ending.rematch:
            if self._gathering:
                self.room.rematch(len(scene.players))
            self._match.move_on()

    async def settled(self) -> None:
        """After an ending: wait, for the grace time at most, until the others have it too."""
        if self._venue:
            await self._venue.until_settled()

    async def shared(self) -> None:
        """Wait a little, until those in a room that is kept have the logs for its score."""
        if self._gathering:
            await self._gathering.until_shared()

    async def leave(self, *, for_good: bool = False, keep_seat: bool = False) -> None:
        """Give up any seat, tell the others, and close. `for_good` also forgets the room.

        A game whose only other person is silent is not given up: it stops, and the seat is kept.
        So it is with `keep_seat`, for a player who was told so and may have missed their return.
        If only our SSH guests remain, this first waits for their result, which only our log can
        keep. `close` cuts that short. Unless a seat is kept, it withdraws from a series.
        """
        scene = self.scene
        silent = isinstance(scene, TableScene) and scene.silent_opponent is not None
        keep_seat = self._match is not None and (silent or keep_seat)
        if self._match and keep_seat:
            await self._match.stop()
        elif self._match and await self._match.leave():
            await self.settled()
        if self._gathering:
            self._gathering.leave(for_tonight=not keep_seat, for_good=for_good)
        await self.close()

    async def close(self) -> None:
        """Stop. A game in progress keeps its seat for `resume`."""
        if not self._closed:
            self._closed = True
            self._task.cancel()
            self._dialogue.wake()
        await asyncio.wait([self._task])
        if not (self._has_raised or self._task.cancelled()):
            self._has_raised = True
            self._task.result()

    async def _run(self, me: Me, flow: Callable[[Client], Awaitable[None]]) -> None:
        dialogue = self._dialogue

        async def follow_flow() -> None:
            self._venue = Client(me, dialogue)
            try:
                await flow(self._venue)
            finally:
                await self._venue.close()

        try:
            await stopping_on_bugs(follow_flow())
        except Problem as problem:
            offer = problem.offer if isinstance(problem, RoomOffered) else None
            dialogue.show(Failed(str(problem), offer))
        except Malformed as error:
            dialogue.show(Failed(f"This table cannot be played ({error}); start a new one."))
        finally:
            dialogue.wake()

    @property
    def _invitation(self) -> Invitation:
        return self._venue.invitation if self._venue else Invitation()

    @property
    def _gathering(self) -> RoomRunner | None:
        company = self._venue.company if self._venue and not self._task.done() else None
        return company if isinstance(company, RoomRunner) else None

    @property
    def _match(self) -> Match | None:
        return self._venue.match if self._venue else None

    def _tell(self, command: Command) -> None:
        if self._match:
            self._match.tell(command)


def _advice(scene: TableScene) -> Advice:
    view, rules = scene.view, type(scene.view.game)
    if analyst := catalog.analyst_for(rules):
        return advise(analyst(view, scene.names))
    move = SteadyBot(rules, HINT_LEVEL).choose(view)
    return Advice(move, view.game.label(move, view.voice(scene.names)), why="")


def play(me: Me, terms: Terms, bots: int, level: str) -> Session:
    return Session(me, lambda venue: solo.play(venue, terms, [level] * bots))


def host(me: Me, terms: Terms, how: Hosting) -> Session:
    return Session(me, lambda venue: hosting.host(venue, terms, how))


def join(me: Me, invite: str, how: Joining | None = None, *, watch: bool = False) -> Session:
    async def flow(venue: Client) -> None:
        read, chosen = read_invite(invite), how or Joining()
        check_confinement(chosen.listen, chosen.online or isinstance(read, OnlineInvite))
        await (watching.watch(venue, read) if watch else joining.join(venue, read, chosen))

    return Session(me, flow)


def reopen(me: Me, name: str | None, how: Hosting, changes: Changes | None = None) -> Session:
    """A saved room, by default the newest. Without a name of their own, `me` keeps the old one."""
    wanted = changes or Changes()
    return Session(
        me, lambda venue: hosting.reopen(venue, name, how, wanted, renamed=bool(me.name))
    )


def resume(me: Me, *, listen: Address | None = None) -> Session:
    return Session(me, lambda venue: resuming.resume(venue, listen))


def refuses(game: str, format_: Format | None, players: int) -> str | None:
    """Why so many cannot play it, if they cannot."""
    return Plan(Terms(game), format_).refuses(players)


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
            return f"{catalog.title_with(charter.terms.game, charter.terms.options)} {company}"
    return None
