"""Runs a node on a thread of its own, so that cryptography never blocks the event loop.

Nothing else crosses that line. Commands go in and immutable reports come out, and nobody but the
thread ever holds the node.
"""

import asyncio
import queue
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol, Self, TypeVar

from netcore.client.own_log import OwnLog, OwnLogs
from netcore.client.scenes import TableScene
from netcore.client.table_scene import Presenter
from netcore.codec import Value
from netcore.node.chat import ChatLine
from netcore.node.commands import Command
from netcore.node.ending import Why
from netcore.node.gossip import Peer, PeerSender
from netcore.node.node import Node
from netcore.tasks import Tasks

T = TypeVar("T")
Build = Callable[[PeerSender, Callable[[ChatLine], None]], Node]


@dataclass(frozen=True, slots=True)
class NodeStatus:
    """How near a node is to being done. See its attributes of these names."""

    over: Why | None = None
    settled: bool = False
    spent: bool = False
    only_ssh_guests_remain: bool = False
    card_keys: tuple[int, ...] = field(default=(), repr=False)  # of a player who is out for good
    log: OwnLog | None = field(default=None, repr=False)

    @classmethod
    def of(cls, node: Node, log: OwnLog | None = None) -> Self:
        is_out = node.spent and node.over in (Why.LEFT, Why.REMOVED)
        deals = node.table.play.dealer.deals if is_out else ()
        keys = (key for deal in deals for seat, key in deal.secrets.items() if seat == node.person)
        return cls(
            node.over, node.settled, node.spent, node.only_ssh_guests_remain, tuple(keys), log
        )


class Owner(Protocol):
    """Is called on the event loop."""

    def send(self, peer: Peer, frame: Value) -> None: ...

    def heard(self, line: ChatLine) -> None: ...

    def painted(self, scene: TableScene) -> None: ...

    def progressed(self, progress: NodeStatus) -> None: ...


@dataclass(frozen=True, slots=True)
class _Order:
    command: Command | None  # None: do one piece of work
    done: Future[NodeStatus] | None = None


class NodeRunner:
    def __init__(self, build: Build, presenter: Presenter, owner: Owner) -> None:
        self._owner = owner
        self._on_loop = Tasks().call_from_thread
        self._orders: queue.SimpleQueue[_Order | None] = queue.SimpleQueue()
        ended: Future[None] = Future()
        ended.set_running_or_notify_cancel()
        self._stopped = asyncio.wrap_future(ended)

        def run() -> None:
            try:
                self._run(build(self, self._hear), presenter)
            except BaseException as error:
                ended.set_exception(error)
            else:
                ended.set_result(None)

        threading.Thread(target=run, name="node", daemon=True).start()

    # On the event loop

    def tell(self, command: Command) -> None:
        self._orders.put(_Order(command))

    async def obeyed(self, command: Command | None) -> NodeStatus:
        """Raises what the command does, or EOFError if the node stops first."""
        done: Future[NodeStatus] = Future()
        self._orders.put(_Order(command, done))
        return await self.while_running(asyncio.wrap_future(done))

    async def while_running(self, awaitable: Awaitable[T]) -> T:
        """Raises EOFError if the node stops first."""
        waiting = asyncio.ensure_future(awaitable)
        either: list[asyncio.Future[Any]] = [waiting, self._stopped]
        try:
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if not waiting.done():
                raise EOFError("the node has stopped")
            return waiting.result()
        finally:
            waiting.cancel()

    async def catch_up(self) -> None:
        """Until the node has acted on all that it has been told."""
        with suppress(EOFError):
            await self.obeyed(None)

    async def stop(self) -> None:
        """Raises whatever crashed the node."""
        self._orders.put(None)
        await self._stopped

    # On the node's thread

    def send(self, peer: Peer, frame: Value) -> None:
        self._on_loop(partial(self._owner.send, peer, frame))

    def _hear(self, line: ChatLine) -> None:
        self._on_loop(partial(self._owner.heard, line))

    def _run(self, node: Node, presenter: Presenter) -> None:
        shown, told, busy, running = None, NodeStatus(), True, True
        logs = OwnLogs()
        while running:
            running = self._take_orders(node, 0 if busy else node.deadline() - time.monotonic())
            busy = running and node.work()
            if (progress := NodeStatus.of(node, logs.latest(node))) != told:
                told = progress
                self._on_loop(partial(self._owner.progressed, progress))
            if running and (scene := presenter.paint(node)) != shown:
                shown = scene
                self._on_loop(partial(self._owner.painted, scene))

    def _take_orders(self, node: Node, patience: float) -> bool:
        """Those that are waiting, or else the next to come in time. False: stop."""
        with suppress(queue.Empty):
            for _ in range(max(1, self._orders.qsize())):
                if (order := self._orders.get(timeout=max(0, patience))) is None:
                    return False
                _carry_out(order, node)
        return True


def _carry_out(order: _Order, node: Node) -> None:
    command, done = order.command, order.done
    if done and not done.set_running_or_notify_cancel():
        return
    try:
        if command:
            node.obey(command)
        else:
            node.work()
    except Exception as error:
        if not (done and command):
            raise
        done.set_exception(error)
    else:
        if done:
            done.set_result(NodeStatus.of(node))
