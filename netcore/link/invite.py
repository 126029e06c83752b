"""Invites, read back however they were passed on: four words and a place, or seven words."""

import base64
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Self

from netcore.address import Address, Relays, RelayUrl
from netcore.crypto.hashing import digest
from netcore.errors import Problem
from netcore.link import invite_words
from netcore.link.invite_places import PUBLIC_BYTES, place_in
from netcore.link.invite_words import MAX_BY_CHANCE, Token, plain, runs, sevens, tokens_in
from netcore.link.invite_words import ONLINE_WORDS as ONLINE_WORDS
from netcore.link.invite_words import SECRET_WORDS as SECRET_WORDS
from netcore.link.words import WORDS
from netcore.phrases import Phrase, phrase

MAX_INVITE = 1_000  # as typed
MAX_MENTIONS = 32  # of invites in one text; any after these are not looked at

_FORMS = phrase(
    "An invite is seven words, or four words, an @ and a place, like "
    "misty-fang-lantern-moth@192.0.2.7:7373; paste all of it."
)
_BARE_LINK = re.compile(r"\W*https?://[^\s#@]+#?\W*")
_COMMAND = re.compile(r"^.*\bjoin\b(?!\.\w)(\W+watch\b)?")
_FLAGS = re.compile(r"(?<=\w)\W{1,3}--[a-z]+\b.*")  # their values could pass for more words
_AT = re.compile(r"(?:\W|_){0,3}?@")


@dataclass(frozen=True, slots=True)
class AddressInvite:
    """Four words, and the address of the host or of a transit relay."""

    words: str
    address: Address  # the host's, or the relay's
    public: str | None = None  # only by relay

    def __str__(self) -> str:
        return f"{self.words}@{self.address}" + (f"/{self.public}" if self.public else "")


@dataclass(frozen=True, slots=True)
class OnlineInvite:
    """Seven words, by which a host is found online."""

    words: str
    relay: RelayUrl | None = None  # None: the relays that each player has set

    def __str__(self) -> str:
        return f"{self.words}@{self.relay}" if self.relay else self.words


Invite = AddressInvite | OnlineInvite


@dataclass(frozen=True, slots=True)
class SiteLink:
    """An invite after the site's URL and a #, so that a browser never sends it to the site."""

    site: str
    invite: OnlineInvite

    @classmethod
    def of(cls, site: str, invite: OnlineInvite, relays: Relays) -> Self:
        """A browser knows only the public relays, so the link names one of the host's own.

        The host waits at each of them, so any will do that the site may contact.
        """
        named = (invite.relay,) if invite.relay else relays
        links = [cls(site, OnlineInvite(invite.words, relay)) for relay in named or (None,)]
        return min(links, key=lambda link: bool(link.refused_relay))

    @property
    def refused_relay(self) -> RelayUrl | None:
        """The link's relay, if browsers refuse to contact it: over http, from an https site."""
        relay = self.invite.relay
        is_insecure = relay and relay.scheme == "http" and not relay.address.is_loopback
        return relay if is_insecure and self.site.startswith("https:") else None

    def __str__(self) -> str:
        return f"{self.site}#{self.invite}"


@dataclass(frozen=True, slots=True)
class _Mention:
    """One spot in a text where an invite's words stand."""

    words: str
    outcome: Invite | Problem
    start: int
    parts: int = 0  # a link's label, or a preview, may leave out the port or the relay


def read_invite(text: str) -> Invite:
    """Return the invite that is somewhere in `text`. Raise a Problem rather than guess."""
    text = plain(text)
    mentions = sorted(islice(_mentions(text), MAX_MENTIONS), key=lambda each: each.start)
    sound = [each for each in mentions if not isinstance(each.outcome, Problem)]
    if not mentions:
        raise Problem(_fault_in(text))
    first = (sound or mentions)[0]
    if any(e.words != first.words and type(e.outcome) is type(first.outcome) for e in sound):
        raise Problem(
            phrase("That text holds more than one invite; paste only the one that you want.")
        )
    same = [each for each in mentions if each.words == first.words]
    # An error is preferred to a mention with no port or code, which may have been cut short.
    best = max(same, key=lambda each: 0.5 if isinstance(each.outcome, Problem) else each.parts)
    if isinstance(best.outcome, Problem):
        raise best.outcome
    return best.outcome


def public_part(host_key: bytes) -> str:
    return base64.b32encode(digest("invite", host_key)[:PUBLIC_BYTES]).decode().lower()


def read_words(text: str) -> str:
    """The four secret words in `text`, in their one spelling. It is never more than one guess."""
    text = plain(text)
    tokens = tokens_in(text)
    fours = [run for run in runs(tokens) if len(run) >= SECRET_WORDS]
    best = max(reversed(fours), key=lambda run: bool(_AT.match(text, run[-1].end)), default=None)
    words = [token.text for token in (best or _meant(text)[0])[-SECRET_WORDS:]]
    if fault := invite_words.fault_in_four(words):
        raise Problem(fault)
    return "-".join(words)


def is_online_invite(text: str) -> bool:
    """Whether `text` holds the seven words of one."""
    text = plain(text)
    return any(sevens(text, tokens_in(text)))


def _mentions(text: str) -> Iterator[_Mention]:
    tokens = tokens_in(text)
    taken: set[Token] = set()
    for seven in sevens(text, tokens):
        taken.update(seven)
        yield from _mention(text, seven, _AT.match(text, seven[-1].end))
    for run in runs(tokens):
        for end in range(SECRET_WORDS, len(run) + 1):
            if run[end - 1] not in taken and (at := _AT.match(text, run[end - 1].end)):
                yield from _mention(text, run[end - SECRET_WORDS : end], at)


def _mention(text: str, tokens: Sequence[Token], at: re.Match[str] | None) -> Iterator[_Mention]:
    words, start = "-".join(token.text for token in tokens), tokens[0].start
    online = len(tokens) == ONLINE_WORDS
    try:
        place = place_in(text[at.end() :], as_url=online) if at else None
        if online and at and place and (place.scheme or at[0] == "@"):
            yield _Mention(words, OnlineInvite(words, place.url()), start, 1 + bool(place.port))
        elif online:  # any @ after it begins someone's name
            yield _Mention(words, OnlineInvite(words), start)
        elif place and (place.is_link or not place.scheme):
            invite = AddressInvite(words, place.address(), place.code or None)
            yield _Mention(words, invite, start, bool(place.port or place.code))
    except Problem as problem:
        yield _Mention(words, problem, start)


def _fault_in(text: str) -> Phrase:
    """Say what is wrong with a text that has no invite's words in it."""
    if _BARE_LINK.fullmatch(text):
        return phrase("That link has no words after a #; ask the host for the whole link.")
    tokens, after = _meant(text)
    if after and not re.match(r"\W*\w+://", after):
        words = [token.text for token in tokens[-SECRET_WORDS:]]
        return invite_words.fault_in_four(words) or _FORMS
    words = invite_words.meant_as_seven(tokens)
    if not after and len(words) <= SECRET_WORDS:
        return _FORMS
    return invite_words.fault_in_seven(words) or _FORMS


def _meant(text: str) -> tuple[list[Token], str]:
    """What was likeliest meant as the words, and as the place."""

    def known(part: str, last: int = 0) -> int:
        return sum(token.text in WORDS for token in tokens_in(part)[-last:])

    def unless_words(aside: re.Match[str]) -> str:
        return aside[0] if known(aside[0]) > MAX_BY_CHANCE else ""

    for aside in (_COMMAND, _FLAGS):
        text = aside.sub(unless_words, text)
    ats = [at.start() for at in re.finditer("@", text)][-MAX_MENTIONS:]
    at = max(reversed(ats), key=lambda at: known(text[:at][-80:], SECRET_WORDS), default=None)
    if at is None or known(text[at:]) > max(known(text[:at]), MAX_BY_CHANCE):
        return tokens_in(text), ""  # that @ was a prompt's, or a name's
    return tokens_in(text[:at]), text[at + 1 :].strip()
