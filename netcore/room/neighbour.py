"""What a linked member already has, so that only the rest is sent to them."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, field

from netcore.codec import Value
from netcore.room.ledger import Ledger
from netcore.room.limits import OFFERS_A_FRAME
from netcore.room.log_index import LogIndex
from netcore.room.offers import Slot
from netcore.room.series_book import SeriesBook
from netcore.room.statements import Key, StatementKind

BATCH_BYTES = 16_000  # of facts in one frame
BATCH_EVERY = 0.5  # seconds between two frames of offers, in a room with many past games
_FACT_OVERHEAD = 120  # bytes of a fact besides its body


@dataclass(slots=True)
class RoomNeighbour:
    """The state of one link. Each `unsent_` method yields frames, and notes them as sent."""

    greeted: bool = False  # they have shown that they are a member
    heard: bool = False  # they have also sent their own status
    facts: set[bytes] | None = None  # the ids of the facts that they have, once they have said
    ledger_size: int = -1  # the size of our ledger when they last had all of it
    numbers: dict[tuple[StatementKind, Key], int] = field(default_factory=dict)
    starts: set[bytes] = field(default_factory=set)
    series: dict[bytes, int] = field(default_factory=dict)  # how many statements of each
    offered: dict[Slot, int] = field(default_factory=dict)  # the numbers of the offers sent
    log_index_version: int = -1  # our index's version when they had last been offered all of it
    next_batch: float = 0.0

    def unsent_facts(self, ledger: Ledger) -> Iterator[Value]:
        if self.ledger_size == len(ledger.facts) or self.facts is None:
            return
        self.ledger_size = len(ledger.facts)
        batch: list[Value] = []
        size = 0
        for name, fact in ledger.facts.items():
            if name not in self.facts:
                self.facts.add(name)
                batch.append(fact.wire())
                if (size := size + len(fact.body) + _FACT_OVERHEAD) > BATCH_BYTES:
                    yield ["facts", batch]
                    batch, size = [], 0
        if batch:
            yield ["facts", batch]

    def unsent_offers(self, log_index: LogIndex, now: float) -> Iterator[Value]:
        """Yield one frame of the latest offers that they lack. The first goes even if empty."""
        if self.log_index_version == log_index.version or now < self.next_batch:
            return
        offers = log_index.shareable_offers()
        due = [each for each in offers if self.offered.get(each.slot) != each.statement.number]
        batch = due[-OFFERS_A_FRAME:]
        self.offered.update((offer.slot, offer.statement.number) for offer in batch)
        if batch or self.log_index_version < 0:
            yield ["logs", [log_index.offers.write(offer) for offer in batch]]
        if len(batch) == len(due):
            self.log_index_version = log_index.version
        else:
            self.next_batch = now + BATCH_EVERY

    def unsent_series(self, book: SeriesBook, followed: Set[bytes]) -> Iterator[Value]:
        own = [name for name in book.own if name in followed]
        for name in own:
            yield from book.frames(name, self.series.get(name))
        self.series = {name: len(book.records[name].statements) for name in own}
