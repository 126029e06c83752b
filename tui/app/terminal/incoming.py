"""Cutting whatever a terminal sends into characters, escape sequences and pastes."""

import codecs
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

ESCAPE_WAIT = 0.1  # seconds, after which a lone escape is the Esc key
BYTE_WAIT = 0.25  # for the rest of a character
SEQUENCE_WAIT = 1.0  # for the rest of a sequence, whose end would otherwise be taken for keys
PASTE_WAIT = 3.0  # for more of a paste, whose end may have been lost
MAX_SEQUENCE = 4_096
MAX_PASTE = 20_000  # characters; the rest is dropped

ESCAPE = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_WHOLE = re.compile(
    r"""\x1b(?: \[\[[A-E] | \[(?![M\[])[0-?]*+[ -/]*+[@-~] | O[0-9;]*+[@-~]
    | (?P<unasked> \[M... | [\]P_][^\x07\x1b]*+(?:\x07|\x1b\\)))""",
    re.VERBOSE | re.DOTALL,
)
_BEGUN = re.compile(r"\x1b\[(?:M.{0,2}|\[|[0-?]*+[ -/]*+)", re.DOTALL)
_OR_ALT = re.compile(r"\x1b(?:O[0-9;]*+|[\]P_][^\x07\x1b]*+\x1b?)?")
# In kitty's key mode, which another program may have left on, text comes as its code points.
_KITTY_TEXT = re.compile(r"\x1b\[[0-9:]*;[0-9]*(?::[12])?;([0-9:]+)u")
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


class Pasted(NamedTuple):
    """Text that the terminal marked as a paste."""

    text: str


class Decoder:
    """Turns bytes into text. Where UTF-8 is expected, invalid bytes are taken as Latin-1."""

    def __init__(self, encoding: str) -> None:
        try:
            name = codecs.lookup(encoding).name.replace("ascii", "utf-8")
        except LookupError:
            name = "utf-8"
        self._decoder = codecs.getincrementaldecoder(name)("surrogateescape")
        self._last = 0.0

    def decode(self, data: bytes, now: float) -> str:
        """Return the text completed so far. Call this with no data too, so that waits can end."""
        self._last = now if data else self._last
        try:
            text = self._decoder.decode(data, final=now - self._last >= BYTE_WAIT)
        except UnicodeError:
            self._decoder.reset()
            return ""
        return text.translate(_LATIN_1)


class Splitter:
    """Cuts a stream of text into pieces, waiting briefly for the rest of an unfinished one."""

    def __init__(self) -> None:
        self._rest = ""
        self._paste: str | None = None
        self._last = 0.0

    def split(self, text: str, now: float) -> Iterator[str | Pasted]:
        """Yield the pieces completed so far. Call this with no text too, so that waits can end."""
        self._last = now if text else self._last
        self._rest += text
        while (pieces := self._next(now - self._last)) is not None:
            yield from pieces

    def _next(self, silence: float) -> list[str | Pasted] | None:
        """Take the next pieces from the buffer, or return None if more input is needed."""
        rest = self._rest
        if self._paste is not None:
            return self._more_of_the_paste(self._paste, silence)
        if not rest.startswith(ESCAPE):
            return list(self._take(len(rest.partition(ESCAPE)[0]))) or None
        if whole := _WHOLE.match(rest):
            sequence = self._take(whole.end())
            if sequence == _PASTE_START:
                self._paste = ""
                return []
            typed = _KITTY_TEXT.fullmatch(sequence)
            return list(_characters(typed[1])) if typed else [sequence] * (not whole["unasked"])
        if begun := _BEGUN.match(rest):
            if begun.end() == len(rest) < MAX_SEQUENCE and silence < SEQUENCE_WAIT:
                return None
            self._take(begun.end())
            return []
        if _OR_ALT.fullmatch(rest) and len(rest) < MAX_SEQUENCE and silence < ESCAPE_WAIT:
            return None
        return [self._take(2 if rest[1:2].isprintable() or rest[1] == "\x7f" else 1)]

    def _more_of_the_paste(self, so_far: str, silence: float) -> list[str | Pasted] | None:
        text, end, self._rest = self._rest.partition(_PASTE_END)
        if end or silence >= PASTE_WAIT:
            self._paste = None
            return [Pasted((so_far + text)[:MAX_PASTE])]
        text, self._rest = text[: -len(_PASTE_END)], text[-len(_PASTE_END) :]
        self._paste = (so_far + text)[:MAX_PASTE]
        return None

    def _take(self, length: int) -> str:
        taken, self._rest = self._rest[:length], self._rest[length:]
        return taken


def _characters(code_points: str) -> Iterator[str]:
    for digits in code_points.split(":"):
        if 0 < len(digits) < 8 and 0x20 <= (code := int(digits)) <= sys.maxunicode:
            yield chr(code)
