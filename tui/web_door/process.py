"""A web guest's process as the door sees it: lines of JSON on its standard input and output."""

import asyncio
import json
from contextlib import suppress
from typing import Any, Self

from netcore.tasks import Tasks
from tui.guests.config import WebGuestConfig
from tui.guests.process import DETACHED, GuestProcess, command, environment
from tui.guests.temp_folder import LeasedFolder

MAX_LINE = 1 << 22  # bytes of one message from the process
MAX_BACKLOG = 1 << 18  # bytes that it has not read; with more it counts as hung
SPARE_DELAY = 1.0  # seconds before the next spare starts, so that it does not slow this guest


class WebProcess(GuestProcess):
    """A running `tui.web_guest`. It waits for its configuration, and ends when its input does."""

    def __init__(self, process: asyncio.subprocess.Process) -> None:
        super().__init__()
        self.has_spoken = False
        assert process.stdin and process.stdout
        self._process, self._input, self._output = process, process.stdin, process.stdout

    @classmethod
    async def start(cls, folder: LeasedFolder) -> Self:
        """Raises OSError if it cannot be started."""
        process = await asyncio.create_subprocess_exec(
            *command("tui.web_guest"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=folder.lease,  # Windows can pass on no other descriptor
            limit=MAX_LINE,
            cwd=folder.path,
            env=environment(folder.path),
            **DETACHED,
        )
        return cls(process)

    @property
    def has_ended(self) -> bool:
        return self._process.returncode is not None

    def send(self, message: dict[str, Any]) -> None:
        self.write(json.dumps(message).encode() + b"\n")

    def write(self, line: bytes) -> None:
        if self._input.transport.get_write_buffer_size() > MAX_BACKLOG:
            self._kill()
        elif not self._input.is_closing():
            self._input.write(line)

    async def read(self) -> str:
        """Return the next line, or an empty one once the process has ended."""
        line = await self._output.readline()
        self.has_spoken |= bool(line)
        return line.decode().rstrip() if line.endswith(b"\n") else ""

    async def wait(self) -> int:
        await self._output.read()  # a full pipe would keep it from ending
        return await self._process.wait()

    async def discard(self) -> None:
        """End a process that has no guest, without waiting for it to finish loading."""
        self._kill()
        await self.close()

    def _close_pipe(self) -> None:
        self._input.close()

    def _kill(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()


class Launcher:
    """Starts guests' processes, and keeps a spare one ready, since loading takes half a second."""

    def __init__(self, folder: LeasedFolder) -> None:
        self._folder = folder
        self._spare: WebProcess | None = None
        self._starting = asyncio.Lock()
        self._tasks = Tasks()
        self._tasks.spawn_contained(self._start_spare(0))

    async def start(self, config: WebGuestConfig) -> WebProcess:
        """Raises OSError if the process cannot be started."""
        async with self._starting:
            process, self._spare = self._spare, None
            if not process or process.has_ended:
                process = await WebProcess.start(self._folder)
        process.write(config.line())
        self._tasks.spawn_contained(self._start_spare(SPARE_DELAY))
        return process

    async def close(self) -> None:
        async with self._starting:
            await self._tasks.close()
        if self._spare:
            await self._spare.discard()

    async def _start_spare(self, delay: float) -> None:
        await asyncio.sleep(delay)
        async with self._starting:
            with suppress(OSError):  # the next guest is told
                self._spare = self._spare or await WebProcess.start(self._folder)
