"""Appending records to a log or a saved seat."""

from collections.abc import Sequence
from contextlib import suppress

from netcore.codec import Value
from netcore.formats.framing import frame
from netcore.ports.store import WritableFile


class RecordFile:
    """An `Appender` that writes after the first `keep` bytes of a file, and drops any beyond."""

    def __init__(self, file: WritableFile, preamble: bytes, keep: int = 0) -> None:
        self.length = keep
        self._file, self._preamble = file, preamble
        self._synced: int | None = None  # the length at the last sync
        self._torn = True  # there may be bytes beyond `length`

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        data = (b"" if self.length else self._preamble) + b"".join(map(frame, records))
        end = self.length + len(data)
        if self._torn:
            self._file.truncate(self.length)
        self._torn = True
        self._file.write_at(self.length, data)
        if sync and self._synced != end:
            self._file.sync()
            self._synced = end
        self.length, self._torn = end, False

    def close(self) -> None:
        with suppress(OSError):
            self.append([], sync=True)
        self._file.close()
