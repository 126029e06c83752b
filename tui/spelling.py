"""Help with an invite's words while they are typed."""

import re
from collections.abc import Iterator

from netcore.errors import Problem
from netcore.link.invite import Invite, read_invite
from netcore.link.words import WORDS, starting_with

_WORD = re.compile(r"[^\W_]+")
_COMMAND = re.compile(r"(.*\s)?join\s(\W*watch\b)?|monsterboo\b(\s+j\w*$)?", re.IGNORECASE)


def invite_in(text: str) -> Invite | None:
    """If there is a whole one, whatever else was pasted with it needs no help."""
    try:
        return read_invite(text)
    except Problem:
        return None


def typed_words(text: str) -> Iterator[re.Match[str]]:
    """Of an unfinished invite: those after any command, and before any place."""
    if invite_in(text):
        return iter(())
    command = _COMMAND.match(text)
    start = command.end() if command else 0
    place = text.find("@", start)
    return _WORD.finditer(text, start, len(text) if place < 0 else place)


def strays(text: str) -> Iterator[re.Match[str]]:
    """The words that are not in the list. The last may yet become one."""
    for word in typed_words(text):
        letters, unfinished = word[0].lower(), word.end() == len(text)
        if letters not in WORDS and not (unfinished and starting_with(letters)):
            yield word


def completed(text: str) -> str:
    """With its last word finished, if only one word starts so."""
    last = next((word for word in typed_words(text) if word.end() == len(text)), None)
    return text[: last.start()] + _whole(last[0]) if last else text


def all_completed(text: str) -> str:
    for word in reversed(list(typed_words(text))):
        text = text[: word.start()] + _whole(word[0]) + text[word.end() :]
    return text


def _whole(letters: str) -> str:
    match starting_with(letters.lower()):
        case [word]:
            return letters + word[len(letters) :]
    return letters
