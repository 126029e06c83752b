"""Invites, read back however they were passed on: four words and a place, or seven words."""

import base64
import re
import secrets
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import Self

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, RelayUrl
from netcore.cards.hashing import digest
from netcore.errors import Problem
from netcore.net.words import WORDS, check_word, objection_to, spell

SECRET_WORDS = 4  # 32 bits
ONLINE_WORDS = 7  # 48 bits and a check word: a relay sees a key made of them, and can guess offline
PUBLIC_BYTES = 10  # 80 bits of the hash of the host's key, in a relay invite
MAX_INVITE = 1_000

_FORMS = (
    "An invite is seven words, or four words, an @ and a place, like "
    "misty-fang-lantern-moth@192.0.2.7:7373; paste all of it."
)
_WRAPPING = " \t\r\n\"'`<>()*.,;!?“”‘’«»„"
_PUBLIC = re.compile(rf"[a-z2-7]{{{PUBLIC_BYTES * 8 // 5}}}")


@dataclass(frozen=True, slots=True)
class Invite:
    words: str
    address: Address  # the host's, or the relay's
    public: str | None = None  # only by relay

    @classmethod
    def parse(cls, text: str) -> Self:
        before, place = _split(text)
        if not place:
            raise Problem(_FORMS)
        if is_online_invite(before):
            raise Problem("Seven words need no address; join with the words alone.")
        words = read_words(before)
        place, _, public = place.partition("/")
        if public and not _PUBLIC.fullmatch(public):
            raise Problem(
                "The code at the end of that invite is cut short or mistyped; copy it again."
            )
        address = Address.parse(place, DEFAULT_RELAY_PORT if public else DEFAULT_PORT)
        if address.port == 0 or address.is_wildcard:
            raise Problem(f"Nobody can be reached at {address}; ask the host for the invite again.")
        return cls(words, address, public or None)

    def __str__(self) -> str:
        return f"{self.words}@{self.address}" + (f"/{self.public}" if self.public else "")


@dataclass(frozen=True, slots=True)
class OnlineInvite:
    words: str
    relay: RelayUrl | None = None  # None: the relays that each player has set

    @classmethod
    def draw(cls, relay: RelayUrl | None) -> Self:
        secret = spell(secrets.token_bytes(ONLINE_WORDS - 1))
        return cls(f"{secret}-{check_word(secret.split('-'))}", relay)

    def __str__(self) -> str:
        return f"{self.words}@{self.relay}" if self.relay else self.words


AnyInvite = Invite | OnlineInvite


def read_invite(text: str) -> AnyInvite:
    before, place = _split(text)
    if place and "://" not in place:
        return Invite.parse(text)
    words = _among_other_text(_tokens(before))
    if not place and len(words) <= SECRET_WORDS:
        raise Problem(_FORMS)
    _check_spelling(words)
    if len(words) != ONLINE_WORDS:
        slip = "missing" if len(words) < ONLINE_WORDS else "extra"
        raise Problem(
            f"An online invite has {ONLINE_WORDS} words, not {len(words)}; "
            f"check with the host for what is {slip}."
        )
    if not _adds_up(words):
        raise Problem(_slip_in(words))
    return OnlineInvite("-".join(words), RelayUrl.parse(place) if place else None)


def new_words() -> str:
    return spell(secrets.token_bytes(SECRET_WORDS))


def public_part(host_key: bytes) -> str:
    return base64.b32encode(digest("invite", host_key)[:PUBLIC_BYTES]).decode().lower()


def read_words(text: str) -> str:
    """The four secret words at the end of `text`, in their one spelling."""
    words = _tokens(text)[-SECRET_WORDS:]
    if len(words) < SECRET_WORDS:
        raise Problem(
            f"An invite has {SECRET_WORDS} words, not {len(words)}; check it with the host."
        )
    _check_spelling(words)
    return "-".join(words)


def is_online_invite(text: str) -> bool:
    """Whether `text` ends in the seven words of one."""
    words = _tokens(text)[-ONLINE_WORDS:]
    return len(words) == ONLINE_WORDS and set(words) <= set(WORDS) and _adds_up(words)


def _split(text: str) -> tuple[str, str]:
    """The part with the words in it, and the place, if there is one."""
    before, at, after = _plain(text).rpartition("@")
    if not at or len(_longest_run(_tokens(after))) > SECRET_WORDS:  # it was a prompt's or a name's
        return re.sub(r"(?<=\w)\W+--[a-z]+\b.*", _unless_words, after), ""
    return before, re.sub(r"\s*([:/])\s*", r"\1", after.strip()).partition(" ")[0].strip(_WRAPPING)


def _unless_words(flags: re.Match[str]) -> str:
    """Flags after the words go, since their values could pass for more words."""
    return flags[0] if len(_longest_run(_tokens(flags[0]))) > SECRET_WORDS else ""


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub(r"^.*\bjoin\b(\W+watch\b)?", "", _plain(text)))


def _longest_run(tokens: Sequence[str]) -> list[str]:
    runs = (list(run) for known, run in groupby(tokens, WORDS.__contains__) if known)
    return max(runs, key=len, default=[])


def _among_other_text(tokens: list[str]) -> list[str]:
    """Those that were meant as the invite."""
    if len(tokens) <= ONLINE_WORDS:
        return tokens
    if len(run := _longest_run(tokens)) >= ONLINE_WORDS:
        return run
    stretches = (tokens[at : at + ONLINE_WORDS] for at in range(len(tokens)))
    best = max(stretches, key=lambda stretch: sum(token in WORDS for token in stretch))
    known = [at for at, token in enumerate(best) if token in WORDS]
    return best[known[0] : known[-1] + 1] if known else []


def _check_spelling(words: Sequence[str]) -> None:
    if objection := next(filter(None, map(objection_to, words)), None):
        raise Problem(objection)


def _adds_up(words: Sequence[str]) -> bool:
    return check_word(words[:-1]) == words[-1]


def _slip_in(words: Sequence[str]) -> str:
    """One wrong word in twelve looks like a swap, so that is only suggested."""
    for first, second in sorted(combinations(range(len(words)), 2), key=lambda at: at[1] - at[0]):
        swapped = list(words)
        swapped[first], swapped[second] = words[second], words[first]
        if _adds_up(swapped):
            return (
                f"Those words do not fit together, and {words[first]!r} and {words[second]!r} "
                "may be swapped; check the words and their order with the host."
            )
    return "One of those seven words is not the one that the host has; check each with them."


def _plain(text: str) -> str:
    """Undo what chat programs and keyboards do: wide forms, invisible marks, case, line breaks."""
    folded = unicodedata.normalize("NFKC", text[-MAX_INVITE:]).lower()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())
