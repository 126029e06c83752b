"""What the processes of all guests have in common, as a door sees them.

Each ends, keeping its seat, when a pipe from the door closes. So it cannot outlive the host.
"""

import asyncio
import os
import subprocess
import sys
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from netcore.errors import Problem, cause_of
from netcore.phrases import Phrase, phrase
from netcore.platform.home import VARIABLE

STOPPING_TIME = 8.0  # seconds to end by itself, before it is killed
FAULT = phrase(
    "The host's monsterboo met a fault of its own. Connect again, and any seat is still yours."
)

# Options of Popen by which Ctrl+C, or closing the host's terminal, does not reach a process.
DETACHED: dict[str, Any]
if sys.platform == "win32":
    DETACHED = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:
    DETACHED = {"start_new_session": True}

_NEEDED_TO_RUN = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")  # by some Pythons
_NEEDED_ON_WINDOWS = ("SYSTEMROOT", "PATH")  # for sockets, and to find libraries


class GuestProcess(ABC):
    """The process that runs one guest's client."""

    def __init__(self) -> None:
        self.stopping = asyncio.Event()
        self.stop_reason: Phrase | None = None  # why the door stopped it

    def stop(self, stop_reason: Phrase | None = None) -> None:
        """Ask the process to end, and kill it if it has not done so in time."""
        if not self.stopping.is_set():
            self.stopping.set()
            self.stop_reason = stop_reason
            self._close_pipe()
            asyncio.get_running_loop().call_later(STOPPING_TIME, self._kill)

    async def close(self) -> None:
        self.stop()
        try:
            await self.wait()
        finally:
            self._kill()

    @abstractmethod
    async def wait(self) -> int:
        """Wait for the process to end, and return its exit code."""

    @abstractmethod
    def _close_pipe(self) -> None: ...

    @abstractmethod
    def _kill(self) -> None:
        """Kill the process, unless it has ended."""


def command(module: str) -> list[str]:
    return [sys.executable, "-P", "-m", module]


def environment(folder: Path) -> dict[str, str]:
    """Pass on enough to find the code that the host runs, and nothing else of the host's."""
    needed = _NEEDED_TO_RUN + (_NEEDED_ON_WINDOWS if os.name == "nt" else ())
    return {
        **{name: os.environ[name] for name in needed if name in os.environ},
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        **dict.fromkeys(("HOME", "TMPDIR", VARIABLE), str(folder)),
    }


def cannot_start(error: OSError) -> Problem:
    return Problem(
        phrase(
            "The host's machine cannot start your game ({cause}). Tell the host.",
            cause=cause_of(error),
        )
    )
