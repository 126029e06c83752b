"""One player's time in one room, or against bots: every game, and what lies between.

This is all that a screen needs. Every method is called on the event loop, and none blocks it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import replace

from netcore.address import Address
from netcore.analysis.review.judge import Advice
from netcore.client.client import Client
from netcore.client.flows import Flow, Joining
from netcore.client.hints import advice_for
from netcore.client.invite_service import Invitation
from netcore.client.lobby import Lobby
from netcore.client.me import Me
from netcore.client.node_runner import Command
from netcore.client.room_controls import RoomControls
from netcore.client.room_runner import RoomRunner
from netcore.client.scenes import Decision, DoorKind, Failed, RoomOffered, Scene, TableScene
from netcore.client.state import ClientState
from netcore.errors import Malformed, Problem
from netcore.games.needs import Move
from netcore.node.chat import Taunt
from netcore.phrases import phrase
from netcore.ports.platform import Platform
from netcore.tasks import BugCatcher
from netcore.text import CHAT


class Session:
    """A running client as a front end holds it: commands go in, and scenes come out.

    What the player can mend arrives as a `Failed` scene. A bug is raised by `scenes`, or else by
    `close`, and any seat is kept.
    """

    def __init__(self, platform: Platform, me: Me, flow: Flow) -> None:
        """Start running, or raise a Problem if the player's store cannot be used."""
        self._room: RoomRunner | None = None  # the flow leads to one of these two
        self._lobby: Lobby | None = None
        self._closed = self._has_raised = False
        bugs = BugCatcher()
        with bugs.catching():
            self._client = Client(platform, me, self._refresh)
            self._task = asyncio.create_task(self._run(flow, bugs))

    @property
    def scene(self) -> Scene:
        return self._client.feed.scene

    async def scenes(self) -> AsyncIterator[Scene]:
        """Yield the current scene, then each newer one until `close`. A slow reader skips some."""
        while not self._closed:
            changed = self._client.feed.changed
            if self._task.done():
                self._has_raised = True
                self._task.result()
            yield self.scene
            await changed.wait()

    @property
    def invitation(self) -> Invitation:
        """The host's invites. A table of bots can start too soon for a RoomScene to show them."""
        return self._room.invites.invitation if self._room else Invitation()

    @property
    def door_pass(self) -> str:
        """The secret by which a guest shows that they came by one of this host's doors."""
        return self._runner.invites.door_pass if self._runner else ""

    def door_port(self, kind: DoorKind) -> int | None:
        """Return where this member's door is to be open. It is saved with the room."""
        return self._runner.membership.door_ports.get(kind) if self._runner else None

    def set_door_port(self, kind: DoorKind, port: int | None) -> None:
        if runner := self._runner:
            if port is None:
                runner.membership.door_ports.pop(kind, None)
            else:
                runner.membership.door_ports[kind] = port
            runner.wake()

    def withdraw_guests(self, staying: Iterable[str]) -> None:
        """Take our door guests out of every series, but for those with these `Player.handle`s."""
        if self._runner:
            self._runner.room.series.withdraw_guests(set(map(bytes.fromhex, staying)))
            self._runner.wake()

    @property
    def lacking(self) -> tuple[str, ...]:
        """Who has dropped out without a result that we still serve, even from before a rematch."""
        names = (name for match in self._client.matches for name in match.lacking)
        return tuple(dict.fromkeys(names))

    @property
    def guests_joining(self) -> Joining:
        """How a process on this machine should join, to reach whomever we can."""
        bound, online = self._client.acceptor.address, self._client.online
        listen = Address(bound.host, 0) if bound else None
        relays = online.relays if online else None
        return Joining(listen, None, online is not None, relays, self.invitation.key)

    @property
    def games_in_play(self) -> set[str]:
        """The ids of the games that are being played in the room."""
        tables = self._runner.room.tables() if self._runner else ()
        return {table.charter.game_id.hex() for table in tables}

    @property
    def room_id(self) -> str | None:
        """The id of the room that the player is a member of, as `flows.reopen` takes it."""
        return self._runner.membership.room.hex() if self._runner else None

    def was_removed(self, handle: str) -> bool:
        """Whether the member who had this `Player.handle` has been removed from the room."""
        ledger, key = self._runner and self._runner.room.ledger, bytes.fromhex(handle)
        return bool(ledger and key in ledger.admitted and key not in ledger)

    @property
    def room(self) -> RoomControls:
        """A member's commands. It raises a Problem unless the player is in a room."""
        if not self._runner:
            raise Problem(phrase("That can be done only in a room, and this table has none."))
        return RoomControls(self._runner)

    def chat(self, said: str | Taunt) -> None:
        client, text = self._client, said if isinstance(said, Taunt) else CHAT.clean(said)
        if text and client.chat.may_speak(client.clock.now()):
            if self._runner:
                self._runner.say(text)
            if client.match and client.match.is_seated:
                client.match.tell(lambda node: node.say(text))
        self._refresh()

    def note(self, text: str) -> None:
        """Put the program's own news in the chat, for this player alone."""
        self._client.note(text)

    def move(self, step: int, move: Move) -> None:
        """Answer the `Ask` of that step. Ignored if it is no longer open, or is not legal."""
        self._tell(lambda node: node.move(step, move))

    def hold(self, held: bool) -> None:
        """Hold a game against bots that has no turn clock, while the player reads."""
        self._tell(lambda node: node.hold(held))

    def ask_for_window(self, seconds: float) -> None:
        """Change `Me.window`."""
        self._client.me = replace(self._client.me, window=seconds)
        self._tell(lambda node: node.set_window(seconds))

    async def hint(self) -> tuple[int, Advice] | None:
        """Return the step of the open Ask and what to do there, or None at a table of people."""
        scene = self.scene
        if not isinstance(scene, TableScene) or not scene.solo or not scene.ask:
            return None
        platform = self._client.platform
        return scene.ask.step, await platform.workers.run_in_pieces(
            advice_for(scene, platform.clock)
        )

    def decide(self, decision: Decision) -> None:
        """Answer a `Dilemma`. WAIT, even without one, restarts the clocks of whoever is away."""
        self._tell(lambda node: node.decide(decision))

    def call_pause(self, wanted: bool) -> None:
        self._tell(lambda node: node.call_pause(wanted))

    def stand_in(self, wanted: bool) -> None:
        """Let a bot play for us, or take the seat back."""
        self._tell(lambda node: node.stand_in(wanted))

    async def resign(self) -> None:
        """Give up the seat, telling the others, and stay."""
        if self._client.match:
            await self._client.match.leave()

    def go_back(self) -> None:
        """Go back to the room, from an ending or from a table that is only watched."""
        if self._runner and self._client.match:
            self._client.match.move_on()

    def rematch(self) -> None:
        """After an ending: be ready for the same again."""
        scene, match = self.scene, self._client.match
        if match and isinstance(scene, TableScene) and scene.ending and scene.ending.rematch:
            if self._runner:
                self.room.rematch(len(scene.players))
            match.move_on()

    async def settled(self) -> None:
        """After an ending: wait, for the grace time at most, until the others have it too."""
        await self._client.until_settled()

    async def shared(self) -> None:
        """Wait a little, until those in a room that is kept have the logs for its score."""
        if self._runner:
            await self._runner.until_shared()

    async def leave(self, *, for_good: bool = False, keep_seat: bool = False) -> None:
        """Give up any seat, tell the others, and close. `for_good` also forgets the room.

        A game whose only other person is silent is not given up: it stops, and the seat is kept.
        So it is with `keep_seat`, for a player who was told so and may have missed their return.
        If only our door guests remain, this first waits for their result, which only our log can
        keep. `close` cuts that short. Unless a seat is kept, it withdraws from a series.
        """
        scene, match = self.scene, self._client.match
        silent = isinstance(scene, TableScene) and scene.silent_opponent is not None
        keep_seat = match is not None and (silent or keep_seat)
        if match and keep_seat:
            await match.stop()
        elif match and await match.leave():
            await self.settled()
        if self._runner:
            self._runner.leave(for_tonight=not keep_seat, for_good=for_good)
        await self.close()

    async def close(self) -> None:
        """Stop. A game in progress keeps its seat for `resume`."""
        if not self._closed:
            self._closed = True
            self._task.cancel()
            self._client.feed.wake()
        await asyncio.wait([self._task])
        if not (self._has_raised or self._task.cancelled()):
            self._has_raised = True
            self._task.result()

    async def _run(self, flow: Flow, bugs: BugCatcher) -> None:
        feed = self._client.feed
        try:
            await bugs.run(self._follow(flow))
        except Problem as problem:
            offer = problem.offer if isinstance(problem, RoomOffered) else None
            feed.show(Failed(problem.reason, offer))
        except Malformed as error:
            cannot = phrase(
                "This table cannot be played ({why}); start a new one.", why=error.reason
            )
            feed.show(Failed(cannot))
        finally:
            feed.wake()

    async def _follow(self, flow: Flow) -> None:
        client = self._client
        try:
            if isinstance(place := await flow(client), RoomRunner):
                self._room = place
            else:
                self._lobby = place
            client.enter(ClientState.IN_ROOM if self._room else ClientState.IN_LOBBY)
            await place.run()
        finally:
            client.enter(ClientState.STOPPED)
            await client.close()

    def _refresh(self) -> None:
        """Show the scene of the client's state. Where there is none, the last one stays up."""
        client = self._client
        scene: Scene | None = None
        match client.state:
            case ClientState.AT_TABLE:
                scene = client.table_scene(self._runner.view if self._runner else None)
            case ClientState.IN_ROOM | ClientState.IN_LOBBY if place := self._room or self._lobby:
                scene = place.scene()
        if scene:
            client.feed.show(scene)

    @property
    def _runner(self) -> RoomRunner | None:
        """The room, for as long as it can take commands."""
        return None if self._client.state is ClientState.STOPPED else self._room

    def _tell(self, command: Command) -> None:
        if self._client.match:
            self._client.match.tell(command)


StartSession = Callable[[Me, Flow], Session]  # on a platform that someone else has chosen
