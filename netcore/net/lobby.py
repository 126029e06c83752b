"""A lobby is how a host meets spectators, and players whose clients know no rooms."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from netcore.address import Address
from netcore.cards.signing import Signer, check_signature
from netcore.codec import Value, fields, number
from netcore.errors import Malformed
from netcore.games.needs import Seat
from netcore.net.roster import Roster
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
from netcore.table.charter import (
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


def lobby_line(signer: Signer, roster: Roster, line: int, text: str) -> Value:
    """Lobby chat passes through the host, but is signed, so the host cannot put words in it."""
    proof = signer.sign("lobby chat", roster.places[0].member.seat_key, line, text)
    return [signer.public, line, text, proof]


def read_lobby_line(said: Value, roster: Roster) -> tuple[bytes, int, ChatLine]:
    """Its author's seat key, its number and the line. Raises Malformed."""
    author, line, text, proof = fields(said, 4)
    if (seat := roster.seat_of(author)) is None:
        raise Malformed("a line of chat comes from nobody at the table")
    members = [place.member for place in roster.places]
    key = members[seat].seat_key
    check_signature(key, proof, "lobby chat", members[0].seat_key, line, text)
    name = tell_apart([member.name for member in members])[seat]
    return key, number(line), ChatLine(name, CHAT.read(text))
