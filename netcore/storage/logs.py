"""Appending records to a log or a saved seat, and the log that a player writes of each game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta

from netcore.codec import Value
from netcore.formats.framing import LOG_MAGIC, Records, frame, preamble
from netcore.ports.store import Store, WritableFile
from netcore.storage.names import LOGS, name_in
from netcore.table.charter import Charter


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


def log_name(charter: Charter, seat: int | None) -> str:
    """The name has enough of the game's id that a host cannot make it that of an earlier log."""
    when = f"{datetime(1970, 1, 1) + timedelta(seconds=charter.started):%Y%m%d-%H%M%S}"
    who = "watched" if seat is None else f"seat{seat}"
    return name_in(LOGS, f"{when}-{charter.terms.game}-{charter.game_id[:8].hex()}-{who}")


class LogFile:
    """A log to carry on: it is read first, and appended to from where the reading stopped."""

    def __init__(self, store: Store, name: str, protocol: int) -> None:
        self._store, self._name = store, name
        self._preamble = preamble(LOG_MAGIC, protocol)
        self._records: Records | None = None
        self._file: RecordFile | None = None

    def read(self) -> Iterator[Value]:
        with suppress(FileNotFoundError), self._store.open(self._name) as file:
            self._records = Records(file, LOG_MAGIC)
            yield from self._records

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        if self._file is None:
            keep = self._records.start if self._records else 0
            self._file = RecordFile(self._store.edit(self._name), self._preamble, keep)
        self._file.append(records, sync=sync)

    def close(self) -> None:
        if self._file:
            self._file.close()
