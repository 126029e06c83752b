"""Where the hidden cards of a duel can be, going by everything that one seat has seen."""

from collections.abc import Sequence
from random import Random

from netcore.games.base import Event
from netcore.games.needs import Card, Face, Faces, Seat
from netcore.games.terrible import events
from netcore.games.terrible.cards import Kind, kind_of
from netcore.games.terrible.state import DuelState


class FacesMissing(LookupError):
    """A View lacks faces that its seat once saw, as in a replay without that seat's key."""


class UnseenCards:
    """Follows each hidden card through the history, and makes deals that fit.

    A card is in `in_hand` if the opponent may hold it, and in `in_deck` if the deck may.
    """

    def __init__(
        self, game: DuelState, seat: Seat | None, faces: Faces, history: Sequence[Event]
    ) -> None:
        self._game, self._seat, self._faces = game, seat, faces
        self.in_hand = set(Kind)
        self.in_deck = set(Kind)
        self._reshuffled: tuple[Kind, ...] = ()
        for event in history:
            self._learn(event)

    def deal(self, rng: Random) -> dict[Card, Face]:
        game, known = self._game, self._faces
        hidden = (*game.hands[0], *game.hands[1], *game.deck)
        faces = {laid.card: game.face(laid.kind) for laid in game.face_up()}
        faces |= {card: known[card] for card in hidden if card in known}
        if not hidden and not faces:  # the deck is still being shuffled
            return {}
        unseen = sorted((self.in_hand | self.in_deck) - set(map(game.kind, faces.values())))
        rng.shuffle(unseen)
        unseen.sort(key=lambda kind: (kind in self.in_deck) - (kind in self.in_hand))
        hand = [card for card in hidden if card not in known and card not in game.deck]
        deck = [card for card in game.deck if card not in known]
        rng.shuffle(deck)
        return faces | dict(zip(hand + deck, map(game.face, unseen), strict=True))

    def _learn(self, event: Event) -> None:
        me = self._seat
        match event:
            case events.Deal(hands) if me is not None:
                self._found(self._kinds(hands[me]))
            case events.Shuffled(_, discards):
                self.in_deck.update(discards)
                self._reshuffled = discards
            case events.Drew(seat, drawn):
                if seat == me:
                    self._found(self._kinds(drawn))
                else:
                    self.in_hand |= self.in_deck
                if self._reshuffled:  # this draw took whatever was left of the old deck
                    self.in_deck.intersection_update(self._reshuffled)
                    self._reshuffled = ()
            case events.Sought(seat, seen, taken) if seat == me:
                self.in_hand -= self._kinds(seen)
                self.in_deck = self._kinds(seen) - self._kinds(taken)
            case events.Sought():
                self.in_hand |= self.in_deck
            case events.Peeked(seat, hand) if seat == me:
                self.in_hand = self._kinds(hand)
                self.in_deck -= self.in_hand
            case events.Salvaged(seat, kind) | events.Divined(seat, kind, True) if seat != me:
                self.in_hand.add(kind)
            case events.Divined(seat, kind, False) if seat == me:
                self.in_hand.discard(kind)
            case (
                events.Played(_, kind)
                | events.Entered(_, kind)
                | events.Sabotaged(_, kind)
                | events.Divined(_, kind, True)
            ):
                self._found({kind})
            case events.Discarded(_, kinds):
                self._found(set(kinds))
            case events.Transformed():
                self.in_hand = {kind_of(kind, swapped=True) for kind in self.in_hand}
                self.in_deck = {kind_of(kind, swapped=True) for kind in self.in_deck}

    def _found(self, kinds: set[Kind]) -> None:
        self.in_hand -= kinds
        self.in_deck -= kinds

    def _kinds(self, hidden: events.Hidden) -> set[Kind]:
        if not all(card in self._faces for card in hidden.cards):
            raise FacesMissing
        return {kind_of(self._faces[card], hidden.swapped) for card in hidden.cards}
