"""A language that marks every message and is 40% longer, to find words that no catalog can reach.

"Play" becomes "⟦Ƥĺáẏ⟧". A word in plain letters was never translated, and a bracket without
its partner shows that a message was cut off.
"""

import math
import re
from gettext import NullTranslations
from string import ascii_letters

OPEN, CLOSE = "⟦", "⟧"
LONGER = 1.4
_MARKED = "áƀçđéƒĝĥíĵķĺɱñőþɋŕšţúṽŵẋẏžÁƁÇĐÉƑĜĤÍĴĶĹṀÑŐƤɊŔŠŢÚṼŴẊÝŽ"
_PLACE = re.compile(r"(\{[^{}]*\}|%\(\w+\)s|%s)")
_MARK, _UNMARK = str.maketrans(ascii_letters, _MARKED), str.maketrans(_MARKED, ascii_letters)


def marked(message):
    parts = _PLACE.split(message)
    own = "".join(parts[::2])
    letters = sum(c in ascii_letters for c in own)
    if not letters:
        return message
    extra, seen = max(math.ceil(len(own) * LONGER) - len(own) - 2, 0), 0
    for at in range(0, len(parts), 2):
        longer = []
        for c in parts[at]:
            longer.append(c.translate(_MARK))
            if c in ascii_letters:  # each word grows by its share
                seen += 1
                longer.append("·" * (seen * extra // letters - (seen - 1) * extra // letters))
        parts[at] = "".join(longer)
    return OPEN + "".join(parts) + CLOSE


def english(text):
    """Undo the marking, so that a test can look for words on a screen."""
    return re.sub(f"[{OPEN}{CLOSE}]|(?<=[{_MARKED}])·+", "", text).translate(_UNMARK)


class MadeUpLanguage(NullTranslations):
    def gettext(self, message):
        return marked(message)

    def ngettext(self, singular, plural, count):
        return marked(singular if count == 1 else plural)

    def pgettext(self, context, message):
        """Keys and typed commands stay, so that a test can press and type them."""
        return message if context.startswith(("key:", "key on", "command")) else marked(message)


def unmarked_words(text, allowed=()):
    """Return the words of two letters or more that are in no message, and are not `allowed`."""
    for words in sorted(allowed, key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])", " ", text)
    return re.findall(r"[A-Za-z]{2,}", text)


def is_cut(text):
    """Return whether some message has lost its start or its end."""
    return text.count(OPEN) != text.count(CLOSE)


def has_marks(text):
    return any(c in _MARKED or c in (OPEN, CLOSE) for c in text)
