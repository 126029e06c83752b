"""The standard streams, made safe to write anything to."""

import io
import os
import sys


def allow_any_text() -> None:
    """Set up the standard streams so that any name can be written to them.

    A name must not crash a terminal that lacks its script, nor be lost on its way to a file.
    """
    # For a file or a pipe, Windows picks a code page of one script. Elsewhere the locale is meant.
    in_doubt = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8" if in_doubt else None, errors="replace")


def mute(descriptor: int) -> None:
    """Send all further writes nowhere, so that none can fail, not even Python's last flush."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
