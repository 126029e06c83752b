"""An SSH guest's process as the door sees it: a pseudo-terminal or socket, and a control pipe."""

import asyncio
import fcntl
import os
import socket
import struct
import subprocess
import termios
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from tui.guests.config import SshGuestConfig
from tui.guests.process import GuestProcess, command, environment
from tui.ssh.terminal import Terminal

CHUNK = 1 << 15
_POLL = 0.02
_END_OF_FILE = b"\x04"


class SshProcess(GuestProcess):
    """A running `tui.ssh_guest`. Making one raises OSError if it cannot be started."""

    def __init__(self, config: SshGuestConfig, home: Path, terminal: Terminal, lease: int) -> None:
        super().__init__()
        self._terminal = terminal
        self._loop = asyncio.get_running_loop()
        with ExitStack() as theirs, ExitStack() as ours:
            self._fd, far_end = _open_stdio(terminal)
            ours.callback(os.close, self._fd)
            theirs.callback(os.close, far_end)
            os.set_blocking(self._fd, False)
            self.resize(terminal.size)
            control_pipe, self._control_pipe = os.pipe()
            ours.callback(os.close, self._control_pipe)
            theirs.callback(os.close, control_pipe)
            os.write(self._control_pipe, config.line())
            self._process = subprocess.Popen(
                [*command("tui.ssh_guest"), str(control_pipe)],
                stdin=far_end,
                stdout=far_end,
                stderr=far_end,
                pass_fds=(control_pipe, lease),
                cwd=home,
                env={**environment(home), **terminal.environment},
                start_new_session=True,
            )
            ours.pop_all()

    async def read(self) -> bytes:
        """Return the next output, or empty bytes once the process has ended."""
        while True:
            await self._ready(self._loop.add_reader, self._loop.remove_reader)
            try:
                return os.read(self._fd, CHUNK)
            except BlockingIOError:
                continue
            except OSError:  # which is how a pseudo-terminal ends
                return b""

    async def write(self, data: bytes) -> None:
        with suppress(OSError):  # it has ended, as `read` will find
            while data:
                await self._ready(self._loop.add_writer, self._loop.remove_writer)
                with suppress(BlockingIOError):
                    data = data[os.write(self._fd, data) :]

    async def end_input(self) -> None:
        if not self._terminal.size:
            with suppress(OSError), socket.socket(fileno=os.dup(self._fd)) as connection:
                connection.shutdown(socket.SHUT_WR)
        elif self._terminal.plain:
            await self.write(_END_OF_FILE)

    def resize(self, size: tuple[int, int] | None) -> None:
        if size and self._terminal.size:
            columns, rows = size
            fcntl.ioctl(self._fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    async def wait(self) -> int:
        """Return the exit code, which is 0 if the door stopped the process and gave a reason."""
        while (code := self._process.poll()) is None:
            await asyncio.sleep(_POLL)
        return 0 if self.stop_reason else code if code >= 0 else 128 - code

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            self._loop.remove_writer(self._fd)
            os.close(self._fd)

    def _close_pipe(self) -> None:
        os.close(self._control_pipe)

    def _kill(self) -> None:
        self._process.kill()

    async def _ready(
        self, watch: Callable[[int, Callable[[], object]], None], forget: Callable[[int], object]
    ) -> None:
        ready = asyncio.Event()
        watch(self._fd, ready.set)
        try:
            await ready.wait()
        finally:
            forget(self._fd)


def _open_stdio(terminal: Terminal) -> tuple[int, int]:
    """Return our end and the process's end of a pseudo-terminal, or else of a socket."""
    if not terminal.size:
        near, far = socket.socketpair()
        return near.detach(), far.detach()
    ours, theirs = os.openpty()
    modes = termios.tcgetattr(theirs)
    off = bytes([os.fpathconf(theirs, "PC_VDISABLE")])
    for key in (termios.VQUIT, termios.VSUSP):  # there is no shell to come back to
        modes[tty.CC][key] = off
    if not terminal.plain:  # or a stray key would be printed into the rejoin code or the goodbye
        modes[tty.LFLAG] &= ~termios.ECHO
    termios.tcsetattr(theirs, termios.TCSANOW, modes)
    return ours, theirs
