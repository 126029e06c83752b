"""The normal bot: it counts the cards that it can place, and shouts when the odds are good."""

from collections import Counter

from netcore.bots.base import Bot
from netcore.games.base import View
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.cards import DECK, FAIRY
from netcore.games.boo.moves import BOO, PASS
from netcore.games.boo.rules import HAND_SIZE
from netcore.games.needs import Face, Move

ASSUMED_BLUFFING = 0.15  # how often an opponent is taken to lie without need
OWN_BLUFFING = 0.10  # only ever on a bare pile, where being caught costs least
CATCH_WORTH = 2  # cards shed by a right shout: the gift and the new Monster


class Normal(Bot[MonsterBoo]):
    def choose(self, view: View[MonsterBoo]) -> Move:
        if view.game.phase is Phase.WINDOW:
            return Move(BOO if self._shouts(view) else PASS)
        moves = view.moves()
        self.rng.shuffle(moves)
        if view.game.phase is Phase.PLAY:
            return self._play(view, moves)
        return min(moves, key=lambda move: _usefulness(view, move))

    def _play(self, view: View[MonsterBoo], moves: list[Move]) -> Move:
        game = view.game

        def size(move: Move) -> int:
            return len(game.piles[move.target].cards)

        true = [move for move in moves if game.is_true(view.faces[move.cards[0]], move.target)]
        lies = [move for move in moves if move not in true]
        lie = min(lies, key=lambda move: (size(move), _usefulness(view, move)), default=None)
        cheap = lie is not None and not size(lie) and game.count(game.turn) > 1
        if lie and (not true or (cheap and self.rng.random() < OWN_BLUFFING)):
            return lie
        # A true card belongs on a big pile, which punishes a shout the most.
        return min(true, key=lambda move: (_usefulness(view, move), -size(move)))

    def _shouts(self, view: View[MonsterBoo]) -> bool:
        play = view.game.play
        assert play is not None
        if not play.left:
            return True
        lie = _chance_of_lie(view)
        at_stake = 1 + len(view.game.piles[play.pile].cards)
        return lie * CATCH_WORTH > (1 - lie) * at_stake


def _usefulness(view: View[MonsterBoo], move: Move) -> int:
    """How much the card is worth keeping: a Fairy most, then one that is true somewhere."""
    face = view.faces[move.cards[0]]
    return 2 if face == FAIRY else bool(view.game.true_piles(face))


def _chance_of_lie(view: View[MonsterBoo]) -> float:
    game, play = view.game, view.game.play
    assert play is not None
    unplaced = _unplaced(view)
    if not any(map(play.is_true, unplaced)):
        return 1.0
    useless = sum(not game.true_piles(face) for face in unplaced) / len(unplaced)
    forced = useless ** min(HAND_SIZE, play.left + 1)
    return forced + (1 - forced) * ASSUMED_BLUFFING


def _unplaced(view: View[MonsterBoo]) -> list[Face]:
    """The faces that the card just played could have."""
    game = view.game
    places = (*game.hands, *game.reserves, *(pile.cards for pile in game.piles))
    placed = Counter(view.faces[card] for cards in places for card in cards if card in view.faces)
    placed.update(pile.monster for pile in game.piles if pile.monster is not None)
    return list((Counter(DECK) - placed).elements())
