"""An invite: secret words and a place, read back however it was passed on."""

import base64
import difflib
import re
import secrets
import unicodedata
from dataclasses import dataclass
from typing import Self

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address
from netcore.cards.hashing import digest
from netcore.errors import Problem
from netcore.net.words import WORDS, spell

SECRET_WORDS = 4  # 32 bits
PUBLIC_BYTES = 10  # 80 bits of the hash of the host's key, in a relay invite
MAX_INVITE = 1_000

_EXAMPLE = "misty-fang-lantern-moth@192.0.2.7:7373"
_WRAPPING = " \t\r\n\"'`<>()*.,;!?“”‘’«»„"
_PUBLIC = re.compile(rf"[a-z2-7]{{{PUBLIC_BYTES * 8 // 5}}}")


@dataclass(frozen=True, slots=True)
class Invite:
    words: str
    address: Address  # the host's, or the relay's
    public: str | None = None  # only by relay

    @classmethod
    def parse(cls, text: str) -> Self:
        before, at, after = _plain(text).rpartition("@")
        place = re.sub(r"\s*([:/])\s*", r"\1", after.strip()).partition(" ")[0].strip(_WRAPPING)
        if not at or not place:
            raise Problem(
                f"An invite is words, an @ and a place, like {_EXAMPLE}; paste all of it."
            )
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


def new_words() -> str:
    return spell(secrets.token_bytes(SECRET_WORDS))


def public_part(host_key: bytes) -> str:
    return base64.b32encode(digest("invite", host_key)[:PUBLIC_BYTES]).decode().lower()


def read_words(text: str) -> str:
    """The secret words at the end of `text`, in their one spelling."""
    command = re.sub(r"^.*\bjoin\b(\W+watch\b)?", "", _plain(text))
    words = re.findall(r"[^\W_]+", command)[-SECRET_WORDS:]
    if len(words) < SECRET_WORDS:
        raise Problem(
            f"An invite has {SECRET_WORDS} words, not {len(words)}; check it with the host."
        )
    for word in words:
        if word not in WORDS:
            near = difflib.get_close_matches(word[:40], WORDS, n=1)
            advice = f"did you mean {near[0]!r}?" if near else "check it with the host."
            raise Problem(f"{word[:40]!r} is not an invite word; {advice}")
    return "-".join(words)


def _plain(text: str) -> str:
    """Undo what chat programs and keyboards do: wide forms, invisible marks, case, line breaks."""
    folded = unicodedata.normalize("NFKC", text[-MAX_INVITE:]).lower()
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())
