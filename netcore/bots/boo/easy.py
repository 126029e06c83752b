"""The easy bot: fixed odds, and no thought for the cards that it has seen."""

from netcore.bots.base import Bot
from netcore.games.base import View
from netcore.games.boo import MonsterBoo, Phase
from netcore.games.boo.cards import FAIRY
from netcore.games.boo.moves import BOO, PASS
from netcore.games.needs import Move

BLUFF_CHANCE = 0.15
SHOUT_CHANCE = 0.10


class Easy(Bot[MonsterBoo]):
    """Plays a random true card, and a Fairy only if no Monster is true.

    It lies when it has to, and otherwise by BLUFF_CHANCE. It shouts at every last card, and at
    other plays by SHOUT_CHANCE.
    """

    def choose(self, view: View[MonsterBoo]) -> Move:
        game = view.game
        if game.phase is Phase.WINDOW:
            shouts = not game.count(game.turn) or self.rng.random() < SHOUT_CHANCE
            return Move(BOO if shouts else PASS)
        return self.rng.choice(self._plays(view) if game.phase is Phase.PLAY else view.moves())

    def _plays(self, view: View[MonsterBoo]) -> list[Move]:
        """Return the plays to choose among: now and then the lies, or else the true ones."""
        monsters: list[Move] = []
        fairies: list[Move] = []
        lies: list[Move] = []
        for move in view.moves():
            face = view.faces[move.cards[0]]
            if not view.game.is_true(face, move.target):
                lies.append(move)
            else:
                (fairies if face == FAIRY else monsters).append(move)
        if lies and self.rng.random() < BLUFF_CHANCE:
            return lies
        return monsters or fairies or lies
