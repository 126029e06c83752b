"""A guest's process as the door sees it: a pseudo-terminal or a socket, and a control pipe.

The process ends, keeping its seat, when the control pipe closes. So it cannot outlive the host.
"""

import asyncio
import fcntl
import os
import socket
import struct
import subprocess
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import ExitStack, suppress

from netcore.errors import Problem, cause_of
from netcore.phrases import Phrase, phrase
from netcore.platform.home import VARIABLE, Home
from tui.ssh.guest_config import GuestConfig
from tui.ssh.terminal import Terminal

STOPPING_TIME = 8.0  # seconds to end by itself, before it is killed
CHUNK = 1 << 15
_POLL = 0.02
_END_OF_FILE = b"\x04"
_LOADER_PATHS = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")  # some Pythons need them


class GuestProcess:
    """A running `tui.ssh_guest`. Making one raises Problem if it cannot be started."""

    def __init__(self, config: GuestConfig, home: Home, terminal: Terminal, lease: int) -> None:
        self.stopping = asyncio.Event()
        self.stop_reason: Phrase | None = None  # why the door stopped it
        self._terminal = terminal
        self._loop = asyncio.get_running_loop()
        try:
            with ExitStack() as theirs, ExitStack() as ours:
                home.path.mkdir(mode=0o700, exist_ok=True)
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
                    [sys.executable, "-P", "-m", "tui.ssh_guest", str(control_pipe)],
                    stdin=far_end,
                    stdout=far_end,
                    stderr=far_end,
                    pass_fds=(control_pipe, lease),
                    cwd=home.path,
                    env=_environment(home, terminal),
                    start_new_session=True,
                )
                ours.pop_all()
        except OSError as error:
            raise Problem(
                phrase(
                    "The host's machine cannot start your game ({cause}). Tell the host.",
                    cause=cause_of(error),
                )
            ) from error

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

    def stop(self, stop_reason: Phrase | None = None) -> None:
        """Ask the process to end, and kill it if it has not done so in time."""
        if not self.stopping.is_set():
            self.stopping.set()
            self.stop_reason = stop_reason
            os.close(self._control_pipe)
            self._loop.call_later(STOPPING_TIME, self._process.kill)  # harmless once it has ended

    async def wait(self) -> int:
        """Return the exit code, which is 0 if the door stopped the process and gave a reason."""
        while (code := self._process.poll()) is None:
            await asyncio.sleep(_POLL)
        return 0 if self.stop_reason else code if code >= 0 else 128 - code

    async def close(self) -> None:
        self.stop()
        try:
            await self.wait()
        finally:
            self._process.kill()
            self._loop.remove_writer(self._fd)
            os.close(self._fd)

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


def _environment(home: Home, terminal: Terminal) -> dict[str, str]:
    """Pass on enough to find the code that the host runs, and nothing else of the host's."""
    return {
        **{name: os.environ[name] for name in _LOADER_PATHS if name in os.environ},
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        **dict.fromkeys(("HOME", "TMPDIR", VARIABLE), str(home.path)),
        **terminal.environment,
    }
