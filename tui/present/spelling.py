"""Help with an invite's words while they are typed."""

import re
from collections.abc import Iterator

from netcore.errors import Problem
from netcore.link.invite import Invite, read_invite
from netcore.link.words import WORDS, starting_with

_WORD = re.compile(r"[^\W_]+")
_COMMAND = re.compile(
    r".*#|\W*https?://\S*|(.*\s)?join\s(\W*watch\b)?|monsterboo\b(\s+j\w*$)?", re.IGNORECASE
)


def invite_in(text: str) -> Invite | None:
    """Return the invite in a text, if it holds a whole one."""
    try:
        return read_invite(text)
    except Problem:
        return None


def typed_words(text: str) -> Iterator[re.Match[str]]:
    """Yield an unfinished invite's words: those after any command, and before any address.

    If the text holds a whole invite, whatever else was pasted with it needs no help.
    """
    if invite_in(text):
        return iter(())
    command = _COMMAND.match(text)
    start = command.end() if command else 0
    place = text.find("@", start)
    return _WORD.finditer(text, start, len(text) if place < 0 else place)


def unknown_words(text: str) -> Iterator[re.Match[str]]:
    """Yield the words that no invite has, except a last one that may yet be completed."""
    for word in typed_words(text):
        letters, unfinished = word[0].lower(), word.end() == len(text)
        if letters not in WORDS and not (unfinished and starting_with(letters)):
            yield word


def completed(text: str) -> str:
    """Return the text with its last word finished, if only one invite word starts that way."""
    last = next((word for word in typed_words(text) if word.end() == len(text)), None)
    return text[: last.start()] + _whole(last[0]) if last else text


def all_completed(text: str) -> str:
    for word in reversed(list(typed_words(text))):
        text = text[: word.start()] + _whole(word[0]) + text[word.end() :]
    return text


def read_completed(text: str) -> Invite:
    """Read an invite whose words may be only their first letters, or raise a Problem."""
    return read_invite(all_completed(text))


def _whole(letters: str) -> str:
    match starting_with(letters.lower()):
        case [word]:
            return letters + word[len(letters) :]
    return letters
