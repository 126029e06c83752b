"""What kind of terminal, if any, a command is talking to."""

import os
import sys

from netcore.errors import Problem


def has_screen() -> bool:
    streams = (sys.stdin, sys.stdout)
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


def wants_line_mode(asked: bool) -> bool:
    """Raises a Problem if neither line mode nor the app can be meant."""
    if asked or os.environ.get("TERM") == "dumb":
        return True
    if not has_screen():
        raise Problem(
            "There is no terminal to draw on; run this in one, or add --plain for line mode."
        )
    return False
