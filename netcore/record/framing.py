"""Append-only files of checked records: the form that logs and saved seats share.

A file is a magic string, a two-byte format version, and records. A record is a length, the
length's CRC-32, that many bytes of one encoded value, and their CRC-32.
"""

import os
import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Protocol
from zlib import crc32

from netcore.codec import Value, decode, encode
from netcore.errors import Malformed

FORMAT_VERSION = 1
MAX_RECORD = 1 << 18  # every seat's largest message, with room to spare
MAX_FILE = 1 << 26  # about twice the longest game that any rules allow

# As in PNG, the first and last bytes give away a transfer in text mode.
LOG_MAGIC = b"\x89BOOLOG\r\n\x1a\n"
SEAT_MAGIC = b"\x89BOOSIT\r\n\x1a\n"

_WORD = struct.Struct(">I")


class Appender(Protocol):
    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        """All of the records or, with an OSError, none. `sync` guards against a power cut."""


def preamble(magic: bytes) -> bytes:
    return magic + FORMAT_VERSION.to_bytes(2, "big")


def frame(record: Value) -> bytes:
    payload = encode(record)
    return _checked(_WORD.pack(len(payload))) + _checked(payload)


def _checked(data: bytes) -> bytes:
    return data + _WORD.pack(crc32(data))


class Records:
    """Reads whole records, ignoring a torn last one. Raises Malformed at damage."""

    def __init__(self, file: BinaryIO, magic: bytes) -> None:
        self._file = file
        self._magic = magic
        self.start = 0  # of the record in hand, or where the damage is

    def __iter__(self) -> Iterator[Value]:
        self._check_preamble()
        while True:
            self.start = self._file.tell()
            if self.start > MAX_FILE:
                raise Malformed(f"it is over {MAX_FILE >> 20} MB, which no game's log is")
            if (header := self._read_checked(_WORD.size)) is None:
                return
            (length,) = _WORD.unpack(header)
            if length > MAX_RECORD:
                raise Malformed("a record is too long")
            if (payload := self._read_checked(length)) is None:
                return
            yield decode(payload)

    def _read_checked(self, size: int) -> bytes | None:
        data = self._file.read(size + _WORD.size)
        if len(data) < size + _WORD.size:
            return None
        if _checked(data[:size]) != data:
            raise Malformed("a checksum does not match")
        return data[:size]

    def _check_preamble(self) -> None:
        expected = preamble(self._magic)
        found = self._file.read(len(expected))
        if not found:
            raise Malformed("the file is empty")
        if len(found) < len(expected) and expected.startswith(found):
            raise Malformed("it is cut short in its first few bytes")
        if not found.startswith(self._magic):
            if self._magic[1:7] in found:
                raise Malformed(
                    "it was mangled, as by a text-mode transfer; copy it again as binary"
                )
            raise Malformed("it is not a Monster Boo log")
        version = int.from_bytes(found[-2:], "big")
        if version > FORMAT_VERSION:
            raise Malformed(f"it is of a newer format ({version}); upgrade monsterboo to read it")
        if version != FORMAT_VERSION:
            raise Malformed("its format version is not valid")


class RecordFile:
    """Appends after the first `keep` bytes of an owner-only file, dropping anything beyond."""

    def __init__(self, path: Path, magic: bytes, keep: int = 0) -> None:
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        self._file = os.fdopen(os.open(path, flags, 0o600), "r+b", buffering=0)
        self._path = path
        self._magic = magic
        self._length = keep
        self._synced: int | None = None
        self._torn = True

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        data = (b"" if self._length else preamble(self._magic)) + b"".join(map(frame, records))
        end = self._length + len(data)
        if self._torn:
            self._file.truncate(self._length)
        self._torn = True
        self._file.seek(self._length)
        while data:
            data = data[self._file.write(data) :]
        if sync and self._synced != end:
            os.fsync(self._file.fileno())
            if self._synced is None:
                _sync_folder(self._path.parent)
            self._synced = end
        self._length, self._torn = end, False

    def close(self) -> None:
        with suppress(OSError):
            self.append([], sync=True)
        self._file.close()


def _sync_folder(folder: Path) -> None:
    """A new file's name needs syncing too, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
