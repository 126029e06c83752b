"""Going down in good order when the terminal closes, a signal comes or the code fails."""

import asyncio
import os
import signal
import sys
import traceback
from contextlib import suppress

from textual.app import App
from textual.worker import WorkerFailed

from netcore.errors import Problem
from netcore.record.home import Home
from tui.streams import mute

CRASH_FILE = "crash.txt"


def exit_on_signals(app: App[None]) -> None:
    """Turn the signals that would kill the app into an ordinary exit."""
    if sys.platform == "win32":
        return

    def stop(number: signal.Signals) -> None:
        app.exit(return_code=128 + number)

    loop = asyncio.get_running_loop()

    def handle(number: int, _frame: object) -> None:
        _mute_dead_terminal()  # at once, since the loop may be about to write to it
        loop.call_soon_threadsafe(stop, signal.Signals(number))

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)


def _mute_dead_terminal() -> None:
    """A write to a closed terminal kills Textual's writer thread, and then the app hangs."""
    for descriptor in (1, 2):
        try:
            os.write(descriptor, b"")
        except OSError:
            mute(descriptor)


def crash_note(error: BaseException, home: Home | None) -> str:
    """One sentence for the player. The traceback, which holds no variables, goes to a file."""
    if isinstance(error, WorkerFailed):
        error = error.error
    note = f"monsterboo stopped on a fault of its own ({type(error).__name__})"
    if home:
        with suppress(Problem):
            home.save(CRASH_FILE, "".join(traceback.format_exception(error)).encode())
            return f"{note}; please report it with {home.path / CRASH_FILE}."
    return f"{note}."
