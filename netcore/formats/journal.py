"""What a saved seat holds, record by record.

At its head is its own length as of the last sync. Without that, a file that had lost its end would
pass for one whose last write was torn, and so never sent.

Then come the charter and the seat's keys, every message that the seat has signed, each with the
secret that it needs later, and the latest ways to reach the other players. A guest saves its seat
before signing the charter, so it adds the signatures when the game starts.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import BinaryIO, Self

from netcore.codec import Value, at_most, blob, fields, number, string
from netcore.crypto.signing import SEED_SIZE
from netcore.errors import Malformed
from netcore.formats.framing import SEAT_MAGIC, Records
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.phrases import phrase
from netcore.table.charter import Charter, SeatKeys, SignedCharter
from netcore.table.messages import Message

LENGTH_SIZE = 8


@dataclass(frozen=True, slots=True)
class Seating:
    """The seats that one node plays. A spectator has none."""

    signed: SignedCharter
    keys: Mapping[Seat, SeatKeys] = field(default_factory=dict)
    levels: Mapping[Seat, str] = field(default_factory=dict)  # of the bots

    @property
    def person(self) -> Seat | None:
        return next((seat for seat in self.keys if seat not in self.levels), None)

    @property
    def started(self) -> bool:
        return bool(self.signed.signatures)

    @property
    def is_networked(self) -> bool:
        """Whether any seat is played on another machine."""
        return len(self.keys) < len(self.signed.charter.places)

    def record(self) -> Value:
        seats = [(seat, keys.seed, self.levels.get(seat, "")) for seat, keys in self.keys.items()]
        return ["seating", self.signed.wire(), seats]

    @classmethod
    def read(cls, record: Value) -> Self:
        _, signed, listed = fields(record, 3)
        seats = at_most(MAX_SEATS, lambda entry: fields(entry, 3), listed)
        keys = {number(seat): SeatKeys(blob(seed, SEED_SIZE)) for seat, seed, _ in seats}
        levels = {number(seat): string(level) for seat, _, level in seats if level}
        charter, signatures = fields(signed, 2)
        if signatures == []:
            return cls(SignedCharter(Charter.read(charter), ()), keys, levels)
        return cls(SignedCharter.read(signed), keys, levels)


def said_record(message: Message, note: Value) -> Value:
    return ["said", message.wire(), note]


def routes_record(routes: Value) -> Value:
    return ["routes", routes]


@dataclass(slots=True)
class Journal:
    """The contents of a saved seat, once its records have been read."""

    seating: Seating
    said: list[tuple[Message, Value]] = field(default_factory=list)
    routes: Value | None = None  # the network's business; None against bots
    invite: str = ""  # a guest's: where to ask whether the game has started
    room: str = ""  # the name of the saved room to go back to

    def first_records(self) -> list[Value]:
        """Return the records of a seat that has signed nothing yet."""
        others = (("routes", self.routes), ("invite", self.invite), ("room", self.room))
        return [self.seating.record(), *([tag, value] for tag, value in others if value)]

    def take(self, record: Value) -> None:
        match record:
            case ["said", message, note]:
                self.said.append((Message.parse(message), note))
            case ["routes", routes]:
                self.routes = routes
            case ["invite", invite]:
                self.invite = string(invite)
            case ["room", room]:
                self.room = string(room)
            case ["start", signatures]:
                signed = SignedCharter.check(self.seating.signed.charter, signatures)
                self.seating = replace(self.seating, signed=signed)
            case _:
                raise Malformed(phrase("a record is of no known kind"))


def length_record(length: int) -> Value:
    return ["length", length.to_bytes(LENGTH_SIZE, "big")]


def _split_length(records: Records) -> tuple[int, Iterator[Value]]:
    """Return the length that a journal claims, and its other records. Format 1 claims none."""
    rest = iter(records)
    first = next(rest, ())
    if records.version == 1:
        return 0, chain([first], rest)
    return int.from_bytes(blob(fields(first, 2)[1], LENGTH_SIZE), "big"), rest


def read_journal(file: BinaryIO) -> tuple[Journal, Records]:
    """Return the journal, and the reader, which has stopped after the last whole record."""
    records = Records(file, SEAT_MAGIC)
    length, rest = _split_length(records)
    journal = None
    try:
        for record in rest:
            if journal is None:
                journal = Journal(Seating.read(record))
            else:
                journal.take(record)
    except Malformed:
        # A power cut can leave a last write at its full length but ending in zeros. It was never
        # synced, so it was never sent. Other damage may hide a message that was.
        file.seek(max(0, file.tell() - 4))
        checksum, tail = file.read(4), file.read()
        if any(tail or checksum):
            raise
    if journal is None or records.start < length:
        raise Malformed(phrase("it has lost its end"))
    return journal, records


def read_seating(file: BinaryIO) -> Seating:
    """Read no further than who sits where."""
    return Seating.read(next(_split_length(Records(file, SEAT_MAGIC))[1], ()))
