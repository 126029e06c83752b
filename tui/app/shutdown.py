"""Exiting cleanly when the terminal closes or a signal comes."""

import asyncio
import os
import signal
import sys
from functools import partial

from textual.app import App

from tui.streams import mute


def exit_on_signals(app: App[None]) -> None:
    """Turn the signals that would kill the app into an ordinary exit."""
    if sys.platform == "win32":
        return

    loop = asyncio.get_running_loop()

    def handle(number: int, _frame: object) -> None:
        _mute_dead_terminal()  # at once, since the loop may be about to write to it
        loop.call_soon_threadsafe(partial(app.exit, return_code=128 + number))

    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)


def _mute_dead_terminal() -> None:
    """Discard output to a closed terminal: it would kill Textual's writer and hang the app."""
    for descriptor in (1, 2):
        try:
            os.write(descriptor, b"")
        except OSError:
            mute(descriptor)
