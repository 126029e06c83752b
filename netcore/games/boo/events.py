"""What happens in Monster Boo. docs/reference/events.md gives the JSON form of each event."""

from dataclasses import dataclass
from typing import NamedTuple

from netcore.games.base import Event, Voice
from netcore.games.boo.cards import FAIRY, NAMES, Side, claim, matches, name_of
from netcore.games.needs import Card, Cards, Face, Seat
from netcore.phrases import Phrase, in_turn, phrase, phrase_in, plural

# Translators: which pile, as in "the {pile} pile".
PILE_NAMES = (phrase_in("pile", "left"), phrase_in("pile", "middle"), phrase_in("pile", "right"))


def _name(voice: Voice, card: Card) -> str | None:
    return NAMES[voice.faces[card]] if card in voice.faces else None


def _names(voice: Voice, cards: Cards) -> list[str | None]:
    return [_name(voice, card) for card in cards]


def _with_commas(first: Phrase, *rest: Phrase) -> Phrase:
    return Phrase("{a}, {b}", (("a", first), ("b", _with_commas(*rest)))) if rest else first


@dataclass(frozen=True, slots=True)
class Deal(Event):
    """Every card is laid out: at the start, or `again` in rules version 1. Hands are drawn next."""

    heads: tuple[Face, ...]
    piles: tuple[Cards, ...]
    reserves: tuple[Cards, ...]
    aside: Cards
    side: Side
    turn: Seat
    again: bool

    def tell(self, voice: Voice) -> Phrase:
        name, is_you = voice.names[self.turn], self.turn == voice.you
        if self.again:
            turn = phrase("You play next.") if is_you else phrase("{name} plays next.", name=name)
            return in_turn(phrase("The cards are dealt afresh."), turn)
        heads = phrase("{monsters} head the piles.", monsters=tuple(map(name_of, self.heads)))
        return in_turn(
            heads, phrase("You start.") if is_you else phrase("{name} starts.", name=name)
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return {
            "event": "redeal" if self.again else "deal",
            "heads": [NAMES[head] for head in self.heads],
            "piles": [_names(voice, pile) for pile in self.piles],
            "reserves": [_names(voice, reserve) for reserve in self.reserves],
            "aside": _names(voice, self.aside),
            "side": self.side.value,
            "turn": self.turn,
        }


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """A seat draws cards from its reserve into its hand."""

    seat: Seat
    cards: Cards

    def tell(self, voice: Voice) -> Phrase | None:
        # Others draw after nearly every play, which is only news if their cards can be seen.
        if not all(card in voice.faces for card in self.cards):
            return None
        cards = _with_commas(*(name_of(voice.faces[card]) for card in self.cards))
        if self.seat == voice.you:
            return phrase("You draw {cards}.", cards=cards)
        return phrase("{name} draws {cards}.", name=voice.names[self.seat], cards=cards)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "draw", "seat": self.seat, "cards": _names(voice, self.cards)}


@dataclass(frozen=True, slots=True)
class Played(Event):
    """A card goes face down on a pile. `left` counts the player's other cards, reserve included."""

    seat: Seat
    pile: int
    card: Card
    head: Face
    side: Side
    left: int

    def is_true(self, face: Face) -> bool:
        return matches(face, self.head, self.side)

    def tell(self, voice: Voice) -> Phrase:
        told = self._laying(voice)
        return told if self.left else in_turn(told, phrase("Last card!"))

    def _laying(self, voice: Voice) -> Phrase:
        name, said = voice.names[self.seat], claim(self.head, self.side)
        is_you, face = self.seat == voice.you, voice.faces.get(self.card)
        if face is None and is_you:
            return phrase("You lay a card and say it is {claim}.", claim=said)
        if face is None:
            return phrase("{name} lays a card and says it is {claim}.", name=name, claim=said)
        both = {"card": name_of(face), "claim": said}
        if self.is_true(face) and is_you:
            return phrase("You lay {card} as {claim}: true.", **both)
        if self.is_true(face):
            return phrase("{name} lays {card} as {claim}: true.", name=name, **both)
        if is_you:
            return phrase("You lay {card} as {claim}: a bluff!", **both)
        return phrase("{name} lays {card} as {claim}: a bluff!", name=name, **both)

    def facts(self, voice: Voice) -> dict[str, object]:
        face = voice.faces.get(self.card)
        return {
            "event": "play",
            "seat": self.seat,
            "pile": self.pile,
            "card": _name(voice, self.card),
            "head": NAMES[self.head],
            "side": self.side.value,
            "bluff": None if face is None else not self.is_true(face),
            "left": self.left,
        }


@dataclass(frozen=True, slots=True)
class Unchallenged(Event):
    """Nobody shouted Boo at a play."""

    play: Played

    def tell(self, voice: Voice) -> Phrase | None:
        face = voice.faces.get(self.play.card)
        if face is None or self.play.is_true(face):
            return None
        if self.play.seat == voice.you:
            return phrase("You get away with it.")
        return phrase("{name} gets away with it.", name=voice.names[self.play.seat])

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "unchallenged", "seat": self.play.seat}


@dataclass(frozen=True, slots=True)
class Shouted(Event):
    """`seat`'s Boo counts. `shouters` has everyone who shouted, clockwise from the accused."""

    seat: Seat
    accused: Seat
    shouters: tuple[Seat, ...]
    highlight = True

    def tell(self, voice: Voice) -> Phrase:
        name, accused = voice.names[self.seat], voice.names[self.accused]
        if self.seat == voice.you:
            return phrase("You shout BOO! at {accused}.", accused=accused)
        if self.accused == voice.you:
            return phrase("{name} shouts BOO! at you.", name=name)
        told = phrase("{name} shouts BOO! at {accused}.", name=name, accused=accused)
        is_tied = voice.you in self.shouters[1:]
        return in_turn(told, phrase("Yours loses the tie.")) if is_tied else told

    def facts(self, voice: Voice) -> dict[str, object]:
        return {
            "event": "boo",
            "seat": self.seat,
            "accused": self.accused,
            "shouters": list(self.shouters),
        }


@dataclass(frozen=True, slots=True)
class Verdict(Event):
    """The challenged card is turned over. If its player has gone, it is a lie with no `face`."""

    play: Played
    shouter: Seat
    face: Face | None

    @property
    def honest(self) -> bool:
        return self.face is not None and self.play.is_true(self.face)

    @property
    def right(self) -> Seat:
        return self.play.seat if self.honest else self.shouter

    @property
    def wrong(self) -> Seat:
        return self.shouter if self.honest else self.play.seat

    def tell(self, voice: Voice) -> Phrase:
        name, is_you = voice.names[self.play.seat], self.play.seat == voice.you
        if self.face is None:
            theirs = phrase("{name} has gone, so the card counts as a lie.", name=name)
            return phrase("You have gone, so the card counts as a lie.") if is_you else theirs
        if self.face == FAIRY:
            card = phrase("A Fairy, and Fairies are always true!")
            you, they = phrase("You told the truth."), phrase("{name} told the truth.", name=name)
        elif self.honest:
            card = phrase("It is the {card}.", card=name_of(self.face))
            you, they = phrase("You told the truth!"), phrase("{name} told the truth!", name=name)
        else:
            said = claim(self.play.head, self.play.side)
            card = phrase("It is the {card}, not {claim}.", card=name_of(self.face), claim=said)
            you, they = phrase("You lied!"), phrase("{name} lied!", name=name)
        return in_turn(card, you if is_you else they)

    def facts(self, voice: Voice) -> dict[str, object]:
        if self.face is None:
            return {"event": "forfeit", "accused": self.play.seat, "shouter": self.shouter}
        return {
            "event": "reveal",
            "accused": self.play.seat,
            "shouter": self.shouter,
            "card": NAMES[self.face],
            "honest": self.honest,
        }


@dataclass(frozen=True, slots=True)
class TookPile(Event):
    """A pile goes under a reserve: its Monster first, then the cards in the order played."""

    seat: Seat
    pile: int
    cards: Cards
    aside: bool = False  # the seat has been removed, so the cards leave the game

    def tell(self, voice: Voice) -> Phrase:
        pile, cards = (
            PILE_NAMES[self.pile],
            plural("{count} card", "{count} cards", len(self.cards)),
        )
        if self.aside:
            return phrase("The {pile} pile is set aside: {cards}.", pile=pile, cards=cards)
        if self.seat == voice.you:
            return phrase("You take the {pile} pile: {cards}.", pile=pile, cards=cards)
        name = voice.names[self.seat]
        return phrase("{name} takes the {pile} pile: {cards}.", name=name, pile=pile, cards=cards)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {
            "event": "take",
            "seat": self.seat,
            "pile": self.pile,
            "cards": _names(voice, self.cards),
        }


@dataclass(frozen=True, slots=True)
class Gave(Event):
    """A seat that caught a liar gives them a card from its hand."""

    seat: Seat
    to: Seat
    card: Card
    aside: bool = False  # `to` has been removed, so the card leaves the game

    def tell(self, voice: Voice) -> Phrase:
        face, name, to = voice.faces.get(self.card), voice.names[self.seat], voice.names[self.to]
        gift = phrase_in("what is given", "a card")
        if face is not None:
            gift = phrase_in("what is given", "a {card}", card=name_of(face))
        if self.aside and self.seat == voice.you:
            return phrase("You set {gift} aside.", gift=gift)
        if self.aside:
            return phrase("{name} sets {gift} aside.", name=name, gift=gift)
        if self.seat == voice.you:
            return phrase("You give {to} {gift}.", to=to, gift=gift)
        if self.to == voice.you:
            return phrase("{name} gives you {gift}.", name=name, gift=gift)
        return phrase("{name} gives {to} {gift}.", name=name, to=to, gift=gift)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "gift", "seat": self.seat, "to": self.to, "card": _name(voice, self.card)}


@dataclass(frozen=True, slots=True)
class Headed(Event):
    """A Monster from a hand heads the empty pile."""

    seat: Seat
    pile: int
    face: Face

    def tell(self, voice: Voice) -> Phrase:
        both = {"pile": PILE_NAMES[self.pile], "card": name_of(self.face)}
        if self.seat == voice.you:
            return phrase("You head the {pile} pile with the {card}.", **both)
        name = voice.names[self.seat]
        return phrase("{name} heads the {pile} pile with the {card}.", name=name, **both)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "head", "seat": self.seat, "pile": self.pile, "card": NAMES[self.face]}


@dataclass(frozen=True, slots=True)
class OnlyFairies(Event):
    """`seat` shows a hand of `count` Fairies, so the old Monster comes back from `taker`."""

    seat: Seat
    count: int
    pile: int
    face: Face
    taker: Seat

    def tell(self, voice: Voice) -> Phrase:
        shows = phrase("{name} shows nothing but Fairies!", name=voice.names[self.seat])
        return in_turn(
            phrase("You show nothing but Fairies!") if self.seat == voice.you else shows,
            phrase("The {card} comes back.", card=name_of(self.face)),
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        return {
            "event": "fairies",
            "seat": self.seat,
            "count": self.count,
            "pile": self.pile,
            "card": NAMES[self.face],
            "from": self.taker,
        }


@dataclass(frozen=True, slots=True)
class Restored(Event):
    """Whoever was right has been removed, so the old Monster comes back from `taker`."""

    pile: int
    face: Face
    taker: Seat

    def tell(self, voice: Voice) -> Phrase:
        card, pile = name_of(self.face), PILE_NAMES[self.pile]
        return phrase("The {card} heads the {pile} pile again.", card=card, pile=pile)

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "restore", "pile": self.pile, "card": NAMES[self.face], "from": self.taker}


class StackPosition(NamedTuple):
    """Where a face-down card lies, in a pile or in a reserve."""

    kind: str  # "pile", or "seat" for a reserve
    number: int
    position: int  # from the bottom of the cards on a pile, or from the top of a reserve


@dataclass(frozen=True, slots=True)
class Replaced(Event):
    """Cards from a second deck take the places of those that a removal has lost."""

    places: tuple[StackPosition, ...]
    cards: Cards
    first: bool

    def tell(self, voice: Voice) -> Phrase:
        if self.first:
            return plural(
                "A second deck replaces {count} lost card: expect twin Monsters and extra Fairies.",
                "A second deck replaces {count} lost cards: "
                "expect twin Monsters and extra Fairies.",
                len(self.cards),
            )
        return plural(
            "Another deck replaces {count} lost card.",
            "Another deck replaces {count} lost cards.",
            len(self.cards),
        )

    def facts(self, voice: Voice) -> dict[str, object]:
        places = [{p.kind: p.number, "position": p.position} for p in self.places]
        return {"event": "replace", "places": places, "cards": _names(voice, self.cards)}


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    """The Shape/Colour card is turned over, and now shows `side`."""

    side: Side

    def tell(self, voice: Voice) -> Phrase:
        if self.side is Side.SHAPE:
            return phrase("The card flips: now match the SHAPE.")
        return phrase("The card flips: now match the COLOUR.")

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "flip", "side": self.side.value}
