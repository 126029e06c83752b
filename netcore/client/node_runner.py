"""Runs a node on workers, so that cryptography and bots never block the event loop.

Nothing else crosses that line. Commands go in and immutable reports come out, and only one worker
at a time ever touches the node.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, Self, TypeVar

from netcore.client.own_log import OwnLog, OwnLogs
from netcore.client.scenes import TableScene
from netcore.codec import Value
from netcore.node.chat import ChatLine
from netcore.node.ending import EndReason
from netcore.node.gossip import Peer, PeerSender
from netcore.node.node import Node
from netcore.pieces import Pieces
from netcore.ports.workers import Workers
from netcore.tasks import Tasks

T = TypeVar("T")
_Done = asyncio.Future["NodeStatus"]  # for whoever waits until a command is carried out
Command = Callable[[Node], None]  # which a worker calls, so it may hold only immutable values
BuildNode = Callable[[PeerSender, Callable[[ChatLine], None]], Pieces[Node]]


@dataclass(frozen=True, slots=True)
class NodeStatus:
    """How near a node is to being done. `Node` explains its attributes of the same names."""

    settled: bool = False
    is_final: bool = False
    serves_door_guests: bool = False  # the player has left, and only they still need the node
    card_keys: tuple[int, ...] = field(default=(), repr=False)  # of a player who is out for good
    log: OwnLog | None = field(default=None, repr=False)

    @classmethod
    def of(cls, node: Node, log: OwnLog | None = None) -> Self:
        is_out = node.is_final and node.over in (EndReason.LEFT, EndReason.REMOVED)
        deals = node.table.play.dealer.deals if is_out else ()
        keys = (key for deal in deals for seat, key in deal.secrets.items() if seat == node.person)
        serves = node.over is EndReason.LEFT and node.only_door_guests_remain and not node.settled
        return cls(node.settled, node.is_final, serves, tuple(keys), log)


class NodeListener(Protocol):
    """Takes what comes out of a node. It is called on the event loop."""

    def send(self, peer: Peer, frame: Value) -> None: ...

    def heard(self, line: ChatLine) -> None: ...

    def scene_changed(self, scene: TableScene) -> None: ...

    def status_changed(self, status: NodeStatus) -> None: ...


class NodeRunner:
    """Builds a node, and has it work whenever a command comes or its deadline does."""

    def __init__(
        self,
        workers: Workers,
        build: BuildNode,
        scene_of: Callable[[Node], TableScene],
        listener: NodeListener,
    ) -> None:
        self._scene_of, self._listener = scene_of, listener
        self._on_loop = Tasks().call_from_thread
        self._orders: deque[tuple[Command | None, _Done | None]] = deque()
        self._stopping = False
        self._ordered = asyncio.Event()
        self._logs = OwnLogs()
        self._scene: TableScene | None = None
        self._status = NodeStatus()
        self._task = asyncio.create_task(self._run(workers, build))

    # On the event loop

    def tell(self, command: Command) -> None:
        self._orders.append((command, None))
        self._ordered.set()

    async def obeyed(self, command: Command | None) -> NodeStatus:
        """Wait for a command, or with None for one piece of work.

        Raise what the command raises, or EOFError if the node stops first.
        """
        done = _Done()
        self._orders.append((command, done))
        self._ordered.set()
        return await self.while_running(done)

    async def while_running(self, awaitable: Awaitable[T]) -> T:
        """Wait for something, or raise EOFError if the node stops first."""
        waiting = asyncio.ensure_future(awaitable)
        either: list[asyncio.Future[Any]] = [waiting, self._task]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not waiting.done():
                raise EOFError("the node has stopped")
            return waiting.result()
        finally:
            waiting.cancel()

    async def catch_up(self) -> None:
        """Wait until the node has acted on all that it has been told."""
        with suppress(EOFError):
            await self.obeyed(None)

    async def stop(self) -> None:
        """Wait for the node to stop, and raise whatever crashed it."""
        self._stopping = True
        self._ordered.set()
        await self._task

    async def _run(self, workers: Workers, build: BuildNode) -> None:
        node = await workers.run_in_pieces(build(self, self._hear))
        while (deadline := await workers.run_in_pieces(self._work(node))) is not None:
            self._ordered.clear()
            if not (self._orders or self._stopping):
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await self._ordered.wait()

    # On a worker

    def send(self, peer: Peer, frame: Value) -> None:
        self._on_loop(partial(self._listener.send, peer, frame))

    def _hear(self, line: ChatLine) -> None:
        self._on_loop(partial(self._listener.heard, line))

    def _work(self, node: Node) -> Pieces[float | None]:
        """Obey and work until nothing is left. Return when to go on, or None to stop."""
        while True:
            running = not self._stopping  # read first, so that every earlier order is carried out
            for _ in range(len(self._orders)):
                self._carry_out(node, *self._orders.popleft())
                yield
            busy = running and node.work()
            if (status := NodeStatus.of(node, self._logs.latest(node))) != self._status:
                self._status = status
                self._on_loop(partial(self._listener.status_changed, status))
            if not running:
                return None
            if (scene := self._scene_of(node)) != self._scene:
                self._scene = scene
                self._on_loop(partial(self._listener.scene_changed, scene))
            if not (busy or self._orders):
                return node.deadline()
            yield

    def _carry_out(self, node: Node, command: Command | None, done: _Done | None) -> None:
        if done and done.cancelled():
            return
        try:
            command(node) if command else node.work()
        except Exception as error:
            if not (done and command):
                raise
            self._on_loop(partial(_finish, done, error))
        else:
            if done:
                self._on_loop(partial(_finish, done, NodeStatus.of(node)))


def _finish(done: _Done, outcome: NodeStatus | Exception) -> None:
    if not done.cancelled():
        done.set_exception(outcome) if isinstance(outcome, Exception) else done.set_result(outcome)
