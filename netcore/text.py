"""Other people's text: cleaned before it is sent, and refused on arrival if it was not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from netcore.codec import Value, string
from netcore.errors import Malformed

# Refusal goes by fixed ranges, not by Unicode's tables, so every Python judges a log alike.
_REFUSED = (
    range(0x20),  # controls
    range(0x7F, 0xA0),
    range(0x061C, 0x061D),  # the bidirectional marks, embeddings, overrides and isolates
    range(0x200E, 0x2010),
    range(0x2028, 0x202F),  # with the line and paragraph separators
    range(0x2066, 0x206A),
)
# Python calls these printable, but they draw nothing: fillers, variation selectors, blank braille.
_BLANK = re.compile(
    r"[ \u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


@dataclass(frozen=True, slots=True)
class TextRule:
    cells: int  # a character counts as two if it may be wide

    def clean(self, text: str) -> str:
        """Our own input, made acceptable: one line, nothing invisible, cut to length."""
        spaced = " ".join(unicodedata.normalize("NFC", text).split())
        kept = "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        kept = kept.strip()[: self.cells]
        while _most_cells(kept) > self.cells:
            kept = kept[:-1]
        return kept.strip()

    def read(self, value: Value) -> str:
        text = string(value)
        if not text.strip(" ") or _most_cells(text) > self.cells:
            raise Malformed("some text is empty or too long")
        if any(ord(c) in refused for c in text for refused in _REFUSED):
            raise Malformed("some text holds control characters")
        return text


NAME = TextRule(cells=16)
TITLE = TextRule(cells=32)  # of a room
CHAT = TextRule(cells=200)
WORD = TextRule(cells=32)  # keys of games, options, levels and actions


def _most_cells(text: str) -> int:
    return sum(1 if ord(c) < 0x1100 else 2 for c in text)  # nothing below U+1100 is wide


def tell_apart(names: Sequence[str]) -> tuple[str, ...]:
    """The names, with their seat's number added to any that could be taken for another."""
    told = list(names)
    while True:
        looks = [look_of(name) for name in told]
        counts = Counter([*looks, "you"])  # events call the listener "You"
        clashing = [seat for seat, look in enumerate(looks) if counts[look] > 1]
        if not clashing:
            return tuple(told)
        for seat in clashing:
            told[seat] = f"{names[seat]} #{seat + 1}"


@lru_cache(maxsize=4_096)
def look_of(name: str) -> str:
    """Equal for names that differ only in case, width, spaces or what cannot be seen."""
    folded = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isprintable, _BLANK.sub("", folded)))
