"""The series that one member knows of. Each member passes on only those that it has a part in."""

from collections.abc import Iterator, Set

from netcore.codec import Value, at_most
from netcore.room.limits import MAX_SERIES_KEPT, MAX_SERIES_KNOWN
from netcore.room.log_index import LogIndex
from netcore.room.progress import SeriesProgress
from netcore.room.series import Series, SeriesRecord
from netcore.room.statements import Statement

STATEMENTS_A_FRAME = 40


class SeriesBook:
    """Every known series with its signed statements, and a cache of each one's progress."""

    def __init__(self, room: bytes, log_index: LogIndex) -> None:
        self.records: dict[bytes, SeriesRecord] = {}  # by id, the oldest first
        self.own: list[bytes] = []  # those that we or our door guests entered, the latest last
        self._room, self._log_index = room, log_index
        self._progress: dict[bytes, tuple[object, SeriesProgress]] = {}

    @property
    def version(self) -> object:
        """A value that changes whenever what is saved does."""
        return [(name, len(self.records[name].statements)) for name in self.own]

    def progress(self, name: bytes) -> SeriesProgress | None:
        if not (record := self.records.get(name)):
            return None
        state = (self._log_index.version, len(record.statements))
        if name not in self._progress or self._progress[name][0] != state:
            results = self._log_index.results.values()
            own = (result for result in results if result.series and result.series.series == name)
            self._progress[name] = (state, SeriesProgress(record, own))
        return self._progress[name][1]

    def lineage(self, name: bytes) -> Iterator[Series]:
        """Yield this series, then each known one from which it was carried over in turn."""
        for _ in range(MAX_SERIES_KEPT):
            if record := self.records.get(name):
                yield record.series
                name = record.series.nonce

    def is_sound(self, name: bytes) -> bool:
        """Return whether any wins that a series starts with were really carried over."""
        for series in self.lineage(name):
            if series.id in self.own or not (series.earlier or series.withdrawn):
                return True
            before = self.progress(series.nonce)
            if not before or before.carried_over() != series:
                break
        return False

    def learn(self, series: Series) -> SeriesRecord:
        return self.records.setdefault(series.id, SeriesRecord(series, self._room))

    def keep(self, series: Series) -> None:
        """Make a series one of our own, which are saved and passed on."""
        self.learn(series)
        others = (name for name in self.own if name != series.id)
        self.own = [*others, series.id][-MAX_SERIES_KEPT:]

    def take(self, written: Value, listed: Value, *, trusted: bool = False) -> Series:
        """Take the series and the statements from one frame. Raises Malformed."""
        record = self.learn(Series.read(written))
        for statement in at_most(STATEMENTS_A_FRAME, Statement.parse, listed):
            record.add(statement, trusted=trusted)
        return record.series

    def go_back(self, name: bytes, count: int) -> None:
        """Drop all but the first `count` statements of a series. They must not have been sent."""
        old = self.records.pop(name)
        self._progress.pop(name, None)
        record = self.learn(old.series)
        for statement in old.statements[:count]:
            record.add(statement, trusted=True)

    def prune(self, followed: Set[bytes]) -> None:
        spare = [name for name in self.records if name not in followed and name not in self.own]
        for name in spare[:-MAX_SERIES_KNOWN]:
            del self.records[name]
            self._progress.pop(name, None)

    def frames(self, name: bytes, sent: int | None = None) -> Iterator[Value]:
        """Yield the frames that follow the first `sent` statements.

        With None, the receiver lacks even the series, so there is at least one frame.
        """
        record = self.records[name]
        count = len(record.statements)
        for at in range(sent or 0, max(count, sent is None), STATEMENTS_A_FRAME):
            batch = record.statements[at : at + STATEMENTS_A_FRAME]
            yield ["series", record.series.wire(), [statement.wire() for statement in batch]]
