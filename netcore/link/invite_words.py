"""Finding an invite's words among other text, and saying what is wrong with them."""

import html
import re
import unicodedata
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, groupby, pairwise
from urllib.parse import unquote

from netcore.link.words import WORDS, check_word, objection_to
from netcore.phrases import Phrase, phrase

SECRET_WORDS = 4  # 32 bits
ONLINE_WORDS = 7  # 48 bits and a check word: a relay sees a key made of them, and can guess offline
MAX_PASTED = 20_000  # characters that are looked through, from the end
MAX_BY_CHANCE = 2  # of the list's words, in text that is not meant as an invite
MAX_ENCODINGS = 2  # of a link, one over the other

LETTER = r"[^\W_\u0e00-\U0010ffff]"  # from Thai on, scripts put no space beside a foreign word

_KNOWN = frozenset(WORDS)
_TOKEN = re.compile(rf"{LETTER}+")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
_MARGIN = re.compile(r"^[ \t>|]+|[\u2500-\u259f]", re.MULTILINE)  # of a quotation, or of a box
_IN_A_LINK = re.compile(r"#|(/|%(25)?2f|html)%(25)?23", re.IGNORECASE)
_ENCODED_AT = re.compile(r"%(25)?40")
_URL_BEFORE_HASH = re.compile(r"(?<![^\s#<>|(\"])[^\s#<>|(\"]++#")
_WORDS_LENGTH = ONLINE_WORDS * (max(map(len, WORDS)) + 1)
_HYPHENS = dict.fromkeys((0x2010, 0x2012, 0x2212), "-")


@dataclass(frozen=True, slots=True)
class Token:
    """One word of a text, and where it stands."""

    text: str
    start: int
    end: int
    ats: int  # how many @ come before it: a host may be named like a word


def plain(text: str) -> str:
    """Undo what chat programs and keyboards do: escapes, wide forms, case, line breaks."""
    text = _MARGIN.sub(" ", _COLOUR_CODE.sub("", text[-MAX_PASTED:]))
    text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), text)
    text = re.sub(r"\\(?=[^\w\s]|_)", "", unicodedata.normalize("NFKC", text))
    seen = (c for c in " ".join(map(_unescaped, text.split())) if unicodedata.category(c) != "Cf")
    text = "".join(seen).lower().translate(_HYPHENS)
    return " ".join(_URL_BEFORE_HASH.sub(_unless_before_words, text).split())


def _unescaped(piece: str) -> str:
    """Undo percent-encoding, twice for a link inside a link. An IPv6 scope only looks like it."""
    for _ in range(MAX_ENCODINGS):
        if _IN_A_LINK.search(piece) or (_ENCODED_AT.search(piece) and "@" not in piece):
            piece = unquote(piece)
    return piece


def _unless_before_words(url: re.Match[str]) -> str:
    """Drop a URL whose # is followed by an invite, since it may have any words of its own."""
    after = _TOKEN.findall(url.string, url.end(), url.end() + _WORDS_LENGTH)[:ONLINE_WORDS]
    is_a_link = "/" in url[0] or "." in url[0]
    return " #" if is_a_link and sum(word in _KNOWN for word in after) > MAX_BY_CHANCE else url[0]


def tokens_in(text: str) -> list[Token]:
    """Split plain text into words. A word that a line's end broke is made whole."""
    found: list[Token] = []
    ats = [at.start() for at in re.finditer("@", text)]
    for match in _TOKEN.finditer(text):
        token = Token(match[0], *match.span(), bisect(ats, match.start()))
        if found and text[found[-1].end : token.start] in (" ", "- "):
            whole = found[-1].text + token.text
            if whole in _KNOWN and not {found[-1].text, token.text} <= _KNOWN:
                token = replace(token, text=whole, start=found.pop().start)
        if token.text != "mailto":  # a link may begin at any of the words
            found.append(token)
    return found


def runs(tokens: Sequence[Token]) -> list[list[Token]]:
    """Return each stretch of tokens that are all invite words."""
    groups = groupby(tokens, lambda token: (token.text in _KNOWN, token.ats))
    return [list(run) for (known, _), run in groups if known]


def sevens(text: str, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Seven words that add up, unless they are just part of a longer string of words."""
    for run in runs(tokens):
        gaps = [text[one.end : other.start].strip() for one, other in pairwise(run)]
        for at in range(len(run) - ONLINE_WORDS + 1):
            end = at + ONLINE_WORDS
            usual, times = Counter(gaps[at : end - 1]).most_common(1)[0]
            runs_on = usual in (*gaps[max(at - 1, 0) : at], *gaps[end - 1 : end])
            in_a_sentence = not usual and len(run) < len(tokens)
            # One in 256 adds up by chance, so beside more words it has to be evenly written.
            alone = len(run) == ONLINE_WORDS and not text.startswith("@", run[-1].end)
            stands_out = times == ONLINE_WORDS - 1 and (in_a_sentence or not runs_on)
            if (alone or stands_out) and adds_up([token.text for token in run[at:end]]):
                yield run[at:end]


def adds_up(words: Sequence[str]) -> bool:
    return check_word(words[:-1]) == words[-1]


def meant_as_seven(tokens: Sequence[Token]) -> list[str]:
    """Return what was likeliest meant as seven words, in text that holds no whole invite."""
    words = [token.text for token in tokens]
    if len(words) <= ONLINE_WORDS:
        return words
    if len(run := max(runs(tokens), key=len, default=[])) >= ONLINE_WORDS:
        return [token.text for token in run]
    stretches = (words[at : at + ONLINE_WORDS] for at in range(len(words)))
    best = max(stretches, key=lambda stretch: sum(word in _KNOWN for word in stretch))
    known = [at for at, word in enumerate(best) if word in _KNOWN]
    return best[known[0] : known[-1] + 1] if known else []


def fault_in_four(words: Sequence[str]) -> Phrase | None:
    if len(words) < SECRET_WORDS:
        return phrase(
            "An invite has {wanted} words, not {number}; check it with the host.",
            wanted=SECRET_WORDS,
            number=len(words),
        )
    return _misspelling(words)


def fault_in_seven(words: Sequence[str]) -> Phrase | None:
    if misspelling := _misspelling(words):
        return misspelling
    if len(words) < ONLINE_WORDS:
        return phrase(
            "An online invite has {wanted} words, not {number}; check with the host for what is "
            "missing.",
            wanted=ONLINE_WORDS,
            number=len(words),
        )
    if len(words) > ONLINE_WORDS:
        return phrase(
            "An online invite has {wanted} words, not {number}; check with the host for what is "
            "extra.",
            wanted=ONLINE_WORDS,
            number=len(words),
        )
    return None if adds_up(words) else _slip_in(words)


def _misspelling(words: Sequence[str]) -> Phrase | None:
    return next(filter(None, map(objection_to, words)), None)


def _slip_in(words: Sequence[str]) -> Phrase:
    """One wrong word in twelve looks like a swap, so that is only suggested."""
    for first, second in sorted(combinations(range(len(words)), 2), key=lambda at: at[1] - at[0]):
        swapped = list(words)
        swapped[first], swapped[second] = words[second], words[first]
        if adds_up(swapped):
            return phrase(
                "Those words do not fit together, and {word} and {other} may be swapped; "
                "check the words and their order with the host.",
                word=repr(words[first]),
                other=repr(words[second]),
            )
    return phrase(
        "One of those seven words is not the one that the host has; check each with them."
    )
