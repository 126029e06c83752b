"""Runs a Node on a thread of its own, so that cryptography never blocks the event loop."""

import asyncio
import queue
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from netcore.codec import Value
from netcore.net.mesh import Mesh, Peer
from netcore.net.routes import Routes
from netcore.node.node import Node
from netcore.record.seat import routes_record
from netcore.session.scenes import TableScene

TICK = 0.05
MAX_REROUTES = 200  # saved in one game, however often a peer claims to have moved

T = TypeVar("T")


class Runner:
    """Also the go-between for the node and its mesh. Each link has at most one frame queued."""

    def __init__(
        self, paint: Callable[[Node], TableScene], show: Callable[[TableScene], None]
    ) -> None:
        self.mesh = Mesh(self)
        self.settled = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._paint, self._show = paint, show
        self._jobs: queue.SimpleQueue[Callable[[Node], object] | None] = queue.SimpleQueue()
        self._reroutes = 0
        self._thread_done: Future[None] = Future()
        self._stopped = asyncio.wrap_future(self._thread_done)

    def start(
        self, build: Callable[[], Node], revise: Callable[[Node], Node] | None = None
    ) -> None:
        """`revise` may swap the node for another between one piece of work and the next."""

        def run() -> None:
            try:
                self._run(build(), revise or (lambda node: node))
            except BaseException as error:
                self._thread_done.set_exception(error)
            else:
                self._thread_done.set_result(None)

        self._thread_done.set_running_or_notify_cancel()
        threading.Thread(target=run, name="node", daemon=True).start()

    def post(self, job: Callable[[Node], object]) -> None:
        self._jobs.put(job)

    async def call(self, job: Callable[[Node], T]) -> T:
        """Raises EOFError if the node stops first."""
        result: Future[T] = Future()

        def run(node: Node) -> None:
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(job(node))
                except Exception as error:
                    result.set_exception(error)

        self.post(run)
        return await self.while_running(asyncio.wrap_future(result))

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

    async def stop(self) -> None:
        """Finish the jobs in hand, then close the links. Raises whatever crashed the node."""
        stopping = asyncio.ensure_future(self._stop())
        try:
            await asyncio.shield(stopping)
        finally:
            await stopping  # even if cancelled, leave no thread writing to files about to close

    async def _stop(self) -> None:
        with suppress(EOFError):
            await self.call(lambda node: node.work())
        await self.mesh.close()
        self._jobs.put(None)
        await self._stopped

    def send(self, peer: Peer, frame: Value) -> None:
        self._on_loop(lambda: self.mesh.send(peer, frame))

    def linked(self, peer: Peer, up: bool) -> None:
        self.post(lambda node: node.gossip.linked(peer, up))

    async def received(self, peer: Peer, frame: Value) -> None:
        await self.call(lambda node: node.receive(peer, frame))

    def rerouted(self, routes: Routes) -> None:
        def save(node: Node) -> None:
            with suppress(OSError):  # the old routes will most likely do
                node.kit.journal_file.append([routes_record(routes.wire())], sync=True)

        self._reroutes += 1
        if self._reroutes <= MAX_REROUTES:
            self.post(save)

    def _run(self, node: Node, revise: Callable[[Node], Node]) -> None:
        shown, busy = None, True
        while True:
            with suppress(queue.Empty):
                for _ in range(max(1, self._jobs.qsize())):
                    if (job := self._jobs.get(timeout=0 if busy else TICK)) is None:
                        return
                    job(node)
            busy = node.work()
            node = revise(node)
            if (scene := self._paint(node)) != shown:
                shown = scene
                self._on_loop(partial(self._show, scene))
            if node.settled and not self.settled.is_set():
                self._on_loop(self.settled.set)

    def _on_loop(self, callback: Callable[[], None]) -> None:
        self._loop.call_soon_threadsafe(callback)
