"""Other people's text: cleaned before it is sent, and refused on arrival if it was not."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from netcore.codec import Value, string
from netcore.errors import Malformed, Problem
from netcore.phrases import Phrase, phrase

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
_ASCII_TWINS = str.maketrans({"0": "o", "1": "l", "I": "l", "|": "l", "m": "rn"})
JOINERS = ("\u200c", "\u200d", "\u180e", "\u202f")  # the last two are Mongolian's

# Arabic to Sinhala; Tibetan and Myanmar; Khmer and Mongolian; and their kin.
_SHAPED = (
    "[\u0620-\u065f\u066e-\u06d3\u06d5-\u0dff\u0f00-\u109f\u1780-\u180d\u1820-\u1cff\ua800-\uabff"
    "\ufb50-\ufdff\ufe70-\ufefc\U00010a00-\U00011fff\U0001e900-\U0001e95f]"
)
_MONGOLIAN = "[\u180b-\u180d\u1820-\u18aa]"
_EMOJI = "[\u2190-\u2bff\ufe0f\U0001f000-\U0001faff]"
_NEEDED = (  # compiled on first use, which takes 3 ms
    f"(?<={_SHAPED})(?:\u200d|\u200c(?={_SHAPED}))"
    "|(?<=[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca])\u200c"  # after a virama
    f"|(?<={_MONGOLIAN})[\u180e\u202f](?={_MONGOLIAN})"
    f"|(?<={_EMOJI})\u200d(?={_EMOJI})"
    "|(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f"  # a region's flag
)


def needed_invisibles(text: str) -> set[int]:
    """Return the positions of the invisible characters that the text's spelling needs."""
    if text.isprintable():  # and so it has none
        return set()
    return {at for found in re.finditer(_NEEDED, text) for at in range(*found.span())}


def one_line(text: str) -> str:
    """Return the text with single spaces, and nothing invisible that its spelling can spare."""
    text = re.sub("([\u200c\u200d])\\1+", r"\1", unicodedata.normalize("NFC", text))
    needed = needed_invisibles(text)
    kept = (c if at in needed else _if_visible(c) for at, c in enumerate(text))
    return re.sub(" +", " ", "".join(kept)).strip(" ")


def _if_visible(character: str) -> str:
    if character.isspace():
        return " "
    return "" if unicodedata.category(character) in ("Cc", "Cf", "Cs") else character


@dataclass(frozen=True, slots=True)
class TextRule:
    """A limit on the width of one kind of text, such as a name or a line of chat."""

    cells: int  # a character counts as two if it may be wide

    def clean(self, text: str) -> str:
        """Make our own input acceptable to others: one line, cut to length."""
        kept = one_line(text)[: self.cells]
        while _most_cells(kept) > self.cells:
            kept = kept[:-1]
        return one_line(kept)  # the cut may have left a joiner with nothing to join

    def fits(self, text: str) -> bool:
        """Return whether the text is short enough as it stands, with every space counted."""
        return _most_cells(unicodedata.normalize("NFC", text)) <= self.cells

    def whole(self, text: str) -> str:
        """Clean text that can be typed again: raise Problem if it is too long, and cut nothing."""
        kept, line = self.clean(text), one_line(text)
        if not self.fits(line):
            raise Problem(
                phrase(
                    "That is too long: only {number} characters of it fit. Shorten it.",
                    number=len(kept),
                )
            )
        return kept

    def cut_notice(self, text: str) -> Phrase | None:
        """Return a warning if a name has to be cut, where nobody can be asked for another."""
        if self.fits(one_line(text)):
            return None
        return phrase(
            'The name that you gave is too long, so it is shortened to "{text}".',
            text=self.clean(text),
        )

    def read(self, value: Value) -> str:
        """Read text from a peer. Raises Malformed if it is empty, too long or unsafe to print."""
        text = string(value)
        if not text.strip(" ") or _most_cells(text) > self.cells:
            raise Malformed(phrase("some text is empty or too long"))
        if any(ord(c) in refused for c in text for refused in _REFUSED):
            raise Malformed(phrase("some text holds control characters"))
        return text


NAME = TextRule(cells=16)
TITLE = TextRule(cells=32)  # of a room
CHAT = TextRule(cells=200)
WORD = TextRule(cells=32)  # keys of games, options, levels and actions


def _most_cells(text: str) -> int:
    return sum(1 if ord(c) < 0x1100 else 2 for c in text)  # nothing below U+1100 is wide


def tell_apart(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names, with the seat's number added to any that could be taken for another."""
    told = list(names)
    while True:
        looks = [_looks(name) for name in (*told, "You")]  # events call the listener that
        counts = Counter(look for each in looks for look in each)
        clashing = [at for at in range(len(told)) if any(counts[look] > 1 for look in looks[at])]
        if not clashing:
            return tuple(told)
        for seat in clashing:
            told[seat] = f"{names[seat]} #{seat + 1}"


def look_alike(one: str, other: str) -> bool:
    """Return whether one name could be taken for the other on a screen."""
    return not _looks(one).isdisjoint(_looks(other))


def without_seat_number(name: str) -> str:
    """Return the name without the seat's number that `tell_apart` may have added."""
    return re.sub(r" #\d+$", "", name)


@lru_cache(maxsize=4_096)
def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in case, width, spaces or blanks."""
    folded = unicodedata.normalize("NFKD", name).casefold()
    return "".join(filter(str.isprintable, _BLANK.sub("", folded)))


@lru_cache(maxsize=4_096)
def _looks(name: str) -> frozenset[str]:
    """Return the keys of a name, and of its skeleton by Unicode's table of confusables."""
    skeleton = "".join(map(_prototype, unicodedata.normalize("NFKD", name)))
    return frozenset(name_key(each).translate(_ASCII_TWINS) for each in (name, skeleton))


def _prototype(character: str) -> str:
    """Return the character that stands for all those that look like this one."""
    if character.isascii() or unicodedata.combining(character):  # the table takes 18 MB
        return character.translate(_ASCII_TWINS)
    from confusable_homoglyphs.confusables import confusables_data as table

    # It lists a prototype's twins, and for each of those the prototype alone.
    twins: list[str] = [twin["c"] for twin in table.get(character, ())]
    if len(twins) != 1:
        return character
    is_pair = len(twins[0]) == 1 and len(table[twins[0]]) == 1
    return min(character, twins[0]) if is_pair else twins[0]
