"""A choice in a duel is played on for a few turns by the normal bot, and then the odds are read."""

from collections import Counter
from random import Random
from typing import NamedTuple

from netcore.analysis.review.analyst import Analyst, Findings
from netcore.analysis.review.odds import Chances, chances_of, settled
from netcore.analysis.review.terrible.features import win_features
from netcore.analysis.review.terrible.weights import CALIBRATION, WEIGHTS
from netcore.bots.playout import Playout
from netcore.bots.terrible.hard import imagined_move, promising_moves
from netcore.bots.terrible.normal import play_worth
from netcore.games.base import View
from netcore.games.needs import Card, Face, Move
from netcore.games.terrible import Kind, Phase, TerribleMonster
from netcore.games.terrible.state import SEATS

HORIZON = 3  # turns, counting the one in progress
MAX_TARGETS = 8  # the most promising are tried, of what can be hundreds of discards
WASTE = 0.1  # how much less likely a card is to be played from a hand that gives it no point
MAX_REDEALS = 20
WORTH_A_WARNING = 0.25  # the share of deals that a move must lose and the best move not


class Risk(NamedTuple):
    """The findings against a move that soon lost the game in many more tries than the best did."""

    source: Kind  # the card that took the last life
    losses: int
    tries: int

    @classmethod
    def among(cls, findings: Findings) -> "Risk":
        source, losses, tries = (int(findings[name]) for name in cls._fields)
        return cls(Kind(source), losses, tries)


class DuelAnalyst(Analyst[TerribleMonster]):
    """Studies any choice in a duel, against an opponent who makes an occasional random move."""

    effort = 32
    calibration = CALIBRATION

    def __init__(self, view: View[TerribleMonster]) -> None:
        super().__init__(view)
        self._unseen = view.unseen()
        self._losses_after: dict[Move, Counter[Kind]] = {}

    def sample_deal(self, rng: Random) -> dict[Card, Face]:
        """Favour deals that suit the card being cast: a Summons usually has something to summon."""
        game = self.game
        for _ in range(MAX_REDEALS):
            deal = self._unseen.deal(rng)
            if game.phase is not Phase.COUNTER or not game.casting or rng.random() < WASTE:
                break
            if play_worth(game, game.casting.kind, game.hand(game.turn, deal)) > 0:
                break
        return deal

    def candidates(self) -> list[Move]:
        if self.game.phase is Phase.THROW:
            return [Random().choice(self.view.moves())]  # a hint must not always say rock
        return promising_moves(self.game, self.view.player, self.view.faces, Random(0), MAX_TARGETS)

    def trial(self, move: Move | None, number: int) -> Chances:
        playout = self._play_on(move, number)
        if outcome := playout.game.outcome:
            return settled(outcome.winner, len(SEATS))
        return chances_of(win_features(playout.game, playout.faces), WEIGHTS, len(SEATS))

    def findings(self, best: Move, instead_of: Move | None) -> Findings:
        if instead_of:
            losses = self._losses(instead_of)
            for source, more in (losses - self._losses(best)).most_common(1):
                if more >= WORTH_A_WARNING * self.effort:
                    return Risk(source, losses[source], self.effort)._asdict()
        return {}

    def _losses(self, move: Move) -> Counter[Kind]:
        """Count, by the fatal card, the first deals in which the seat loses within the horizon."""
        if move not in self._losses_after:
            games = (self._play_on(move, number).game for number in range(self.effort))
            lost = (g for g in games if g.outcome and g.outcome.winner != self.view.seat)
            self._losses_after[move] = Counter(g.ended_by for g in lost if g.ended_by is not None)
        return self._losses_after[move]

    def _play_on(self, move: Move | None, number: int) -> Playout[TerribleMonster]:
        playout = Playout(self.game, self.deal(number), self.rng_for(number))
        game, last_turn = playout.game, self.game.turn_number + HORIZON
        if move and game.phase is not Phase.THROW:
            playout.play(move)
        while not (game.outcome or (game.turn_number >= last_turn and game.phase is Phase.PLAY)):
            seats = playout.prompt.seats
            playout.play_all({seat: imagined_move(playout, seat, self.view.seat) for seat in seats})
        return playout
