"""What a seat could have counted for itself: where the cards of each kind are, and who has lied."""

from collections import Counter
from typing import NamedTuple

from netcore.games.base import View
from netcore.games.boo.cards import COLOURS, FAIRY, FAIRY_COUNT, SHAPES, Side, trait
from netcore.games.boo.events import Played, Verdict
from netcore.games.boo.rules import MonsterBoo
from netcore.games.needs import Face, Seat


class KindCount(NamedTuple):
    """Where one seat knows the cards of one shape or colour, or the Fairies, to be."""

    kind: str  # a shape, a colour, or "Fairy"
    exist: int  # how many there are; with a second deck, the most that there can be
    seen: int  # seen, and known to lie in no hand
    held: int  # in the seat's own hand
    claimed: int  # unseen cards on the piles that others said were of this kind

    @property
    def is_too_many(self) -> bool:
        """Whether more are counted than exist, so that some claims are lies or Fairies."""
        return self.seen + self.held + self.claimed > self.exist


class Reputation(NamedTuple):
    """How often a seat was challenged, and how often it was then caught lying."""

    seat: Seat
    caught: int
    challenged: int


def rows(view: View[MonsterBoo], side: Side) -> list[KindCount]:
    """Count the cards of each shape or of each colour, and then the Fairies."""
    game, faces = view.game, view.faces

    def kind(face: Face) -> str:
        return "Fairy" if face == FAIRY else trait(face, side)

    in_hands = {card for hand in game.hands for card in hand}
    hand = () if view.seat is None else game.hands[view.seat]
    seen = Counter(kind(faces[c]) for c in game.cards() if c in faces and c not in in_hands)
    held = Counter(kind(faces[card]) for card in hand if card in faces)
    unseen = {card for pile in game.piles for card in pile.cards if card not in faces}
    plays = (e for e in view.history if isinstance(e, Played) and e.card in unseen)
    claimed = Counter(kind(play.head) for play in plays if play.side is side)
    kinds, others = (SHAPES, COLOURS) if side is Side.SHAPE else (COLOURS, SHAPES)
    in_a_deck = dict.fromkeys(kinds, len(others)) | {"Fairy": FAIRY_COUNT}
    return [
        KindCount(k, n * game.decks, seen[k], held[k], claimed[k]) for k, n in in_a_deck.items()
    ]


def set_aside(view: View[MonsterBoo]) -> int:
    """Count the unseen cards that are out of play. With a second deck, none are counted."""
    game = view.game
    return sum(card not in view.faces for card in game.aside) if game.decks == 1 else 0


def records(view: View[MonsterBoo]) -> list[Reputation]:
    """Return the reputation of each other seat that is still playing."""
    verdicts = [event for event in view.history if isinstance(event, Verdict)]
    challenged = Counter(verdict.play.seat for verdict in verdicts)
    caught = Counter(verdict.play.seat for verdict in verdicts if not verdict.honest)
    return [Reputation(s, caught[s], challenged[s]) for s in view.game.remaining if s != view.seat]
