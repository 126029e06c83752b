"""Reading a saved seat, whose first record is the file's own length as of the last sync.

Without that, a file that had lost its end would pass for one whose last write was torn, and so
never sent.
"""

from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from netcore.codec import Value, blob, fields
from netcore.errors import Malformed
from netcore.formats.framing import SEAT_MAGIC, Records
from netcore.formats.journal import Journal, Seating

LENGTH_SIZE = 8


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
        raise Malformed("it has lost its end")
    return journal, records


def read_seating(file: BinaryIO) -> Seating:
    """Read no further than who sits where."""
    return Seating.read(next(_split_length(Records(file, SEAT_MAGIC))[1], ()))
