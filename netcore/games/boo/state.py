"""What lies on the table in Monster Boo, and what anyone can read from it."""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, auto

from netcore.games.base import Outcome
from netcore.games.boo.cards import FAIRY, Side, matches
from netcore.games.boo.events import Played, StackPosition, Verdict
from netcore.games.needs import Card, Cards, Face, Need, Seat

PILES = 3
HAND_SIZE = 5


class Phase(Enum):
    """What the game is waiting for."""

    TOSS = auto()  # the coin, for three Monsters and the starter
    OPEN = auto()
    SHUFFLE = auto()
    FIRST_DRAW = auto()
    PLAY = auto()
    DRAW = auto()
    WINDOW = auto()  # Boo or pass
    VERDICT = auto()
    GIFT = auto()
    HEAD = auto()
    REFILL = auto()  # the draws that end a Boo
    SECOND_DECK = auto()  # opened and then shuffled, to replace what a removal has lost
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Pile:
    """A face-up Monster and the cards on it. It has no Monster in the middle of a Boo."""

    monster: Face | None = None
    head: Card | None = None  # the Monster's handle
    cards: Cards = ()


class BooState:
    """The public state. Seats go clockwise by number. A reserve is listed from its top."""

    phase: Phase
    need: Need | None

    def __init__(self, seats: int, flip: str) -> None:
        self.seats = seats
        self.flip = flip
        self.out: frozenset[Seat] = frozenset()
        self.side = Side.SHAPE
        self.turn: Seat = 0  # stays with the accused until a Boo is settled
        self.plays = 0
        self.decks = 1  # how many decks the cards in play may come from
        self.outcome: Outcome | None = None
        self._clear_table()

    def _clear_table(self) -> None:
        self.piles = [Pile()] * PILES
        self.hands: list[Cards] = [()] * self.seats
        self.reserves: list[Cards] = [()] * self.seats
        self.aside: Cards = ()
        self.play: Played | None = None  # this turn's card, once it is laid
        self.shouter: Seat | None = None
        self.verdict: Verdict | None = None

    @property
    def remaining(self) -> list[Seat]:
        return [seat for seat in range(self.seats) if seat not in self.out]

    @property
    def dealing(self) -> bool:
        return self.phase in (Phase.TOSS, Phase.OPEN, Phase.SHUFFLE, Phase.FIRST_DRAW)

    @property
    def monsters(self) -> tuple[Face, ...]:
        """The Monsters that lie face up at the heads of the piles."""
        return tuple(pile.monster for pile in self.piles if pile.monster is not None)

    @property
    def side_after_boo(self) -> Side:
        """What will have to be matched once the Boo in progress is settled."""
        if self.verdict is None or self.flip == "never":
            return self.side
        return self.side.other if self.flip == "boo" or self.verdict.face == FAIRY else self.side

    def count(self, seat: Seat) -> int:
        """Count the cards that the seat has still to be rid of."""
        return len(self.hands[seat]) + len(self.reserves[seat])

    def clockwise(self, seat: Seat) -> list[Seat]:
        """Return the other remaining seats, starting with the one on this seat's left."""
        around = (*range(seat + 1, self.seats), *range(seat))
        return [other for other in around if other not in self.out]

    def is_true(self, face: Face, pile: int) -> bool:
        """Return whether this face would be true on this pile."""
        monster = self.piles[pile].monster
        return monster is not None and matches(face, monster, self.side)

    def true_piles(self, face: Face) -> list[int]:
        return [pile for pile in range(PILES) if self.is_true(face, pile)]

    def cards(self) -> list[Card]:
        """Return all the cards on the table, even those that are set aside."""
        heads = [pile.head for pile in self.piles if pile.head is not None]
        stacks = (*self.hands, *self.reserves, *(pile.cards for pile in self.piles), self.aside)
        return heads + [card for stack in stacks for card in stack]

    def places_of(self, cards: Set[Card]) -> dict[Card, StackPosition]:
        """Find these cards in the piles, from the bottom, then in the reserves, from the top."""
        stacks = [
            *(("pile", index, pile.cards) for index, pile in enumerate(self.piles)),
            *(("seat", seat, reserve) for seat, reserve in enumerate(self.reserves)),
        ]
        return {
            card: StackPosition(kind, index, position)
            for kind, index, stack in stacks
            for position, card in enumerate(stack)
            if card in cards
        }
