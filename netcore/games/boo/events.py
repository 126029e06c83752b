"""What happens in Monster Boo. docs/reference/events.md gives the JSON form of each event."""

from dataclasses import dataclass
from typing import NamedTuple

from netcore.games.base import Event, Voice
from netcore.games.boo.cards import FAIRY, NAMES, PILE_NAMES, Side, claim, matches
from netcore.games.needs import Card, Cards, Face, Seat
from netcore.games.wording import counted, does, listed, verb, who, whom


def _name(voice: Voice, card: Card) -> str | None:
    return NAMES[voice.faces[card]] if card in voice.faces else None


def _names(voice: Voice, cards: Cards) -> list[str | None]:
    return [_name(voice, card) for card in cards]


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

    def tell(self, voice: Voice) -> str:
        if self.again:
            return f"The cards are dealt afresh. {does(voice, self.turn, 'play')} next."
        heads = listed(NAMES[head] for head in self.heads)
        return f"{heads} head the piles. {does(voice, self.turn, 'start')}."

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

    def tell(self, voice: Voice) -> str:
        # Others draw after nearly every play, which is only news if their cards can be seen.
        if not all(card in voice.faces for card in self.cards):
            return ""
        drawn = ", ".join(NAMES[voice.faces[card]] for card in self.cards)
        return f"{does(voice, self.seat, 'draw')} {drawn}."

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

    def tell(self, voice: Voice) -> str:
        lays, says = does(voice, self.seat, "lay"), verb(voice, self.seat, "say")
        said = claim(self.head, self.side)
        face = voice.faces.get(self.card)
        if face is None:
            text = f"{lays} a card and {says} it is {said}."
        elif self.is_true(face):
            text = f"{lays} {NAMES[face]} as {said}: true."
        else:
            text = f"{lays} {NAMES[face]} as {said}: a bluff!"
        return text if self.left else f"{text} Last card!"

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

    def tell(self, voice: Voice) -> str:
        face = voice.faces.get(self.play.card)
        if face is None or self.play.is_true(face):
            return ""
        return f"{does(voice, self.play.seat, 'get')} away with it."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "unchallenged", "seat": self.play.seat}


@dataclass(frozen=True, slots=True)
class Shouted(Event):
    """`seat`'s Boo counts. `shouters` has everyone who shouted, clockwise from the accused."""

    seat: Seat
    accused: Seat
    shouters: tuple[Seat, ...]
    highlight = True

    def tell(self, voice: Voice) -> str:
        text = f"{does(voice, self.seat, 'shout')} BOO! at {whom(voice, self.accused)}."
        return f"{text} Yours loses the tie." if voice.you in self.shouters[1:] else text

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

    def tell(self, voice: Voice) -> str:
        accused = who(voice, self.play.seat)
        if self.face is None:
            return f"{does(voice, self.play.seat, 'have')} gone, so the card counts as a lie."
        if self.face == FAIRY:
            return f"A Fairy, and Fairies are always true! {accused} told the truth."
        if self.honest:
            return f"It is the {NAMES[self.face]}. {accused} told the truth!"
        said = claim(self.play.head, self.play.side)
        return f"It is the {NAMES[self.face]}, not {said}. {accused} lied!"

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

    def tell(self, voice: Voice) -> str:
        size = counted(len(self.cards), "card")
        if self.aside:
            return f"The {PILE_NAMES[self.pile]} pile is set aside: {size}."
        return f"{does(voice, self.seat, 'take')} the {PILE_NAMES[self.pile]} pile: {size}."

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

    def tell(self, voice: Voice) -> str:
        gift = _name(voice, self.card) or "card"
        if self.aside:
            return f"{does(voice, self.seat, 'set')} a {gift} aside."
        return f"{does(voice, self.seat, 'give')} {whom(voice, self.to)} a {gift}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "gift", "seat": self.seat, "to": self.to, "card": _name(voice, self.card)}


@dataclass(frozen=True, slots=True)
class Headed(Event):
    """A Monster from a hand heads the empty pile."""

    seat: Seat
    pile: int
    face: Face

    def tell(self, voice: Voice) -> str:
        heads = does(voice, self.seat, "head")
        return f"{heads} the {PILE_NAMES[self.pile]} pile with the {NAMES[self.face]}."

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

    def tell(self, voice: Voice) -> str:
        shows = does(voice, self.seat, "show")
        return f"{shows} nothing but Fairies! The {NAMES[self.face]} comes back."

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

    def tell(self, voice: Voice) -> str:
        return f"The {NAMES[self.face]} heads the {PILE_NAMES[self.pile]} pile again."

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

    def tell(self, voice: Voice) -> str:
        replaces = f"deck replaces {counted(len(self.cards), 'lost card')}"
        if self.first:
            return f"A second {replaces}: expect twin Monsters and extra Fairies."
        return f"Another {replaces}."

    def facts(self, voice: Voice) -> dict[str, object]:
        places = [{p.kind: p.number, "position": p.position} for p in self.places]
        return {"event": "replace", "places": places, "cards": _names(voice, self.cards)}


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    """The Shape/Colour card is turned over, and now shows `side`."""

    side: Side

    def tell(self, voice: Voice) -> str:
        return f"The card flips: now match the {self.side.upper()}."

    def facts(self, voice: Voice) -> dict[str, object]:
        return {"event": "flip", "side": self.side.value}
