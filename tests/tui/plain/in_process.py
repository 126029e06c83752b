"""The real command in line mode, in this process: in virtual time, on a network in memory.

It is used as `Programs` is. Time passes only while a test waits for something.
"""

import asyncio
import io
import re
import sys
import threading
from contextlib import ExitStack, redirect_stdout, suppress
from types import SimpleNamespace
from unittest.mock import patch

from netcore.client.session import Session
from netcore.errors import Problem
from netcore.ports.platform import Platform
from tests.support.fast_group import fast_group
from tests.support.memory_ports import InlineWorkers, MemoryNetwork
from tests.support.virtual_time import VirtualClock, VirtualLoop
from tests.tui.plain.program import PATIENCE, Players
from tui.cli import cli
from tui.plain.console import Console


class LoopWithoutThreads(VirtualLoop):
    def run_in_executor(self, executor, job, *arguments):
        return self.create_task(InlineWorkers().run(lambda: job(*arguments)))


class MemoryConsole(Console):
    def __init__(self, on_text, terminal):
        super().__init__(hang_up=None, remote=False)
        self._on_text, self.scripted = on_text, not terminal
        self._free_slots = threading.Semaphore(sys.maxsize)  # no thread is there to wait for one

    def say(self, *lines):
        with redirect_stdout(io.StringIO()) as printed:
            super().say(*lines)
        self._on_text(printed.getvalue())

    def ring(self):
        pass

    def _listen(self):
        pass


class Player:
    def __init__(self, loop, listeners, home, arguments, terminal):
        self.text, self._seen = "", 0
        self._loop, self.network, self._news = loop, MemoryNetwork(listeners), asyncio.Event()
        self._task = loop.create_task(self._run(home, arguments, terminal))
        self._task.add_done_callback(lambda _: self._news.set())

    def type(self, *lines):
        with patch("sys.stdin", SimpleNamespace(encoding="utf-8")):
            for line in "\n".join(map(str, lines)).split("\n"):
                self._console._deliver(line.encode())

    def end_input(self):
        self._loop.call_soon(self._console._lines.put_nowait, EOFError())

    def expect(self, pattern):
        """The next match in what has not been looked at yet."""
        found = self._wait_for(lambda: re.compile(pattern).search(self.text, self._seen))
        assert found, f"no {pattern!r} after:\n{self.text[-3000:]}"
        self._seen = found.end()
        return found

    def finish(self):
        assert self._wait_for(self._task.done), f"still running after:\n{self.text[-3000:]}"
        return self._task.result()

    def kill(self):
        """The others hear no goodbye."""
        self._loop.call_soon(self.network.unplug)
        self._loop.call_soon(self._task.cancel)
        with suppress(asyncio.CancelledError):
            self.finish()

    def _wait_for(self, condition):
        async def wait():
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    while not (condition() or self._task.done()):
                        self._news.clear()
                        await self._news.wait()

        self._loop.run_until_complete(wait())
        if self._task.done() and not self._task.cancelled():
            self._task.result()
        return condition()

    def _print(self, text):
        self.text += text
        self._news.set()

    async def _run(self, home, arguments, terminal):
        self._console = MemoryConsole(self._print, terminal)
        try:
            await self._job_of(home, arguments, terminal)(self._console)
        except Problem as problem:
            self._print(f"{problem}\n")
            return 1
        except EOFError:
            pass
        return 0

    def _job_of(self, home, arguments, terminal):
        """Run the command up to where it would start an event loop, and give what it would run."""
        with (
            patch.dict("os.environ", MONSTERBOO_HOME=str(home)),
            patch("sys.stdin", SimpleNamespace(isatty=lambda: terminal)),
            patch("tui.plain.console.run", lambda job, **_: job),
        ):
            return cli.main(["--plain", *arguments], standalone_mode=False)


class InProcess(Players):
    def __init__(self, folder):
        self.folder, self.listeners = folder, {}
        self._started, self._latest_at = [], {}

    def __enter__(self):
        self._stack = stack = ExitStack()
        runner = asyncio.Runner(loop_factory=LoopWithoutThreads)
        stack.enter_context(fast_group())
        self._loop = stack.enter_context(runner).get_loop()
        clock = SimpleNamespace(monotonic=self._loop.time)
        for module in ("console", "conversation"):
            stack.enter_context(patch(f"tui.plain.{module}.time", clock))
        stack.enter_context(patch("tui.present.room.next_step.monotonic", self._loop.time))
        for module in ("tui.cli", "tui.cli.tables"):
            stack.enter_context(patch(f"{module}.new_session", self._new_session))
        return self

    def __exit__(self, *_):
        with self._stack:
            for player in self._started:
                player.kill()

    def monsterboo(self, name, arguments, *, terminal=False):
        home, words = self.home(name), self.command_line(name, arguments)
        player = self._latest_at[home] = Player(self._loop, self.listeners, home, words, terminal)
        self._started.append(player)
        self.sleep(0)
        return player

    def sleep(self, seconds):
        self._loop.run_until_complete(asyncio.sleep(seconds))

    def _new_session(self, home, me, flow):
        network = self._latest_at[home.path].network
        return Session(Platform(home, network, InlineWorkers(), VirtualClock()), me, flow)
