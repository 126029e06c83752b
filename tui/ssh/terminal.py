"""What a guest's client says about its terminal, cut down to values that we know are harmless."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

USUAL_SIZE = (80, 24)
MAX_SIZE = (400, 150)  # columns and rows; drawing costs the host time and memory

_TERM = re.compile(r"[A-Za-z0-9][A-Za-z0-9.+_-]{0,39}")
_NO_SCREEN = ("", "dumb", "unknown")


@dataclass(frozen=True, slots=True)
class Terminal:
    environment: Mapping[str, str]
    size: tuple[int, int] | None  # None if the client asked for no pseudo-terminal

    @property
    def plain(self) -> bool:
        return self.environment["TERM"] == "dumb"


def checked(term: str | None, size: tuple[int, int], sent: Mapping[bytes, bytes]) -> Terminal:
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
    """A client that does not know its size says zero."""
    return min(columns or USUAL_SIZE[0], MAX_SIZE[0]), min(rows or USUAL_SIZE[1], MAX_SIZE[1])
