"""A spectator's node: it signs nothing, and may take back a step that a removal replaces."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from netcore.codec import Value, decode, encode
from netcore.formats.journal import Journal, Seating
from netcore.node.local_seats import PlayStyle
from netcore.node.node import Node, NodePorts, restored
from netcore.pieces import Pieces, finish
from netcore.table.charter import SignedCharter
from netcore.table.steps import Step


class MemoryLog:
    """A log that is kept in memory."""

    def __init__(self) -> None:
        self.records: list[Value] = []

    def read(self) -> Iterator[Value]:
        return (decode(encode(record)) for record in self.records.copy())

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        self.records += records


class Spectator(Node):
    """A node with no seat. Its log is written only at the end, since a file is never rewound."""

    def __init__(self, signed: SignedCharter, ports: NodePorts) -> None:
        self._file, self._log, self._written = ports.log_file, MemoryLog(), 0
        self._rewinding: Pieces[None] | None = None
        ports = replace(ports, log_file=self._log)
        super().__init__(finish(restored(Journal(Seating(signed)), ports)), ports, PlayStyle())

    def work(self) -> bool:
        if self.overruled and not self.over:
            self._rewinding = self._rewinding or self._rewind(self.overruled)
            next(self._rewinding, None)
            return True
        worked = super().work()
        if self.over and self._written < len(self._log.records):
            with suppress(OSError):
                self._file.append(self._log.records[self._written :], sync=False)
                self._written = len(self._log.records)
        return worked

    def _rewind(self, step: Step) -> Pieces[None]:
        """Build the table again up to a step. The old table takes all frames until that is done."""
        log = MemoryLog()
        log.records = self._log.records[: 1 + step.number]  # the charter, then one record a step
        ports = replace(self.ports, log_file=log)
        replica = yield from restored(Journal(self.replica.seating), ports)
        notices, peers = self.table.notices.values(), self.gossip.neighbours
        self.ports, self._log, self._rewinding = ports, log, None
        self._load(replica, self.local_seats.style)
        for message in [*notices, *step.said.values()]:
            self.replica.take(message)
        for peer in peers:
            self.gossip.linked(peer, True)
