"""The card keys at the end of a log, taken before the rest is read.

So a review can start on the first move while the last is unverified, and can open the cards of a
log that is damaged in the middle. A key is believed only if it fits a public key of the table.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from netcore.cards.group import G, read_scalar, times
from netcore.codec import at_most, decode, encode, fields
from netcore.errors import Malformed
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.record.framing import MAX_RECORD, salvage
from netcore.table.deal import Deal
from netcore.table.messages import Message

TAIL = 4 * MAX_RECORD  # bytes; only notices and evidence can come after the keys
_DONE = encode(["done", []])[:-1]  # how such a record starts


class EarlyKeys:
    def __init__(self, path: Path) -> None:
        self._by_public = {times(secret, G): secret for secret in _secrets(path)}

    def open(self, deal: Deal, seat: Seat, until: int) -> bool:
        """Read what the seat has been shown in this deal. False if the log lacks the keys."""
        secrets = {s: self._by_public[k] for s, k in deal.keys.items() if k in self._by_public}
        if not deal.own(seat) <= secrets.keys():
            return False
        twin = Deal(deal.keys, secrets, deal.sight)  # the table gets no key before its time
        twin.copies = deal.copies
        closed = (card for card in deal.sight.shown(seat, until) if card not in deal.sight.faces)
        twin.unlock((card for card in closed if card in deal.copies), secrets.keys())
        return True


def _secrets(path: Path) -> Iterator[int]:
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(file.seek(0, 2) - TAIL, 0))
        for record in salvage(file.read(TAIL), _DONE, MAX_SEATS):
            with suppress(Malformed):
                (done,) = fields(fields(record, 2)[1], 1)
                yield from at_most(MAX_SEATS, read_scalar, decode(Message.parse(done).body))
