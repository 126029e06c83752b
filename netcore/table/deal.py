"""The cards of one table: their ciphertexts, their seals, and who has been shown which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Self

from netcore.crypto.group import Point, combine, total
from netcore.crypto.masking import Masked, face_point, open_card, unmask
from netcore.crypto.seals import seal, seal_salt
from netcore.games.needs import Card, Cards, Face, Seat

Lock = frozenset[Seat]  # the seats whose keys a ciphertext is under


@dataclass(frozen=True, slots=True)
class Seal:
    """A hash that binds a seat to the face of a card that it laid face down."""

    seat: Seat
    step: int
    index: int  # the card's position among those of its pick
    context: bytes
    card: Masked
    digest: bytes

    def matches(self, face: Face, salt: bytes) -> bool:
        return seal(self.context, self.card, face, salt) == self.digest


class KnownCards:
    """The faces that this node can read, and the step in which each seat was shown each card."""

    def __init__(self, face_count: int) -> None:
        self.face_count = face_count
        self.faces: dict[Card, Face] = {}
        self._by_point = {face_point(face): face for face in range(face_count)}
        self._learned: dict[Seat | None, dict[Card, int]] = defaultdict(dict)  # None: everyone

    def copy(self) -> Self:
        twin = type(self)(self.face_count)
        twin.faces = dict(self.faces)
        for seat, steps in self._learned.items():
            for card, step in steps.items():
                twin.learn(seat, (card,), step)
        return twin

    def read(self, card: Masked, shares: Sequence[Point]) -> Face:
        """Return the face of a card, given a share for each key that it is under."""
        # The proofs leave no way for a card to be anything but a face.
        return self._by_point[unmask(card, shares)]

    def learn(self, seat: Seat | None, cards: Cards, step: int) -> None:
        """Note that a seat, or everyone if `seat` is None, was shown these cards in this step."""
        for card in cards:
            self._learned[seat].setdefault(card, step)

    def publish(self, cards: Cards, faces: Sequence[Face], step: int) -> None:
        self.faces.update(zip(cards, faces, strict=True))
        self.learn(None, cards, step)

    def is_public(self, card: Card) -> bool:
        return card in self._learned[None]

    def of(self, seat: Seat | None, until: int) -> dict[Card, Face]:
        """Return what one seat had been shown by the end of step `until`, and nothing else."""
        shown = (card for viewer in (None, seat) for card in self.shown(viewer, until))
        return {card: self.faces[card] for card in shown if card in self.faces}

    def shown(self, seat: Seat | None, until: int) -> list[Card]:
        """Return the cards shown by step `until` to that seat alone, or for None to everyone."""
        return [card for card, step in self.steps(seat).items() if step <= until]

    def steps(self, seat: Seat | None) -> dict[Card, int]:
        """Return the step in which the seat was shown each card.

        It is a copy, since a review reads it while another thread is still feeding the table.
        """
        return self._learned[seat].copy()


class EncryptedDeal:
    """The seats' card keys, and every ciphertext that is under some of them."""

    def __init__(
        self, keys: Mapping[Seat, Point], secrets: dict[Seat, int], known: KnownCards
    ) -> None:
        self.keys = keys
        self.secrets = secrets  # the local seats' keys, and after the game all that are published
        self.known = known
        self.joint: Lock = frozenset(keys)  # the seats that remain
        self.copies: dict[Card, dict[Lock, Masked]] = {}
        self.seals: dict[Card, Seal] = {}
        self._sums: dict[Lock, Point] = {}
        self._audited: set[Card] = set()

    def own(self, seat: Seat) -> Lock:
        """Return the lock on a card in this seat's hand."""
        return frozenset({seat})

    def key(self, lock: Lock) -> Point:
        if lock not in self._sums:
            self._sums[lock] = total([self.keys[seat] for seat in lock])
        return self._sums[lock]

    def holders(self, card: Card) -> list[Seat]:
        """Return the remaining seats that can open this card alone, lowest first."""
        return [seat for seat in sorted(self.joint) if frozenset({seat}) in self.copies[card]]

    def lost(self) -> frozenset[Card]:
        """Return the hidden cards that no remaining seat can open alone."""
        hidden = (card for card in self.copies if not self.known.is_public(card))
        return frozenset(card for card in hidden if not self.holders(card))

    def keep(self, card: Card, seat: Seat, copy: Masked) -> None:
        """Store the copy of a card that was shown to `seat`, which is under its key alone."""
        self.copies[card][self.own(seat)] = copy

    def masked(self, cards: Iterable[Card], lock: Lock) -> tuple[Masked, ...]:
        """Return the cards under this lock. All but the public ones must be under it already."""
        known, key = self.known, self.key(lock)
        return tuple(
            open_card(known.faces[card], key) if known.is_public(card) else self.copies[card][lock]
            for card in cards
        )

    def salt(self, seat: Seat, step: int, index: int) -> bytes:
        return seal_salt(self.secrets[seat], step, index)

    def read(self, copies: Mapping[Card, tuple[Lock, Masked]]) -> None:
        """Open ciphertexts with the secrets that this node holds."""
        sums = [[(sum(self.secrets[s] for s in lock), card.a)] for lock, card in copies.values()]
        for (card, (_, masked)), share in zip(copies.items(), combine(sums), strict=True):
            self.known.faces[card] = self.known.read(masked, [share])

    def unlock(self, cards: Iterable[Card], published: Set[Seat]) -> list[Card]:
        """Read those of the cards that the published keys open, and return which they are."""
        within_reach = {
            card: (lock, masked)
            for card in cards
            for lock, masked in self.copies[card].items()
            if lock <= published
        }
        self.read({c: copy for c, copy in within_reach.items() if c not in self.known.faces})
        return list(within_reach)

    def audit(self, published: Set[Seat]) -> list[Seal]:
        """Check, once each, the seals whose makers' locks are now open. Return the false ones."""
        due = [
            card
            for card, made in self.seals.items()
            if card not in self._audited and self.own(made.seat) <= published
        ]
        self._audited.update(self.unlock(due, published))
        faces = ((self.seals[card], self.known.faces[card]) for card in due)
        return [s for s, face in faces if not s.matches(face, self.salt(s.seat, s.step, s.index))]
