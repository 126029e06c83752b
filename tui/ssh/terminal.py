"""A guest's terminal: what their client says of it, cut down to harmless values, and its modes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

USUAL_SIZE = (80, 24)
MAX_SIZE = (400, 150)  # columns and rows; drawing costs the host time and memory

_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,39}")
_NO_SCREEN = ("", "dumb", "unknown")
_ALTERNATE_SCREEN = b"\x1b[?1049"
# No reports of mouse, focus or paste; the first screen, with its cursor and wrapping.
_AS_FOR_A_SHELL = b"\x1b[0m\x1b[?1000;1002;1004;1006;1015;2004;2026l\x1b[?1049l\x1b[?7;25h"


@dataclass(frozen=True, slots=True)
class Terminal:
    """The settings of a guest's terminal, which are safe to give to a process."""

    environment: Mapping[str, str]
    size: tuple[int, int] | None  # None if the client asked for no pseudo-terminal

    @property
    def plain(self) -> bool:
        return self.environment["TERM"] == "dumb"


def checked(term: str | None, size: tuple[int, int], sent: Mapping[bytes, bytes]) -> Terminal:
    """Make a Terminal from what the client sent, letting only harmless values through."""
    locale = next(filter(None, map(sent.get, (b"LC_ALL", b"LC_CTYPE", b"LANG"))), b"utf8")
    environment = {"LANG": "C.UTF-8" if b"utf8" in locale.lower().replace(b"-", b"") else "C"}
    if term is None or term in _NO_SCREEN:
        environment["TERM"] = "dumb"
    else:
        environment["TERM"] = term if _TERM.fullmatch(term) else "xterm"
    if sent.get(b"COLORTERM") in (b"truecolor", b"24bit"):
        environment["COLORTERM"] = "truecolor"
    if sent.get(b"NO_COLOR"):
        environment["NO_COLOR"] = "1"
    return Terminal(environment, None if term is None else bounded(*size))


def bounded(columns: int, rows: int) -> tuple[int, int]:
    """Limit a terminal's size. A client that does not know its size says zero."""
    return min(columns or USUAL_SIZE[0], MAX_SIZE[0]), min(rows or USUAL_SIZE[1], MAX_SIZE[1])


class ScreenTracker:
    """Tracks whether the output has switched the terminal to its alternate screen.

    A process that is killed cannot switch it back, so the door does.
    """

    def __init__(self) -> None:
        self._tail, self._is_alternate = b"", False

    def watch(self, output: bytes) -> None:
        seen = self._tail + output
        if (at := seen.rfind(_ALTERNATE_SCREEN, 0, -1)) >= 0:
            self._is_alternate = seen[at + len(_ALTERNATE_SCREEN)] == ord("h")
        self._tail = seen[-len(_ALTERNATE_SCREEN) :]

    def restoring(self) -> bytes:
        """Return the escape codes, if any are needed, that make the terminal fit for a shell."""
        return _AS_FOR_A_SHELL if self._is_alternate else b""
