"""The events of the set-up, and of a turn apart from the cards that are played in it."""

from dataclasses import dataclass

from netcore.games.base import Event, Voice
from netcore.games.needs import Cards, Seat
from netcore.games.terrible.cards import Kind, kind_of
from netcore.games.terrible.moves import SIGNS, THROWS
from netcore.phrases import Filling, Phrase, in_turn, phrase, plural

_TIES = (
    phrase("Rock meets rock: a tie."),
    phrase("Paper meets paper: a tie."),
    phrase("Scissors meets scissors: a tie."),
)


def holds(voice: Voice, seat: Seat, cards: Filling) -> Phrase:
    if seat == voice.you:
        return phrase("You hold {cards}.", cards=cards)
    return phrase("{name} holds {cards}.", name=voice.names[seat], cards=cards)


@dataclass(frozen=True, slots=True)
class Hidden:
    """Face-down cards, and whether Transform's swap was in force when they moved."""

    cards: Cards
    swapped: bool

    def names(self, voice: Voice) -> list[str | None]:
        faces = (voice.faces.get(card) for card in self.cards)
        return [None if face is None else kind_of(face, self.swapped).printed for face in faces]

    def words(self, voice: Voice) -> Filling:
        """Name the cards if the listener knows them all, or else say how many they are."""
        if self.are_known(voice):
            return tuple(kind_of(voice.faces[card], self.swapped).title for card in self.cards)
        return plural("{count} card", "{count} cards", len(self.cards))

    def are_known(self, voice: Voice) -> bool:
        return all(card in voice.faces for card in self.cards)


@dataclass(frozen=True, slots=True)
class Deal(Event):
    """The hands are dealt, and the other cards form the deck."""

    hands: tuple[Hidden, ...]
    deck: Hidden

    def tell(self, voice: Voice) -> Phrase:
        known = [(s, hand) for s, hand in enumerate(self.hands) if hand.are_known(voice)]
        held = (holds(voice, seat, hand.words(voice)) for seat, hand in known)
        return in_turn(phrase("Five cards each, and six in the deck."), *held)

    def facts(self, voice: Voice) -> dict[str, object]:
        hands = [hand.names(voice) for hand in self.hands]
        return {"event": "deal", "hands": hands, "deck": self.deck.names(voice)}


@dataclass(frozen=True, slots=True)
class Threw(Event):
    """Both seats have thrown rock, paper or scissors, to find who starts."""

    throws: tuple[int, ...]

    def tell(self, voice: Voice) -> Phrase:
        first, second = self.throws
        if first == second:
            return _TIES[first]
        return in_turn(
            *(
                phrase("You throw {sign}.", sign=SIGNS[throw])
                if seat == voice.you
                else phrase("{name} throws {sign}.", name=voice.names[seat], sign=SIGNS[throw])
                for seat, throw in enumerate(self.throws)
            )
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "throw", "throws": [THROWS[throw] for throw in self.throws]}


@dataclass(frozen=True, slots=True)
class Started(Event):
    """`seat` takes the first turn, by winning the throw or else by the coin."""

    seat: Seat
    by_coin: bool

    def tell(self, voice: Voice) -> Phrase:
        starts = (
            phrase("You start, with one play and no draw.")
            if self.seat == voice.you
            else phrase("{name} starts, with one play and no draw.", name=voice.names[self.seat])
        )
        return in_turn(phrase("The coin decides."), starts) if self.by_coin else starts

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "start", "seat": self.seat, "coin": self.by_coin}


@dataclass(frozen=True, slots=True)
class TurnBegan(Event):
    """A seat's turn begins. The turns of both seats are numbered together, from 1."""

    seat: Seat
    number: int

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("Turn {number}: your move.", number=self.number)
        return phrase(
            "Turn {number}: {name}'s move.", name=voice.names[self.seat], number=self.number
        )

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

    def tell(self, voice: Voice) -> Phrase:
        name, card, damage = voice.names[self.seat], self.source.title, self.amount
        if self.reflected and self.seat == voice.you:
            return plural(
                "Mirror Wall turns {card} on you for {damage}: {count} life left.",
                "Mirror Wall turns {card} on you for {damage}: {count} life left.",
                self.life,
                card=card,
                damage=damage,
            )
        if self.reflected:
            return plural(
                "Mirror Wall turns {card} on {name} for {damage}: {count} life left.",
                "Mirror Wall turns {card} on {name} for {damage}: {count} life left.",
                self.life,
                name=name,
                card=card,
                damage=damage,
            )
        if self.seat == voice.you:
            return plural(
                "{card} hits you for {damage}: {count} life left.",
                "{card} hits you for {damage}: {count} life left.",
                self.life,
                card=card,
                damage=damage,
            )
        return plural(
            "{card} hits {name} for {damage}: {count} life left.",
            "{card} hits {name} for {damage}: {count} life left.",
            self.life,
            name=name,
            card=card,
            damage=damage,
        )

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

    def tell(self, voice: Voice) -> Phrase:
        cards = self.drawn.words(voice)
        if self.seat == voice.you:
            return phrase("You draw {cards}.", cards=cards)
        return phrase("{name} draws {cards}.", name=voice.names[self.seat], cards=cards)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "draw", "seat": self.seat, "cards": self.drawn.names(voice)}


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    """The deck has a new order: after Seek, or because `discards` went under what was left."""

    deck: Hidden
    discards: tuple[Kind, ...] = ()

    def tell(self, voice: Voice) -> Phrase:
        if self.discards:
            return phrase("The deck runs out, so the discard pile is shuffled to form a new one.")
        return phrase("The deck is shuffled.")

    def facts(self, voice: Voice) -> dict[str, object]:
        kind = "reshuffle" if self.discards else "shuffle"
        return {"event": kind, "deck": self.deck.names(voice)}


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """A seat discards, for a Study or for the hand limit."""

    seat: Seat
    kinds: tuple[Kind, ...]

    def tell(self, voice: Voice) -> Phrase:
        cards = tuple(kind.title for kind in self.kinds)
        if self.seat == voice.you:
            return phrase("You discard {cards}.", cards=cards)
        return phrase("{name} discards {cards}.", name=voice.names[self.seat], cards=cards)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "discard", "seat": self.seat, "cards": [k.printed for k in self.kinds]}
