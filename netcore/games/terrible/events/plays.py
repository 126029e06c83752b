"""The events of playing a card, and of what each spell does."""

from dataclasses import dataclass
from typing import Final, Literal

from netcore.games.base import Event, Voice
from netcore.games.needs import Seat
from netcore.games.terrible.cards import Kind
from netcore.games.terrible.events.turns import Hidden
from netcore.phrases import Phrase, phrase, plural

NO_EFFECT: Final = "no effect"  # not translated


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

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You play {card}.", card=self.kind.title)
        return phrase("{name} plays {card}.", name=voice.names[self.seat], card=self.kind.title)

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("play")


@dataclass(frozen=True, slots=True)
class Countered(_CardEvent):
    """`seat` pays to counter the card that the opponent has played."""

    highlight = True

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You counter {card} for 1 chip!", card=self.kind.title)
        return phrase(
            "{name} counters {card} for 1 chip!", name=voice.names[self.seat], card=self.kind.title
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("counter")


@dataclass(frozen=True, slots=True)
class Broke(_CardEvent):
    """`seat` pays to break a counter, so its card takes effect after all."""

    highlight = True

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You break the counter for 2 chips!")
        return phrase("{name} breaks the counter for 2 chips!", name=voice.names[self.seat])

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("break")


@dataclass(frozen=True, slots=True)
class Spent(_CardEvent):
    """The card that was played reaches the discard pile."""

    how: Literal["resolved", "countered", "no effect"]

    def tell(self, voice: Voice) -> Phrase | None:
        if self.how == "countered":
            return phrase("{card} fizzles out.", card=self.kind.title)
        return phrase("Nothing happens.") if self.how == NO_EFFECT else None

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("spent") | {"how": self.how}


@dataclass(frozen=True, slots=True)
class Entered(_CardEvent):
    """A monster enters play on `seat`'s side."""

    how: Literal["played", "summoned", "revived"]

    def tell(self, voice: Voice) -> Phrase:
        name, card, yours = voice.names[self.seat], self.kind.title, self.seat == voice.you
        match self.how, self.kind:
            case "summoned", Kind.TERRIBLE_MONSTER if yours:
                return phrase("Terrible Monster is summoned on your side!")
            case "summoned", Kind.TERRIBLE_MONSTER:
                return phrase("Terrible Monster is summoned on {name}'s side!", name=name)
            case "summoned", _ if yours:
                return phrase("{card} is summoned on your side.", card=card)
            case "summoned", _:
                return phrase("{card} is summoned on {name}'s side.", card=card, name=name)
            case "revived", Kind.TERRIBLE_MONSTER if yours:
                return phrase("Terrible Monster rises again on your side!")
            case "revived", Kind.TERRIBLE_MONSTER:
                return phrase("Terrible Monster rises again on {name}'s side!", name=name)
            case "revived", _ if yours:
                return phrase("{card} rises again on your side.", card=card)
            case "revived", _:
                return phrase("{card} rises again on {name}'s side.", card=card, name=name)
        if yours:
            return phrase("{card} enters play on your side.", card=card)
        return phrase("{card} enters play on {name}'s side.", card=card, name=name)

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("enter") | {"how": self.how}


@dataclass(frozen=True, slots=True)
class Banished(_CardEvent):
    """A monster in play is discarded. `seat` is its owner."""

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("Away goes your {card}!", card=self.kind.title)
        return phrase(
            "Away goes {name}'s {card}!", name=voice.names[self.seat], card=self.kind.title
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("banish")


@dataclass(frozen=True, slots=True)
class Salvaged(_CardEvent):
    """`seat` takes a card from the discard pile into its hand."""

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You take {card} from the discard pile.", card=self.kind.title)
        return phrase(
            "{name} takes {card} from the discard pile.",
            name=voice.names[self.seat],
            card=self.kind.title,
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("salvage")


@dataclass(frozen=True, slots=True)
class Sabotaged(_CardEvent):
    """A card is discarded from a hand. `seat` chose it, and the opponent held it."""

    def tell(self, voice: Voice) -> Phrase:
        name, other, card = voice.names[self.seat], voice.names[1 - self.seat], self.kind.title
        if voice.you is None:
            return phrase("{name} makes {other} discard {card}.", name=name, other=other, card=card)
        if self.seat == voice.you:
            return phrase("You make {other} discard {card}.", other=other, card=card)
        return phrase("{name} makes you discard {card}.", name=name, card=card)

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("sabotage")


@dataclass(frozen=True, slots=True)
class Divined(_CardEvent):
    """`seat` names a card. On a `hit`, it takes that card from the opponent's hand."""

    hit: bool

    def tell(self, voice: Voice) -> Phrase:
        name, card = voice.names[self.seat], self.kind.title
        if self.seat == voice.you and self.hit:
            return phrase("You name {card}, and take it!", card=card)
        if self.seat == voice.you:
            return phrase("You name {card}: a proven miss.", card=card)
        if self.hit:
            return phrase("{name} names {card}, and takes it!", name=name, card=card)
        return phrase("{name} names {card}: a proven miss.", name=name, card=card)

    def facts(self, voice: Voice) -> dict[str, object]:
        return self._facts("divine") | {"hit": self.hit}


@dataclass(frozen=True, slots=True)
class Transformed(Event):
    """Terrible Monster and Cute Beast swap places, wherever they are."""

    highlight = True

    def tell(self, voice: Voice) -> Phrase:
        return phrase("Terrible Monster and Cute Beast swap places!")

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "transform"}


@dataclass(frozen=True, slots=True)
class Sought(Event):
    """`seat` has looked through `seen`, the deck, and taken one card of it."""

    seat: Seat
    seen: Hidden
    taken: Hidden

    def tell(self, voice: Voice) -> Phrase:
        card = self.taken.words(voice)
        if self.seat == voice.you:
            return phrase("You take {card} out of the deck.", card=card)
        return phrase(
            "{name} takes {card} out of the deck.", name=voice.names[self.seat], card=card
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "seek", "seat": self.seat, "card": self.taken.names(voice)[0]}


@dataclass(frozen=True, slots=True)
class Peeked(Event):
    """`seat` sees the opponent's hand."""

    seat: Seat
    hand: Hidden

    def tell(self, voice: Voice) -> Phrase:
        name, other = voice.names[self.seat], voice.names[1 - self.seat]
        cards = self.hand.words(voice) if self.hand.are_known(voice) else None
        if self.seat == voice.you:
            if cards is None:
                return phrase("You look at {other}'s hand.", other=other)
            return phrase("You look at {other}'s hand: {cards}.", other=other, cards=cards)
        if voice.you is None:
            if cards is None:
                return phrase("{name} looks at {other}'s hand.", name=name, other=other)
            return phrase(
                "{name} looks at {other}'s hand: {cards}.", name=name, other=other, cards=cards
            )
        if cards is None:
            return phrase("{name} looks at your hand.", name=name)
        return phrase("{name} looks at your hand: {cards}.", name=name, cards=cards)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "peek", "seat": self.seat, "cards": self.hand.names(voice)}


@dataclass(frozen=True, slots=True)
class Hastened(Event):
    """A seat gains extra plays in this turn."""

    seat: Seat
    plays: int

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return plural(
                "You gain {count} extra play.", "You gain {count} extra plays.", self.plays
            )
        return plural(
            "{name} gains {count} extra play.",
            "{name} gains {count} extra plays.",
            self.plays,
            name=voice.names[self.seat],
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "extra", "seat": self.seat, "plays": self.plays}


@dataclass(frozen=True, slots=True)
class Warded(Event):
    """A seat takes a chip from the stock."""

    seat: Seat

    def tell(self, voice: Voice) -> Phrase:
        if self.seat == voice.you:
            return phrase("You take a chip from the stock.")
        return phrase("{name} takes a chip from the stock.", name=voice.names[self.seat])

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "ward", "seat": self.seat}
