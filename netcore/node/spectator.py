"""A spectator's node: it signs nothing, and may take back a step that a removal replaces."""

from collections.abc import Iterator, Sequence

from netcore.codec import Value, decode, encode
from netcore.node.node import Node
from netcore.record.seat import Journal


class MemoryLog:
    """A spectator's log is written out only at the end, since a file is never rewound."""

    def __init__(self, records: Sequence[Value] = ()) -> None:
        self.records = list(records)

    def read(self) -> Iterator[Value]:
        return iter([decode(encode(record)) for record in self.records])

    def append(self, records: Sequence[Value], *, sync: bool) -> None:
        self.records += records


def reload_if_overruled(node: Node) -> Node:
    step, log = node.overruled, node.kit.log_file
    if step is None or not isinstance(log, MemoryLog):
        return node
    del log.records[1 + step.number :]  # the charter, then one record a step
    fresh = Node(Journal(node.replica.seating), node.kit, node.pilots.style)
    for message in [*node.table.notices.values(), *step.said.values()]:
        fresh.replica.take(message)
    for peer in node.gossip.neighbours:
        fresh.gossip.linked(peer, True)
    return fresh
