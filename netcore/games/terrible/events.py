"""What happens in Terrible Monster. docs/reference/events.md gives the JSON form of each event.

An event names a card as what it was at that moment, whatever Transform has done since.
"""

from dataclasses import dataclass
from typing import Literal

from netcore.games.base import Event, Voice
from netcore.games.needs import Cards, Seat
from netcore.games.terrible.cards import Kind, kind_of
from netcore.games.terrible.moves import THROWS
from netcore.games.wording import counted, does, listed, verb, whom, whose


@dataclass(frozen=True, slots=True)
class Hidden:
    """Face-down cards, and whether Transform's swap was in force when they moved."""

    cards: Cards
    swapped: bool

    def names(self, voice: Voice) -> list[str | None]:
        faces = (voice.faces.get(card) for card in self.cards)
        return [None if face is None else kind_of(face, self.swapped).printed for face in faces]

    def words(self, voice: Voice) -> str:
        """Name the cards if the listener knows them all, or else say how many they are."""
        if self.are_known(voice):
            return listed(filter(None, self.names(voice)))
        return counted(len(self.cards), "card")

    def are_known(self, voice: Voice) -> bool:
        return all(card in voice.faces for card in self.cards)


@dataclass(frozen=True, slots=True)
class Deal(Event):
    """The hands are dealt, and the other cards form the deck."""

    hands: tuple[Hidden, ...]
    deck: Hidden

    def tell(self, voice: Voice) -> str:
        known = [(s, hand) for s, hand in enumerate(self.hands) if hand.are_known(voice)]
        held = (f" {does(voice, seat, 'hold')} {hand.words(voice)}." for seat, hand in known)
        return f"Five cards each, and six in the deck.{''.join(held)}"

    def facts(self, voice: Voice) -> dict[str, object]:
        hands = [hand.names(voice) for hand in self.hands]
        return {"event": "deal", "hands": hands, "deck": self.deck.names(voice)}


@dataclass(frozen=True, slots=True)
class Threw(Event):
    """Both seats have thrown rock, paper or scissors, to find who starts."""

    throws: tuple[int, ...]

    def tell(self, voice: Voice) -> str:
        first, second = (THROWS[throw] for throw in self.throws)
        if first == second:
            return f"{first.capitalize()} meets {second}: a tie."
        return f"{does(voice, 0, 'throw')} {first}. {does(voice, 1, 'throw')} {second}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "throw", "throws": [THROWS[throw] for throw in self.throws]}


@dataclass(frozen=True, slots=True)
class Started(Event):
    """`seat` takes the first turn, by winning the throw or else by the coin."""

    seat: Seat
    by_coin: bool

    def tell(self, voice: Voice) -> str:
        coin = "The coin decides. " if self.by_coin else ""
        return f"{coin}{does(voice, self.seat, 'start')}, with one play and no draw."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "start", "seat": self.seat, "coin": self.by_coin}


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    """A seat's turn begins. The turns of both seats are numbered together, from 1."""

    seat: Seat
    number: int

    def tell(self, voice: Voice) -> str:
        return f"Turn {self.number}: {whose(voice, self.seat)} move."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "turn", "seat": self.seat, "number": self.number}


@dataclass(frozen=True, slots=True)
class Hurt(Event):
    """`seat` takes damage, and has `life` left."""

    seat: Seat
    source: Kind
    amount: int
    life: int
    reflected: bool
    highlight = True

    def tell(self, voice: Voice) -> str:
        source, victim = self.source.printed, whom(voice, self.seat)
        hit = f"Mirror Wall turns {source} on" if self.reflected else f"{source} hits"
        return f"{hit} {victim} for {self.amount}: {self.life} life left."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {
            "event": "damage",
            "seat": self.seat,
            "card": self.source.printed,
            "amount": self.amount,
            "life": self.life,
            "reflected": self.reflected,
        }


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """A seat draws from the deck."""

    seat: Seat
    drawn: Hidden

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'draw')} {self.drawn.words(voice)}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "draw", "seat": self.seat, "cards": self.drawn.names(voice)}


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    """The deck has a new order: after Seek, or because `discards` went under what was left."""

    deck: Hidden
    discards: tuple[Kind, ...] = ()

    def tell(self, voice: Voice) -> str:
        if self.discards:
            return "The deck runs out, so the discard pile is shuffled to form a new one."
        return "The deck is shuffled."

    def facts(self, voice: Voice) -> dict[str, object]:
        kind = "reshuffle" if self.discards else "shuffle"
        return {"event": kind, "deck": self.deck.names(voice)}


@dataclass(frozen=True, slots=True)
class _CardEvent(Event):
    """A seat and a card that everybody sees."""

    seat: Seat
    kind: Kind

    def _facts(self, event: str) -> dict[str, object]:
        return {"event": event, "seat": self.seat, "card": self.kind.printed}


@dataclass(frozen=True, slots=True)
class Played(_CardEvent):
    """`seat` plays a card, which has no effect until any counter is settled."""

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'play')} {self.kind.printed}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("play")


@dataclass(frozen=True, slots=True)
class Countered(_CardEvent):
    """`seat` pays to counter the card that the opponent has played."""

    highlight = True

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'counter')} {self.kind.printed} for 1 chip!"

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("counter")


@dataclass(frozen=True, slots=True)
class Broke(_CardEvent):
    """`seat` pays to break a counter, so its card takes effect after all."""

    highlight = True

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'break')} the counter for 2 chips!"

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("break")


@dataclass(frozen=True, slots=True)
class Spent(_CardEvent):
    """The card that was played reaches the discard pile."""

    how: Literal["resolved", "countered", "no effect"]

    def tell(self, voice: Voice) -> str:
        if self.how == "countered":
            return f"{self.kind.printed} fizzles out."
        return "Nothing happens." if self.how == "no effect" else ""

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("spent") | {"how": self.how}


@dataclass(frozen=True, slots=True)
class Entered(_CardEvent):
    """A monster enters play on `seat`'s side."""

    how: Literal["played", "summoned", "revived"]

    def tell(self, voice: Voice) -> str:
        name, side = self.kind.printed, whose(voice, self.seat)
        arrives = {"played": "enters play", "summoned": "is summoned", "revived": "rises again"}
        mark = "!" if self.kind is Kind.TERRIBLE_MONSTER else "."
        return f"{name} {arrives[self.how]} on {side} side{mark}"

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("enter") | {"how": self.how}


@dataclass(frozen=True, slots=True)
class Banished(_CardEvent):
    """A monster in play is discarded. `seat` is its owner."""

    def tell(self, voice: Voice) -> str:
        return f"Away goes {whose(voice, self.seat)} {self.kind.printed}!"

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("banish")


@dataclass(frozen=True, slots=True)
class Salvaged(_CardEvent):
    """`seat` takes a card from the discard pile into its hand."""

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'take')} {self.kind.printed} from the discard pile."

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("salvage")


@dataclass(frozen=True, slots=True)
class Sabotaged(_CardEvent):
    """A card is discarded from a hand. `seat` chose it, and the opponent held it."""

    def tell(self, voice: Voice) -> str:
        makes = does(voice, self.seat, "make")
        return f"{makes} {whom(voice, 1 - self.seat)} discard {self.kind.printed}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("sabotage")


@dataclass(frozen=True, slots=True)
class Divined(_CardEvent):
    """`seat` names a card. On a `hit`, it takes that card from the opponent's hand."""

    hit: bool

    def tell(self, voice: Voice) -> str:
        names = f"{does(voice, self.seat, 'name')} {self.kind.printed}"
        if self.hit:
            return f"{names}, and {verb(voice, self.seat, 'take')} it!"
        return f"{names}: a proven miss."

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("divine") | {"hit": self.hit}


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """A seat discards, for a Study or for the hand limit."""

    seat: Seat
    kinds: tuple[Kind, ...]

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'discard')} {listed(k.printed for k in self.kinds)}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "discard", "seat": self.seat, "cards": [k.printed for k in self.kinds]}


@dataclass(frozen=True, slots=True)
class Transformed(Event):
    """Terrible Monster and Cute Beast swap places, wherever they are."""

    highlight = True

    def tell(self, voice: Voice) -> str:
        return "Terrible Monster and Cute Beast swap places!"

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "transform"}


@dataclass(frozen=True, slots=True)
class Sought(Event):
    """`seat` has looked through `seen`, the deck, and taken one card of it."""

    seat: Seat
    seen: Hidden
    taken: Hidden

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'take')} {self.taken.words(voice)} out of the deck."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "seek", "seat": self.seat, "card": self.taken.names(voice)[0]}


@dataclass(frozen=True, slots=True)
class Peeked(Event):
    """`seat` sees the opponent's hand."""

    seat: Seat
    hand: Hidden

    def tell(self, voice: Voice) -> str:
        looks = f"{does(voice, self.seat, 'look')} at {whose(voice, 1 - self.seat)} hand"
        return f"{looks}: {self.hand.words(voice)}." if self.hand.are_known(voice) else f"{looks}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "peek", "seat": self.seat, "cards": self.hand.names(voice)}


@dataclass(frozen=True, slots=True)
class Hastened(Event):
    """A seat gains extra plays in this turn."""

    seat: Seat
    plays: int

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'gain')} {counted(self.plays, 'extra play')}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "extra", "seat": self.seat, "plays": self.plays}


@dataclass(frozen=True, slots=True)
class Warded(Event):
    """A seat takes a chip from the stock."""

    seat: Seat

    def tell(self, voice: Voice) -> str:
        return f"{does(voice, self.seat, 'take')} a chip from the stock."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "ward", "seat": self.seat}
