"""Recording our own bugs in a crash file. The traceback holds no variables, so no keys or cards."""

import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from netcore.errors import Problem
from netcore.phrases import phrase
from netcore.platform.home import Home
from tui.language import _, say, sentences

CRASH_FILE = "crash.txt"
SEAT_IS_KEPT = phrase("Your seat is kept; run `monsterboo resume` to take it again.")
_HAD_A_SEAT = "The player had a seat in a game."  # not translated


def crash_note(error: BaseException, home: Home, *, for_guest: bool = False) -> str:
    """Write the crash file, and return what to tell the player when the program has to stop."""
    stopped = _("monsterboo stopped on a fault of its own ({kind}).", kind=_kind(error))
    note = sentences(stopped, _write(error, home, for_guest))
    had_a_seat = _HAD_A_SEAT in getattr(error, "__notes__", ())
    return f"{note}\n{say(SEAT_IS_KEPT)}" if had_a_seat else note


def mark_seat_as_kept(error: BaseException) -> None:
    """Have `crash_note` tell the player how to take their seat again."""
    error.add_note(_HAD_A_SEAT)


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
            note = _(
                "monsterboo met a fault of its own ({kind}) and is carrying on.", kind=_kind(bug)
            )
            tell(sentences(note, _write(bug, home, for_guest)))

    return handle


def _kind(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return type(error).__name__


def _write(error: BaseException, home: Home, for_guest: bool) -> str | None:
    """Write the crash file, and if that can be done, return a sentence that asks for a report.

    An SSH guest is shown none of the host's paths.
    """
    with suppress(Problem):
        home.save(CRASH_FILE, "".join(traceback.format_exception(error)).encode(errors="replace"))
        if for_guest:
            return _("Please report it, with the host's {file}.", file=CRASH_FILE)
        return _("Please report it, with {file}.", file=home.locate(CRASH_FILE))
    return None


def move_to_host(guests_home: Home, home: Home) -> None:
    """Move a guest's crash file to the host's home, since the guest's home will be deleted."""
    with suppress(OSError, Problem):
        home.save(CRASH_FILE, (guests_home.path / CRASH_FILE).read_bytes())
        (guests_home.path / CRASH_FILE).unlink()
