"""Append-only files of checked records: the form that logs, saved seats and rooms share.

A file is a magic string, a two-byte format version, and records. A record is a length, the
length's CRC-32, that many bytes of one encoded value, and their CRC-32.
"""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, Protocol
from zlib import crc32

from netcore.codec import Value, decode, encode
from netcore.errors import Malformed, TooNew
from netcore.phrases import phrase

FORMAT_VERSION = 3  # the newest. A log's is that of its protocol
MAX_RECORD = 1 << 18  # every seat's largest message, with room to spare
MAX_FILE = 1 << 26  # about twice the longest game that any rules allow

# As in PNG, the first and last bytes give away a transfer in text mode.
LOG_MAGIC = b"\x89BOOLOG\r\n\x1a\n"
SEAT_MAGIC = b"\x89BOOSIT\r\n\x1a\n"
ROOM_MAGIC = b"\x89BOOROOM\r\n\x1a\n"

_OF_ANOTHER_KIND = {
    LOG_MAGIC: phrase("it is not a Monster Boo log"),
    SEAT_MAGIC: phrase("it is not a Monster Boo seat"),
    ROOM_MAGIC: phrase("it is not a Monster Boo room"),
}
_WORD = struct.Struct(">I")


class Appender(Protocol):
    """A file that records can be added to."""

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        """Add all of the records or, with an OSError, none. `sync` guards against a power cut."""


def preamble(magic: bytes, version: int = FORMAT_VERSION) -> bytes:
    return magic + version.to_bytes(2, "big")


def frame(record: Value) -> bytes:
    payload = encode(record)
    return _checked(_WORD.pack(len(payload))) + _checked(payload)


def _checked(data: bytes) -> bytes:
    return data + _WORD.pack(crc32(data))


def last_records(data: bytes, start: bytes, most: int) -> Iterator[Value]:
    """Yield the last few sound records that begin with `start`, despite any damage."""
    header, at = 2 * _WORD.size, len(data)
    for _ in range(most):
        if (at := data.rfind(start, header, at)) < 0:
            return
        payload = data[at : at + _WORD.unpack_from(data, at - header)[0]]
        if data.startswith(_checked(payload), at):
            with suppress(Malformed):
                yield decode(payload)


class Records:
    """Reads whole records, ignoring a torn last one. Raises Malformed at damage."""

    def __init__(self, file: BinaryIO, magic: bytes) -> None:
        self._file = file
        self._magic = magic
        self.version = 0  # once the reading has begun
        self.start = 0  # of the record in hand, or where the damage is

    def __iter__(self) -> Iterator[Value]:
        self._check_preamble()
        while True:
            self.start = self._file.tell()
            if self.start > MAX_FILE:
                raise Malformed(
                    phrase("it is over {value} MB, which no game's log is", value=MAX_FILE >> 20)
                )
            if (header := self._read_checked(_WORD.size)) is None:
                return
            (length,) = _WORD.unpack(header)
            if length > MAX_RECORD:
                raise Malformed(phrase("a record is too long"))
            if (payload := self._read_checked(length)) is None:
                return
            yield decode(payload)

    def _read_checked(self, size: int) -> bytes | None:
        data = self._file.read(size + _WORD.size)
        if len(data) < size + _WORD.size:
            return None
        if _checked(data[:size]) != data:
            raise Malformed(phrase("a checksum does not match"))
        return data[:size]

    def _check_preamble(self) -> None:
        expected = preamble(self._magic)
        found = self._file.read(len(expected))
        if not found:
            raise Malformed(phrase("the file is empty"))
        if len(found) < len(expected) and expected.startswith(found):
            raise Malformed(phrase("it is cut short in its first few bytes"))
        if not found.startswith(self._magic):
            if self._magic[1:7] in found:
                raise Malformed(
                    phrase("it was mangled, as by a text-mode transfer; copy it again as binary")
                )
            raise Malformed(_OF_ANOTHER_KIND[self._magic])
        version = self.version = int.from_bytes(found[-2:], "big")
        if version > FORMAT_VERSION:
            raise TooNew(
                phrase(
                    "it is of a newer format ({version}); upgrade monsterboo to read it",
                    version=version,
                )
            )
        if not version:
            raise Malformed(phrase("its format version is not valid"))
