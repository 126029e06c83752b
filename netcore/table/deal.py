"""The cards of one table: their ciphertexts, their seals, and who has been shown which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from netcore.cards.group import Point, combine, total
from netcore.cards.masking import Masked, face_point, unmask
from netcore.cards.seals import seal, seal_salt
from netcore.games.needs import Card, Cards, Face, Seat


@dataclass(frozen=True, slots=True)
class Seal:
    seat: Seat
    step: int
    index: int  # among the cards of its pick
    context: bytes
    digest: bytes


@dataclass(slots=True)
class Deal:
    """One set of card keys, and the cards masked under it. Each removal starts another."""

    keys: Mapping[Seat, Point]
    secrets: dict[Seat, int]  # of the local seats; after the game, of all who published them
    cards: dict[Card, Masked] = field(default_factory=dict)
    seals: dict[Card, Seal] = field(default_factory=dict)
    shown_to: dict[Card, Seat] = field(default_factory=dict)  # all other shares are public
    joint_key: Point = field(init=False)

    def __post_init__(self) -> None:
        self.joint_key = total(list(self.keys.values()))

    def masked(self, cards: Iterable[Card]) -> tuple[Masked, ...]:
        return tuple(self.cards[card] for card in cards)

    def salt(self, seat: Seat, step: int, index: int) -> bytes:
        return seal_salt(self.secrets[seat], step, index)

    @property
    def unlocked(self) -> bool:
        return self.secrets.keys() == self.keys.keys()


class Sight:
    """Faces that this node can read, and the step in which each seat came to know each card."""

    def __init__(self, face_count: int) -> None:
        self.face_count = face_count
        self.faces: dict[Card, Face] = {}
        self._by_point = {face_point(face): face for face in range(face_count)}
        self._learned: dict[Seat | None, dict[Card, int]] = defaultdict(dict)  # None: everyone

    def read(self, card: Masked, shares: Sequence[Point]) -> Face:
        # The proofs leave no way for a card to be anything but a face.
        return self._by_point[unmask(card, shares)]

    def learn(self, seat: Seat | None, cards: Cards, step: int) -> None:
        for card in cards:
            self._learned[seat].setdefault(card, step)

    def publish(self, cards: Cards, faces: Sequence[Face], step: int) -> None:
        self.faces.update(zip(cards, faces, strict=True))
        self.learn(None, cards, step)

    def is_public(self, card: Card) -> bool:
        return card in self._learned[None]

    def of(self, seat: Seat | None, until: int) -> dict[Card, Face]:
        """What one seat had been shown by the end of step `until`, and nothing else."""
        return {
            card: self.faces[card]
            for viewer in (None, seat)
            for card, step in self._learned[viewer].items()
            if step <= until and card in self.faces
        }

    def unlock(self, deal: Deal, cards: Iterable[Card]) -> None:
        """Read cards with the deal's published keys."""
        unknown = [card for card in cards if card not in self.faces]
        secret = sum(deal.secrets.values())
        masks = combine([[(secret, deal.cards[card].a)] for card in unknown])
        for card, mask in zip(unknown, masks, strict=True):
            self.faces[card] = self.read(deal.cards[card], [mask])


def false_seals(deal: Deal, sight: Sight) -> list[Seal]:
    """Audit an unlocked deal: the seals that do not match the card under them."""
    sight.unlock(deal, deal.seals)
    return [
        s
        for card, s in deal.seals.items()
        if s.digest
        != seal(s.context, deal.cards[card], sight.faces[card], deal.salt(s.seat, s.step, s.index))
    ]
