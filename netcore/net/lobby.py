"""What the host's and the guests' sides of a lobby share."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from netcore.address import Address
from netcore.cards.signing import check_signature
from netcore.codec import Value, fields, number
from netcore.errors import Malformed
from netcore.games.needs import Seat
from netcore.net.quality import Quality
from netcore.net.routes import (
    Book,
    OnlineKeys,
    read_book,
    read_keys,
    read_optional,
    write_book,
    write_keys,
    write_optional,
)
from netcore.node.chat import ChatLine
from netcore.room.chat import ChatLog
from netcore.room.roster import Roster
from netcore.table.charter import (
    SeatKeys,
    SignedCharter,
)
from netcore.text import CHAT, tell_apart


@dataclass(frozen=True, slots=True)
class Start:
    """The host's last word as host."""

    signed: SignedCharter
    book: Book = field(default_factory=dict)
    relay: Address | None = None
    online_keys: OnlineKeys = field(default_factory=dict)

    def for_seat(self, seat: Seat | None) -> Self:
        """A spectator learns of no way to anyone, and only the online learn online keys."""
        if seat is None:
            return type(self)(self.signed)
        return self if seat in self.online_keys else replace(self, online_keys={})

    def wire(self) -> Value:
        ways = [write_book(self.book), write_optional(self.relay)]
        online = [write_keys(self.online_keys)] if self.online_keys else []
        return ["start", self.signed.wire(), *ways, *online]

    @classmethod
    def read(cls, parts: Sequence[Value]) -> Self:
        signed, book, relay = fields(list(parts[:3]), 3)
        keys = read_keys(parts[3]) if parts[3:] else {}
        return cls(SignedCharter.read(signed), read_book(book), read_optional(relay), keys)


class Lobby(ABC):
    """Lobby chat passes through the host, but is signed, so the host cannot put words in it."""

    roster: Roster

    def __init__(self, keys: SeatKeys | None, chat: ChatLog, changed: Callable[[], None]) -> None:
        self.keys = keys  # None for a spectator
        self.chat = chat
        self.changed = changed

    def say(self, text: str) -> None:
        text = CHAT.clean(text)
        if self.keys and text and (line := self.chat.next_number(time.monotonic())):
            signer = self.keys.signer
            proof = signer.sign("lobby chat", self.roster.places[0].member.seat_key, line, text)
            self.hear([signer.public, line, text, proof], pass_on=True)
        self.changed()

    def hear(self, said: Value, *, pass_on: bool) -> None:
        author, line, text, proof = fields(said, 4)
        if (seat := self.roster.seat_of(author)) is None:
            raise Malformed("a line of chat comes from nobody at the table")
        members = [place.member for place in self.roster.places]
        key = members[seat].seat_key
        check_signature(key, proof, "lobby chat", members[0].seat_key, line, text)
        name = tell_apart([member.name for member in members])[seat]
        if self.chat.hear(key, number(line), ChatLine(name, CHAT.read(text)), time.monotonic()):
            if pass_on:
                self.send(["chat", said])
            self.changed()

    @abstractmethod
    def qualities(self) -> Mapping[Seat, Quality]:
        """Of this side's links to players."""

    @abstractmethod
    def send(self, frame: Value) -> None:
        """To everyone whom this side has a link to."""
