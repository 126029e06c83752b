"""Writing down a fault of our own. The traceback holds no variables, so no keys or cards."""

import traceback
from contextlib import suppress

from netcore.errors import Problem
from netcore.record.home import Home

CRASH_FILE = "crash.txt"


def crash_note(error: BaseException, home: Home, *, for_guest: bool = False) -> str:
    """One sentence for the player. An SSH guest is shown none of the host's paths."""
    note = f"monsterboo stopped on a fault of its own ({type(error).__name__})"
    with suppress(Problem):
        home.save(CRASH_FILE, "".join(traceback.format_exception(error)).encode(errors="replace"))
        where = f"the host's {CRASH_FILE}" if for_guest else home.path / CRASH_FILE
        return f"{note}; please report it with {where}."
    return f"{note}."


def hand_over(guests_home: Home, home: Home) -> None:
    """A guest's home is destroyed when the door shuts."""
    with suppress(OSError, Problem):
        home.save(CRASH_FILE, (guests_home.path / CRASH_FILE).read_bytes())
        (guests_home.path / CRASH_FILE).unlink()
