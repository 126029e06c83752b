"""A Python program on a real pseudo-terminal."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
from pathlib import Path
from time import monotonic

PATIENCE = 90
_INHERITED = ("PATH", "HOME", "VIRTUAL_ENV", "PYTHONPATH", "LD_LIBRARY_PATH")
RICH = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}

_START = (
    "from functools import partial\n"
    "from tui.app.launch import *\n"
    "from tui import wiring\n"
    "home = Home.default()\n"
    "new_session = partial(wiring.new_session, home)\n"
)
MENU = f"{_START}raise SystemExit(run_menu(home, new_session))"


def session(flow):
    """Return a program that shows Ada's session. `flow` is a call of a function in `flows`."""
    return (
        f"{_START}from netcore.client.flows import *\n"
        "from tui.lifecycle import Lifecycle\n"
        f"start = lambda name: Lifecycle(new_session(Me(name), {flow}), home)\n"
        "raise SystemExit(run_session(home, 'Ada', start))"
    )


class Terminal:
    def __init__(self, program, home, environment=RICH):
        self.output = b""
        self._ours, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        self.process = subprocess.Popen(
            [sys.executable, "-c", program],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=Path(__file__).parents[3],
            env={**inherited, **environment, "MONSTERBOO_HOME": str(home)},
            preexec_fn=_take_terminal,
        )
        os.close(theirs)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self._ours is not None:
            os.close(self._ours)
            self._ours = None

    def type(self, keys):
        self.send(keys.encode())

    def send(self, data):
        os.write(self._ours, data)

    def read(self, seconds):
        """Return the next output: empty if none comes in time, and None at the end."""
        if not select.select([self._ours], [], [], max(seconds, 0))[0]:
            return b""
        try:
            data = os.read(self._ours, 1 << 16)
        except OSError:
            return None
        self.output += data
        return data or None

    def expect(self, words):
        """Read until these words come, from now on."""
        start, deadline = len(self.output), monotonic() + PATIENCE
        while words.encode() not in self.output[start:]:
            assert self.read(deadline - monotonic()), f"no {words!r} in {self.output[-2000:]!r}"

    def listen(self, seconds):
        """Return all the output that comes in this time, or until the program ends."""
        start, deadline = len(self.output), monotonic() + seconds
        while monotonic() < deadline and self.read(deadline - monotonic()) is not None:
            pass
        return self.output[start:]

    def finish(self):
        if self._ours is not None:
            self.listen(PATIENCE)
        return self.process.wait(PATIENCE)

    @property
    def echoes(self):
        return bool(termios.tcgetattr(self._ours)[3] & termios.ECHO)


def _take_terminal():
    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
