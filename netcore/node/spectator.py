"""A spectator's node: it signs nothing, and may take back a step that a removal replaces."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from netcore.codec import Value, decode, encode
from netcore.formats.journal import Journal, Seating
from netcore.node.local_seats import PlayStyle
from netcore.node.node import Node, NodePorts
from netcore.table.charter import SignedCharter
from netcore.table.steps import Step


class MemoryLog:
    """A log that is kept in memory, where it can be cut back."""

    def __init__(self) -> None:
        self.records: list[Value] = []

    def read(self) -> Iterator[Value]:
        return iter([decode(encode(record)) for record in self.records])

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        self.records += records


class Spectator(Node):
    """A node with no seat. Its log is written only at the end, since a file is never rewound."""

    def __init__(self, signed: SignedCharter, ports: NodePorts) -> None:
        self._file, self._log, self._written = ports.log_file, MemoryLog(), 0
        super().__init__(Journal(Seating(signed)), replace(ports, log_file=self._log), PlayStyle())

    def work(self) -> bool:
        worked = super().work()
        if self.over and self._written < len(self._log.records):
            with suppress(OSError):
                self._file.append(self._log.records[self._written :], sync=False)
                self._written = len(self._log.records)
        if self.overruled and not self._written:
            self._rewind(self.overruled)
            return True
        return worked

    def _rewind(self, step: Step) -> None:
        notices, peers = self.table.notices.values(), self.gossip.neighbours
        del self._log.records[1 + step.number :]  # the charter, then one record a step
        self._load(Journal(self.replica.seating), self.local_seats.style)
        for message in [*notices, *step.said.values()]:
            self.replica.take(message)
        for peer in peers:
            self.gossip.linked(peer, True)
