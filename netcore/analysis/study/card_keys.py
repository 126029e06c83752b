"""The card keys that a review can use. One is believed only if it fits a public key of the table.

Those at the end of a log are taken before the rest is read, so that the first move is judged while
the last is unverified, and damage in the middle leaves the cards before it open.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from netcore.codec import at_most, decode, encode, fields
from netcore.crypto.group import G, read_scalar, times
from netcore.errors import Malformed
from netcore.formats.framing import MAX_RECORD, last_records
from netcore.games.limits import MAX_SEATS
from netcore.games.needs import Seat
from netcore.table.deal import EncryptedDeal
from netcore.table.messages import Message

TAIL = 4 * MAX_RECORD  # bytes; only notices and evidence can come after the keys
_DONE = encode(["done", []])[:-1]  # how such a record starts


class CardKeys:
    """The secret card keys of one game: those in its log, and any that this machine kept."""

    def __init__(self, path: Path, own: Sequence[bytes] = ()) -> None:
        secrets = (*(int.from_bytes(key, "little") for key in own), *_published(path))
        self._by_public = {times(secret, G): secret for secret in secrets}

    def open(self, deal: EncryptedDeal, seat: Seat, until: int) -> bool:
        """Read what the seat has been shown in this deal. False if the log lacks the keys."""
        secrets = {s: self._by_public[k] for s, k in deal.keys.items() if k in self._by_public}
        if not deal.own(seat) <= secrets.keys():
            return False
        # A deal of its own, so that the table gets no key before its time.
        reader = EncryptedDeal(deal.keys, secrets, deal.known)
        reader.copies = deal.copies
        closed = (card for card in deal.known.shown(seat, until) if card not in deal.known.faces)
        reader.unlock((card for card in closed if card in deal.copies), secrets.keys())
        return True


def _published(path: Path) -> Iterator[int]:
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(file.seek(0, 2) - TAIL, 0))
        for record in last_records(file.read(TAIL), _DONE, MAX_SEATS):
            with suppress(Malformed):
                (done,) = fields(fields(record, 2)[1], 1)
                yield from at_most(MAX_SEATS, read_scalar, decode(Message.parse(done).body))
