"""Commands that are shown for someone to paste into a shell, whichever that is."""

import re
import shlex

_BARE = re.compile(r"[\w@:,./+-]+", re.ASCII)
# Double quotes are the only ones that cmd.exe knows.
_SAFE_IN_DOUBLE_QUOTES = re.compile(r"[\w@:,./+\[\]% ~()-]+")


def command(*words: object) -> str:
    """Join the words into a command line, quoting those that need it."""
    return " ".join(_quoted(str(word)) for word in words)


def _quoted(word: str) -> str:
    if _BARE.fullmatch(word):
        return word
    return f'"{word}"' if _SAFE_IN_DOUBLE_QUOTES.fullmatch(word) else shlex.quote(word)
