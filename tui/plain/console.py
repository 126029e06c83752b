"""Reading and printing whole lines, with no cursor movement or colour."""

import asyncio
import os
import signal
import sys
import threading
import time
import unicodedata
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from netcore.platform.home import Home
from netcore.text import needed_invisibles
from tui.crashes import bug_handler
from tui.streams import mute

MAX_LINE_BYTES = 2_000  # the rest of a longer line is dropped
MAX_WAITING_LINES = 64  # after which a script is left to wait in its pipe
SCRIPT_BURST = 4  # no person sends so many lines in one packet
PASTE_GAP = 0.1  # seconds between two lines, at most, if they were pasted
INTERRUPTED = 128 + signal.SIGINT


@dataclass(frozen=True, slots=True)
class InputLine:
    """A line of input, and when it arrived."""

    text: str
    at: float  # by `time.monotonic`


class Console:
    """Standard input and output for line mode.

    `scripted` is true if the input seems to come from a program. With `remote`, a pipe may have a
    person at its far end, as it has under `ssh -T`. `hang_up` is called if the terminal or the
    output is lost.
    """

    def __init__(self, hang_up: Callable[[], None], *, remote: bool) -> None:
        self._terminal = os.isatty(0)
        self.scripted = not (self._terminal or remote)
        self._hang_up = hang_up
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[InputLine | Exception] = asyncio.Queue()
        self._free_slots = threading.Semaphore(MAX_WAITING_LINES)
        self._ending: Exception | None = None  # EOFError, or a bug in the reading
        self._put_back: list[InputLine] = []
        # A thread, because Windows cannot wait for a console or a pipe on an event loop.
        threading.Thread(target=self._listen, name="input", daemon=True).start()

    def say(self, *lines: str) -> None:
        text = "".join(f"{_printable(line)}\n" for line in lines)
        try:
            print(text, end="", flush=True)
        except OSError:  # nobody is listening
            mute(sys.stdout.fileno())
            self._hang_up()

    def ring(self) -> None:
        if self._terminal and os.isatty(1):
            with suppress(OSError):
                os.write(1, b"\a")

    async def read(self) -> InputLine:
        """Return the next line. Raises EOFError at the end of input."""
        await asyncio.sleep(0)  # or an endless script would starve the game
        if self._put_back:
            return self._put_back.pop(0)
        if isinstance(line := self._ending or await self._lines.get(), Exception):
            self._ending = line
            raise line
        self._free_slots.release()
        return line

    async def read_paste(self) -> list[InputLine]:
        """Read a line and any that were pasted with it. A script's lines are taken one by one."""
        lines = [await self.read()]
        with suppress(TimeoutError, EOFError):
            while not self.scripted and len(lines) < MAX_WAITING_LINES:
                async with asyncio.timeout(PASTE_GAP):
                    lines.append(await self.read())
        return lines

    def put_back(self, *lines: InputLine) -> None:
        self._put_back[:0] = lines

    def _listen(self) -> None:
        try:
            self._deliver_all()
            if self._terminal and not os.isatty(0):  # a closed window is not a wish to leave
                self._loop.call_soon_threadsafe(self._hang_up)
                return
            ending: Exception = EOFError()
        except Exception as bug:
            ending = bug
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._lines.put_nowait, ending)

    def _deliver_all(self) -> None:
        rest = b""
        while chunk := _next_chunk():
            *lines, rest = (rest + chunk).split(b"\n")
            rest = rest[:MAX_LINE_BYTES]
            if len(lines) >= SCRIPT_BURST and not self._terminal:
                self.scripted = True
            for line in lines:
                self._deliver(line)
        if rest and os.isatty(0) == self._terminal:
            self._deliver(rest)

    def _deliver(self, raw: bytes) -> None:
        text = raw[:MAX_LINE_BYTES].decode(sys.stdin.encoding, "replace")
        text = unicodedata.normalize("NFC", text)  # some keyboards send ä as an a and two dots
        line = InputLine(text.removeprefix("\ufeff").strip(), time.monotonic())
        self._free_slots.acquire()
        self._loop.call_soon_threadsafe(self._lines.put_nowait, line)


def run(job: Callable[[Console], Coroutine[Any, Any, None]], *, remote: bool = False) -> int:
    """Run `job` and return the exit code. A signal or a lost terminal cancels it."""
    code = 0

    async def main() -> None:
        task = asyncio.current_task()

        def stop(exit_code: int = 1) -> None:
            nonlocal code
            if task and not code:
                code = exit_code
                task.cancel()

        if sys.platform != "win32":  # there, asyncio's own handling of Ctrl+C is enough
            for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop, 128 + number)
        console = Console(stop, remote=remote)
        handler = bug_handler(console.say, Home.default(), for_guest=remote)
        asyncio.get_running_loop().set_exception_handler(handler)
        await job(console)

    try:
        asyncio.run(main())
    except EOFError:
        return 0
    except (asyncio.CancelledError, KeyboardInterrupt):
        return code or INTERRUPTED
    return code


def _next_chunk() -> bytes:
    """Read from standard input, and return empty bytes at its end.

    It is unbuffered, since a thread that waits inside a buffer's lock makes Python's exit crash.
    """
    try:
        chunk: bytes = sys.stdin.buffer.raw.read(MAX_LINE_BYTES)  # type: ignore[union-attr]
    except (OSError, AttributeError):  # the latter if there is no standard input at all
        return b""
    return chunk


def _printable(text: str) -> str:
    needed = needed_invisibles(text)
    return "".join(c if c.isprintable() or at in needed else " " for at, c in enumerate(text))
