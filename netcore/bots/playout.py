"""A game that a bot or an analyst plays on by the real rules, to see what a move leads to."""

from collections.abc import Mapping
from random import Random
from typing import Generic

from netcore.bots.base import G
from netcore.games import needs
from netcore.games.needs import Answer, Cards, Choose, Face, Faces, Move, Seat


class Playout(Generic[G]):
    """Plays on a copy of a game, in which every card has been given a face.

    It has nothing to hide, so it re-masks nothing, makes no cards and keeps no record. That makes
    it several times faster than the open dealer.
    """

    def __init__(self, game: G, faces: Faces, rng: Random) -> None:
        self.game = game.copy()
        self.rng = rng
        self.faces = faces

    @property
    def prompt(self) -> Choose:
        assert isinstance(self.game.need, Choose)
        return self.game.need

    def play(self, move: Move) -> None:
        """Answer a prompt for one seat, and go on to the next one."""
        self.play_all({self.prompt.seats[0]: move})

    def play_all(self, moves: Mapping[Seat, Move]) -> None:
        """Answer a prompt for all its seats, and go on to the next one."""
        game = self.game
        game.advance(needs.Answered({seat: self._answer(move) for seat, move in moves.items()}))
        while game.need is not None and not isinstance(game.need, Choose):
            game.advance(self._serve(game.need))

    def _answer(self, move: Move) -> Answer:
        offer = self.prompt.offer(move.action, move.target) if move.cards else None
        rest = _without(offer.pick.cards, move.cards) if offer and offer.pick else ()
        return Answer(move.action, move.target, move.cards, rest, self._faces(move.cards))

    def _serve(self, need: needs.Need) -> needs.DealerResult:
        match need:
            case needs.Shuffle(cards) | needs.Remask(_, cards):
                return needs.Dealt(tuple(self.rng.sample(cards, len(cards))))
            case needs.Reveal(cards):
                return needs.Revealed(self._faces(cards))
            case needs.Lacks(_, cards, face):
                held = tuple(card for card in cards if self.faces[card] == face)
                return needs.Found(held[0], _without(cards, held)) if held else needs.Missed()
            case needs.Coin(sizes):
                return needs.Tossed(tuple(map(self.rng.randrange, sizes)))
        return needs.Shown()

    def _faces(self, cards: Cards) -> tuple[Face, ...]:
        return tuple([self.faces[card] for card in cards])


def _without(cards: Cards, picked: Cards) -> Cards:
    return tuple([card for card in cards if card not in picked])
