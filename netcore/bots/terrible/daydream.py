"""A duel played on in a bot's head, by the real rules."""

from collections.abc import Mapping
from random import Random

from netcore.games import needs
from netcore.games.needs import Answer, Card, Cards, Choose, Face, Move
from netcore.games.terrible import TerribleMonster


class Daydream:
    """A dealer with nothing to hide, so it re-masks nothing and keeps no record.

    That makes it several times faster than the open dealer.
    """

    def __init__(self, game: TerribleMonster, faces: Mapping[Card, Face], rng: Random) -> None:
        self.game = game.copy()
        self.rng = rng
        self.faces = faces

    def play(self, move: Move) -> None:
        """Answer the pending prompt, and go on to the next one."""
        game = self.game
        prompt = game.need
        assert isinstance(prompt, Choose)
        offer = prompt.offer(move.action, move.target) if move.cards else None
        rest = _without(offer.pick.cards, move.cards) if offer and offer.pick else ()
        answer = Answer(move.action, move.target, move.cards, rest, self._faces(move.cards))
        game.advance(needs.Answered({prompt.seats[0]: answer}))
        while game.need is not None and not isinstance(game.need, Choose):
            game.advance(self._serve(game.need))

    def _serve(self, need: needs.Need) -> needs.Result:
        match need:
            case needs.Shuffle(cards) | needs.Remask(_, cards):
                return needs.Dealt(tuple(self.rng.sample(cards, len(cards))))
            case needs.Reveal(cards):
                return needs.Revealed(self._faces(cards))
            case needs.Lacks(_, cards, face):
                held = tuple(card for card in cards if self.faces[card] == face)
                return needs.Found(held[0], _without(cards, held)) if held else needs.Missed()
        return needs.Shown()

    def _faces(self, cards: Cards) -> tuple[Face, ...]:
        return tuple([self.faces[card] for card in cards])


def _without(cards: Cards, picked: Cards) -> Cards:
    return tuple([card for card in cards if card not in picked])
