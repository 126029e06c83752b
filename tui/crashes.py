"""Recording our own bugs in a crash file. The traceback holds no variables, so no keys or cards."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from netcore.errors import Problem
from netcore.platform.home import Home

CRASH_FILE = "crash.txt"
SEAT_IS_KEPT = "Your seat is kept; run `monsterboo resume` to take it again."


def crash_note(error: BaseException, home: Home, *, for_guest: bool = False) -> str:
    """Write the crash file, and return what to tell the player when the program has to stop."""
    note = f"monsterboo stopped on a fault of its own ({_kind(error)})"
    note += _write(error, home, for_guest)
    return f"{note}\n{SEAT_IS_KEPT}" if SEAT_IS_KEPT in getattr(error, "__notes__", ()) else note


def bug_handler(
    tell: Callable[[str], None], home: Home, *, for_guest: bool = False
) -> Callable[[object, dict[str, Any]], None]:
    """Return an event loop's exception handler, for the bugs that do not stop the program.

    It reports only the first, since a peer may be able to repeat it.
    """
    told = False

    def handle(_loop: object, context: dict[str, Any]) -> None:
        nonlocal told
        bug = context.get("exception")
        if bug and not (told or isinstance(bug, ConnectionError)):  # Windows reports each reset
            told = True
            note = f"monsterboo met a fault of its own ({_kind(bug)}) and is carrying on"
            tell(note + _write(bug, home, for_guest))

    return handle


def _kind(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return type(error).__name__


def _write(error: BaseException, home: Home, for_guest: bool) -> str:
    """Write the crash file, and return the end of a sentence that asks for a report.

    An SSH guest is shown none of the host's paths.
    """
    with suppress(Problem):
        home.save(CRASH_FILE, "".join(traceback.format_exception(error)).encode(errors="replace"))
        where = f"the host's {CRASH_FILE}" if for_guest else home.path / CRASH_FILE
        return f"; please report it with {where}."
    return "."


def move_to_host(guests_home: Home, home: Home) -> None:
    """Move a guest's crash file to the host's home, since the guest's home will be deleted."""
    with suppress(OSError, Problem):
        home.save(CRASH_FILE, (guests_home.path / CRASH_FILE).read_bytes())
        (guests_home.path / CRASH_FILE).unlink()
