"""Where the hidden cards of Monster Boo can be, going by everything that one seat has seen.

Each hidden face has a set of places that it can have reached since it was last seen. A hand is
shuffled at each pick, so whatever can be in it can also be the card that leaves. A deal gives every
face a different one of its places. The faces are followed one by one, so it is not ruled out that
two of them were once the same face-down card.

The real deal is never ruled out. Cards that were set aside get faces too, so a Fairy is out of play
as often as chance has it. Deals take no account of how people tend to play.
"""

from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from netcore.games.base import Event
from netcore.games.boo import events
from netcore.games.boo.cards import FAIRY, deck_without
from netcore.games.boo.state import BooState
from netcore.games.needs import Card, Cards, Face, Faces, Seat


class Pool(NamedTuple):
    """Cards that cannot be told apart: a shuffled hand, or with no seat, the undealt cards."""

    seat: Seat | None


PossiblePlace = Card | Pool


class HiddenCard(NamedTuple):
    """A face that the seat cannot see, and every place where it can be."""

    face: Face
    places: set[PossiblePlace]


class UnseenCards:
    """Follows each hidden card through the history, and makes deals that fit."""

    def __init__(self, game: BooState, faces: Faces, history: Sequence[Event]) -> None:
        self._faces = faces
        self._hidden: list[HiddenCard] = []
        self._named: set[Card] = set()  # by an event; any other handle is part of a pool
        self._drawn: dict[Seat, Cards] = defaultdict(tuple)  # since the hand was last shuffled
        self._sizes: dict[Seat, int] = defaultdict(int)  # how many cards each hand has
        self._heads: dict[int, Face] = {}
        for event in history:
            self._follow(event)

        table = {card: self._places(game, card) for card in game.cards()}
        self._known = {card: faces[card] for card in table if card in faces}
        for card in self._known.keys() - self._named - {pile.head for pile in game.piles}:
            self._found(faces[card], table[card])
        self._candidates = [
            [card for card, at in table.items() if card not in faces and at & each.places]
            for each in self._hidden
        ]

    def deal(self, rng: Random) -> dict[Card, Face]:
        """Match the hidden faces to cards at random, those with the fewest candidates first."""
        taken: dict[Card, int] = {}

        def settle(at: int, tried: set[Card]) -> bool:
            candidates = [card for card in self._candidates[at] if card not in tried]
            if free := [card for card in candidates if card not in taken]:
                taken[rng.choice(free)] = at
                return True
            tried.update(candidates)
            for card in rng.sample(candidates, len(candidates)):
                if settle(taken[card], tried):
                    taken[card] = at
                    return True
            return False

        indexes = range(len(self._hidden))
        for at in sorted(indexes, key=lambda at: (len(self._candidates[at]), rng.random())):
            settle(at, set())
        return self._known | {card: self._hidden[at].face for card, at in taken.items()}

    def possible_faces(self, card: Card) -> list[Face]:
        """Return the faces that this card can have."""
        if card in self._known:
            return [self._known[card]]
        hidden = zip(self._hidden, self._candidates, strict=True)
        return [each.face for each, candidates in hidden if card in candidates]

    def _places(self, game: BooState, card: Card) -> set[PossiblePlace]:
        if card in self._named:
            return {card}
        holders: set[PossiblePlace] = {Pool(s) for s, hand in enumerate(game.hands) if card in hand}
        return holders or {Pool(None), *(Pool(s) for s in game.out if not game.hands[s])}

    def _follow(self, event: Event) -> None:
        match event:
            case events.Deal(heads, piles, reserves, aside):
                self._hidden, self._heads = [], dict(enumerate(heads))
                self._drawn.clear()
                self._sizes.clear()
                self._add_deck(sum((*piles, *reserves), aside))
            case events.Replaced(_, cards):
                self._add_deck(cards, Pool(None))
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
                self._hidden += [HiddenCard(FAIRY, {Pool(seat)}) for _ in range(count)]
                self._sizes[seat] = count
            case events.Restored(pile, face):
                self._heads[pile] = face
            case events.TookPile(_, pile, cards):
                del self._heads[pile]
                self._named.update(cards)

    def _add_deck(self, cards: Cards, *rest: Pool) -> None:
        self._named.update(cards)
        deck = list(deck_without(self._heads.values()))
        for card in cards:
            if card in self._faces:
                deck.remove(self._faces[card])
        unknown = [card for card in cards if card not in self._faces]
        self._hidden += [HiddenCard(face, {*unknown, *rest}) for face in deck]

    def _pick(self, seat: Seat, face: Face | None, card: Card | None) -> None:
        """Follow a hand as it is shuffled and one card leaves it."""
        hand = Pool(seat)
        for drawn in self._drawn.pop(seat, ()):
            if drawn in self._faces:
                self._hidden.append(HiddenCard(self._faces[drawn], {hand}))
            for _, places in self._hidden:
                if drawn in places:
                    places.remove(drawn)
                    places.add(hand)
        if face is not None:
            self._found(face, {hand})
        self._sizes[seat] -= 1
        for _, places in self._hidden:
            if hand in places and face is None and card is not None:
                places.add(card)
            if not self._sizes[seat]:
                places.discard(hand)

    def _found(self, face: Face, at: set[PossiblePlace]) -> None:
        """Stop following a face that has turned up in one of the places `at`.

        If it could be any of several twins, the rest take over its places.
        """
        twins = (each for each in self._hidden if each.face == face and at & each.places)
        ended, *others = sorted(twins, key=lambda each: len(each.places))
        self._hidden.remove(ended)
        for _, places in others:
            places |= ended.places
