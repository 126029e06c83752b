"""All that members tell each other is a statement: signed, and good for one room only."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from netcore.codec import Value, blob, decode, encode, fields, number, one_of
from netcore.crypto.signing import SIGNATURE_SIZE, Signer, check_signature
from netcore.errors import Malformed
from netcore.phrases import phrase

KEY_SIZE = 32
# Each opening of a room begins an epoch of so many statement numbers, so that they rise with no
# help from a clock.
EPOCH_SIZE = 1 << 24
MAX_EPOCHS = 1 << 28

Key = bytes  # a member's room key


class StatementKind(StrEnum):
    """What a statement is about, which decides how long it stands."""

    # Each replaces its author's last.
    STATUS = "card"  # the tag is signed, so it keeps its older name
    AGENDA = "agenda"
    CHAT = "chat"
    LOG = "log"  # replaces only the last for the same game
    # Facts, which stand for ever.
    ADMISSION = "admission"
    VOUCH = "vouch"
    REMOVAL = "take back"  # not translated: format 2 had a "removal", which any host could sign
    # These stand for the whole of one series.
    FORFEIT = "forfeit"
    WITHDRAWAL = "withdrawal"
    CHANGE = "change"


_MAX_BODY = {StatementKind.STATUS: 12_000, StatementKind.AGENDA: 60_000}  # bytes
_MAX_OTHER_BODY = 1_000


@dataclass(frozen=True, slots=True)
class Statement:
    """Something that one member has signed. `number` rises with each that they sign."""

    kind: StatementKind
    author: Key
    number: int
    body: bytes
    signature: bytes

    @classmethod
    def sign(
        cls, signer: Signer, room_id: bytes, kind: StatementKind, number: int, value: Value
    ) -> Self:
        body = encode(value)
        signature = signer.sign("room statement", room_id, kind.value, number, body)
        return cls(kind, signer.public, number, body, signature)

    @classmethod
    def parse(cls, value: Value) -> Self:
        """Parse a statement without checking its signature. Raises Malformed."""
        kind, author, serial, body, signature = fields(value, 5)
        statement = cls(
            one_of(StatementKind, kind),
            read_key(author),
            number(serial, EPOCH_SIZE * MAX_EPOCHS),
            blob(body),
            blob(signature, SIGNATURE_SIZE),
        )
        if len(statement.body) > _MAX_BODY.get(statement.kind, _MAX_OTHER_BODY):
            raise Malformed(phrase("a statement is too long"))
        return statement

    def check(self, room_id: bytes) -> None:
        """Check the signature. The author must be known to be a valid key. Raises Malformed."""
        said = (room_id, self.kind.value, self.number, self.body)
        check_signature(self.author, self.signature, "room statement", *said)

    @property
    def value(self) -> Value:
        return decode(self.body)

    @property
    def epoch(self) -> int:
        return self.number // EPOCH_SIZE

    def wire(self) -> Value:
        return [self.kind.value, self.author, self.number, self.body, self.signature]


def read_key(value: Value) -> Key:
    return blob(value, KEY_SIZE)
