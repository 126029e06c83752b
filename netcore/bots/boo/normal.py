"""The normal bot: it counts the cards that it can place, and shouts when the odds are good."""

from netcore.bots.base import Bot
from netcore.bots.boo.memory import unplaced
from netcore.games.base import View
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.cards import FAIRY
from netcore.games.boo.events import Verdict
from netcore.games.boo.moves import BOO, PASS
from netcore.games.boo.state import HAND_SIZE
from netcore.games.needs import Move

ASSUMED_BLUFFING = 0.15  # how often an opponent is taken to lie without need
TRUST = 6  # the verdicts that it takes to outweigh that
SPOT_CHECKS = 0.2  # the chance of a shout that only just fails to pay, lest lying be free
OWN_BLUFFING = 0.10  # on a bare pile, where being caught costs least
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
        if lie and (not true or self._bluffs(view, lie)):
            return lie
        # A true card belongs on a big pile, which punishes a shout the most.
        return min(true, key=lambda move: (_usefulness(view, move), -size(move)))

    def _bluffs(self, view: View[MonsterBoo], lie: Move) -> bool:
        game = view.game
        left = game.count(game.turn) - 1
        if left == 1 and not _usefulness(view, lie):
            return True  # a last card is always challenged, so the true one has to be that
        cheap = left > 1 and not game.piles[lie.target].cards
        return cheap and self.rng.random() < OWN_BLUFFING

    def _shouts(self, view: View[MonsterBoo]) -> bool:
        play = view.game.play
        assert play is not None
        if not play.left:
            return True
        lie = _chance_of_lie(view)
        at_stake = 1 + len(view.game.piles[play.pile].cards)
        gain, loss = lie * CATCH_WORTH, (1 - lie) * at_stake
        return gain > loss or self.rng.random() < SPOT_CHECKS * gain / loss


def _usefulness(view: View[MonsterBoo], move: Move) -> int:
    """How much the card is worth keeping: a Fairy most, then one that is true somewhere."""
    face = view.faces[move.cards[0]]
    return 2 if face == FAIRY else bool(view.game.true_piles(face))


def _chance_of_lie(view: View[MonsterBoo]) -> float:
    game, play = view.game, view.game.play
    assert play is not None
    faces = list(unplaced(view).elements())
    if not any(map(play.is_true, faces)):
        return 1.0
    useless = sum(not game.true_piles(face) for face in faces) / len(faces)
    forced = useless ** min(HAND_SIZE, play.left + 1)
    verdicts = (event for event in view.history if isinstance(event, Verdict))
    lies = [not v.honest for v in verdicts if v.play.seat == play.seat and v.play.left]
    bluffing = (ASSUMED_BLUFFING * TRUST + sum(lies)) / (TRUST + len(lies))
    return forced + (1 - forced) * bluffing
