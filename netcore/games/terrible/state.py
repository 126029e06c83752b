"""What lies on the table in a duel, and what can be read from it."""

from enum import Enum, auto
from typing import NamedTuple, Self

from netcore.games.base import Outcome
from netcore.games.needs import Card, Cards, Face, Faces, Need, Seat
from netcore.games.terrible.cards import DAMAGE, Kind, kind_of

SEATS = (0, 1)
LIFE = 4
CHIPS = 2
STOCK = 2
HAND_LIMIT = 5
COUNTER_COST = 1
BREAK_COST = 2


class Phase(Enum):
    """What the game is waiting for."""

    OPEN = auto()
    SHUFFLE = auto()
    DEAL = auto()
    THROW = auto()
    TOSS = auto()
    RESHUFFLE = auto()
    DRAW = auto()
    PLAY = auto()
    COUNTER = auto()
    BREAK = auto()
    DISCARD = auto()  # for a Study while one is being cast, or else for the hand limit
    SUMMON = auto()
    REVIVE = auto()
    BANISH = auto()
    SALVAGE = auto()
    SEEK_LOOK = auto()
    SEEK = auto()
    SEEK_SHUFFLE = auto()
    SABOTAGE_MASK = auto()
    SABOTAGE_LOOK = auto()
    SABOTAGE = auto()
    SABOTAGE_REVEAL = auto()
    DIVINE = auto()
    DIVINE_PROOF = auto()
    OVER = auto()


class Refusal(Enum):
    """Why a card cannot be played from the hand just now."""

    NEEDS_A_SPELL = auto()
    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    CARD_PENDING = auto()  # the last one has yet to be settled
    TURN_OVER = auto()
    DRAW_FIRST = auto()


class Caution(Enum):
    """Why a card would be wasted, or would backfire."""

    REFLECTED = auto()
    NO_MONSTER_DISCARDED = auto()
    ONLY_OWN_MONSTERS = auto()
    NO_MONSTER_IN_PLAY = auto()
    NO_DISCARDS = auto()
    NO_DECK = auto()
    NO_HAND = auto()  # the opponent's is empty
    NO_STOCK = auto()


class FaceUp(NamedTuple):
    """A card that everybody can see, and what it is now."""

    card: Card
    kind: Kind


class Blow(NamedTuple):
    """Damage that a card deals. `victim` is who takes it, after any reflection by Mirror Wall."""

    source: Kind
    victim: Seat
    amount: int


class DuelState:
    """The public state. The deck is listed from its top, and the discard pile from its bottom."""

    def __init__(self) -> None:
        self.life = [LIFE, LIFE]
        self.chips = [CHIPS, CHIPS]
        self.stock = STOCK
        self.hands: list[Cards] = [(), ()]
        self.monsters: list[tuple[FaceUp, ...]] = [(), ()]
        self.deck: Cards = ()
        self.discard: tuple[FaceUp, ...] = ()
        self.casting: FaceUp | None = None  # played, and not yet in play or discarded
        self.swapped = False  # true after an odd number of Transforms
        self.turn: Seat = 0
        self.turn_number = 0  # 0 until a starter is found
        self.plays_left = 0
        self.ties = 0
        self.phase = Phase.OPEN
        self.need: Need | None = None
        self.outcome: Outcome | None = None
        self.ended_by: Kind | None = None  # the card that took the last life

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.life, twin.chips = self.life[:], self.chips[:]
        twin.hands, twin.monsters = self.hands[:], self.monsters[:]
        return twin

    @property
    def opponent(self) -> Seat:
        """The seat whose turn it is not."""
        return 1 - self.turn

    def kind(self, face: Face) -> Kind:
        """Return what a printed face is now. Pass every face of a View through this."""
        return kind_of(face, self.swapped)

    def face(self, kind: Kind) -> Face:
        """Return the printed face of the card that is now `kind`."""
        return int(kind_of(kind, self.swapped))

    def hand(self, seat: Seat, faces: Faces) -> list[Kind]:
        """Return those cards of a hand that `faces` knows."""
        return [self.kind(faces[card]) for card in self.hands[seat] if card in faces]

    def face_up(self) -> list[FaceUp]:
        """Return every card that is being cast, discarded or in play."""
        casting = [self.casting] if self.casting else []
        return [*casting, *self.discard, *self.monsters[0], *self.monsters[1]]

    def owner(self, monster: Kind) -> Seat | None:
        """Return the seat that has this monster in play, if any has."""
        for seat, side in enumerate(self.monsters):
            for _, kind in side:
                if kind is monster:
                    return seat
        return None

    def blow(self, seat: Seat, source: Kind) -> Blow:
        """Return what would come of `seat` dealing damage with this card."""
        walled = source is not Kind.TERRIBLE_MONSTER and self.owner(Kind.MIRROR_WALL) == 1 - seat
        return Blow(source, seat if walled else 1 - seat, DAMAGE[source])

    def blows(self, seat: Seat) -> list[Blow]:
        """Return what `seat`'s monsters will do as its turn starts, in order."""
        kinds = sorted(kind for _, kind in self.monsters[seat] if kind in DAMAGE)
        return [self.blow(seat, kind) for kind in kinds]

    def coming_blows(self) -> list[Blow]:
        """Return what the monsters in play will do as the next two turns start, in order."""
        return self.blows(self.opponent) + self.blows(self.turn)

    def first_fatal(self, blows: list[Blow]) -> Blow | None:
        """Return the blow that would take a seat's last life, if these fell in order."""
        life = self.life[:]
        for blow in blows:
            life[blow.victim] -= blow.amount
            if life[blow.victim] <= 0:
                return blow
        return None

    def fatal_blow(self, seat: Seat) -> Blow | None:
        """Return the blow that ends `seat` within two turn starts, if nothing changes."""
        blow = self.first_fatal(self.coming_blows())
        return blow if blow and blow.victim == seat else None

    def why_not(self, seat: Seat, kind: Kind) -> Refusal | None:
        """Return why `seat` cannot play this card from its hand now, or None if it can."""
        if kind is Kind.TERRIBLE_MONSTER:
            return Refusal.NEEDS_A_SPELL
        if self.phase is Phase.OVER:
            return Refusal.GAME_OVER
        if not self.turn_number or seat != self.turn:
            return Refusal.NOT_YOUR_TURN
        if self.casting:
            return Refusal.CARD_PENDING
        if self.phase is not Phase.PLAY:
            return Refusal.TURN_OVER if self.phase is Phase.DISCARD else Refusal.DRAW_FIRST
        return None

    def caution(self, seat: Seat, kind: Kind) -> Caution | None:
        """Return why this card would be wasted or would backfire, if public facts show that."""
        match kind:
            case Kind.FIREBALL | Kind.CUTE_BEAST if self.blow(seat, kind).victim == seat:
                return Caution.REFLECTED
            case Kind.REVIVE if not any(laid.kind.is_monster for laid in self.discard):
                return Caution.NO_MONSTER_DISCARDED
            case Kind.BANISH if not self.monsters[1 - seat]:
                own = self.monsters[seat]
                return Caution.ONLY_OWN_MONSTERS if own else Caution.NO_MONSTER_IN_PLAY
            case Kind.SALVAGE if not self.discard:
                return Caution.NO_DISCARDS
            case Kind.SEEK if not self.deck:
                return Caution.NO_DECK
            case Kind.SABOTAGE | Kind.DIVINATION if not self.hands[1 - seat]:
                return Caution.NO_HAND
            case Kind.WARD if not self.stock:
                return Caution.NO_STOCK
        return None
