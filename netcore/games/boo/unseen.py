"""Where the hidden cards of Monster Boo can be, going by everything that one seat has seen.

A card that is out of sight leaves a trail: the places that it can have reached since it was last
seen. A hand is shuffled at each pick, so whatever can be in it can also be the card that leaves.
A deal gives every card a place of its own on its trail. Trails are followed one by one, so it is
not ruled out that two of them once ran through the same face-down card.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from netcore.games.base import Event
from netcore.games.boo import events
from netcore.games.boo.cards import FAIRY, deck_without
from netcore.games.boo.state import Layout
from netcore.games.needs import Card, Cards, Face, Faces, Seat


class Heap(NamedTuple):
    """Cards that cannot be told apart: a shuffled hand, or (None) what no deck has dealt out."""

    seat: Seat | None


Place = Card | Heap


class Trail(NamedTuple):
    face: Face
    places: set[Place]


class Trails:
    def __init__(self, game: Layout, faces: Faces, history: Sequence[Event]) -> None:
        self._faces = faces
        self._trails: list[Trail] = []
        self._named: set[Card] = set()  # by an event; any other handle is part of a heap
        self._drawn: dict[Seat, Cards] = defaultdict(tuple)  # since the hand was last shuffled
        self._sizes: dict[Seat, int] = defaultdict(int)  # of the hands
        self._heads: dict[int, Face] = {}
        for event in history:
            self._follow(event)

        table = {card: self._places(game, card) for card in game.cards()}
        self._known = {card: faces[card] for card in table if card in faces}
        for card in self._known.keys() - self._named - {pile.head for pile in game.piles}:
            self._surface(faces[card], table[card])
        self._reach = [
            [card for card, at in table.items() if card not in faces and at & trail.places]
            for trail in self._trails
        ]

    def deal(self, rng: Random) -> dict[Card, Face]:
        """A random matching of trails to cards, the shortest trails first."""
        taken: dict[Card, int] = {}

        def settle(trail: int, tried: set[Card]) -> bool:
            reach = [card for card in self._reach[trail] if card not in tried]
            if free := [card for card in reach if card not in taken]:
                taken[rng.choice(free)] = trail
                return True
            tried.update(reach)
            for card in rng.sample(reach, len(reach)):
                if settle(taken[card], tried):
                    taken[card] = trail
                    return True
            return False

        trails = range(len(self._trails))
        for trail in sorted(trails, key=lambda trail: (len(self._reach[trail]), rng.random())):
            settle(trail, set())
        return self._known | {card: self._trails[trail].face for card, trail in taken.items()}

    def suspects(self, card: Card) -> list[Face]:
        """The faces that can have reached this card."""
        if card in self._known:
            return [self._known[card]]
        trails = zip(self._trails, self._reach, strict=True)
        return [trail.face for trail, reach in trails if card in reach]

    def _places(self, game: Layout, card: Card) -> set[Place]:
        if card in self._named:
            return {card}
        holders: set[Place] = {Heap(s) for s, hand in enumerate(game.hands) if card in hand}
        return holders or {Heap(None), *(Heap(s) for s in game.out if not game.hands[s])}

    def _follow(self, event: Event) -> None:
        match event:
            case events.Deal(heads, piles, reserves, aside):
                self._trails, self._heads = [], dict(enumerate(heads))
                self._drawn.clear()
                self._sizes.clear()
                self._add_deck(sum((*piles, *reserves), aside))
            case events.Replaced(_, cards):
                self._add_deck(cards, Heap(None))
            case events.Drew(seat, cards):
                self._drawn[seat] += cards
                self._sizes[seat] += len(cards)
            case events.Played(seat, _, card) | events.Gave(seat, _, card):
                self._named.add(card)
                self._pick(seat, self._faces.get(card), card)
            case events.Headed(seat, pile, face):
                self._heads[pile] = face
                self._pick(seat, face, None)
            case events.OnlyFairies(seat, count, pile, face):
                self._heads[pile] = face
                for _ in range(count):
                    self._pick(seat, FAIRY, None)
                self._trails += [Trail(FAIRY, {Heap(seat)}) for _ in range(count)]
                self._sizes[seat] = count
            case events.Restored(pile, face):
                self._heads[pile] = face
            case events.TookPile(_, pile, cards):
                del self._heads[pile]
                self._named.update(cards)

    def _add_deck(self, cards: Cards, *rest: Heap) -> None:
        self._named.update(cards)
        deck = list(deck_without(self._heads.values()))
        for card in cards:
            if card in self._faces:
                deck.remove(self._faces[card])
        unknown = [card for card in cards if card not in self._faces]
        self._trails += [Trail(face, {*unknown, *rest}) for face in deck]

    def _pick(self, seat: Seat, face: Face | None, card: Card | None) -> None:
        """A hand is shuffled, and one card leaves it."""
        hand = Heap(seat)
        for drawn in self._drawn.pop(seat, ()):
            if drawn in self._faces:
                self._trails.append(Trail(self._faces[drawn], {hand}))
            for _, places in self._trails:
                if drawn in places:
                    places.remove(drawn)
                    places.add(hand)
        if face is not None:
            self._surface(face, {hand})
        self._sizes[seat] -= 1
        for _, places in self._trails:
            if hand in places and face is None and card is not None:
                places.add(card)
            if not self._sizes[seat]:
                places.discard(hand)

    def _surface(self, face: Face, at: set[Place]) -> None:
        """A trail ends here. If it could be any of several twins, the rest take over its places."""
        twins = (trail for trail in self._trails if trail.face == face and at & trail.places)
        ended, *others = sorted(twins, key=lambda trail: len(trail.places))
        self._trails.remove(ended)
        for _, places in others:
            places |= ended.places
