"""A choice in a duel is played on for a few turns by the normal bot, and then the odds are read."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from netcore.analysis.review.analyst import Analyst
from netcore.analysis.review.odds import Chances, chances_of, settled
from netcore.analysis.review.terrible import reasons
from netcore.analysis.review.terrible.prospects import prospects
from netcore.analysis.review.terrible.weights import SOBERING, WEIGHTS
from netcore.bots.daydream import Daydream
from netcore.bots.terrible.hard import WHIM
from netcore.bots.terrible.normal import greedy_move, play_worth, ranked_targets
from netcore.games.base import View, legal_moves
from netcore.games.needs import Card, Face, Move, Seat
from netcore.games.terrible import Kind, Phase, TerribleMonster, moves
from netcore.games.terrible.cards import DAMAGE
from netcore.games.terrible.state import SEATS

HORIZON = 3  # turns, counting the one in progress
MAX_TARGETS = 8  # the most promising are tried, of what can be hundreds of discards
WASTE = 0.1  # how much less likely a card is to be played from a hand that gives it no point
MAX_REDEALS = 20
WORTH_A_WARNING = 0.25  # of the deals, lost after one move and not after the best


class DuelAnalyst(Analyst[TerribleMonster]):
    effort = 32
    sobering = SOBERING

    def __init__(self, view: View[TerribleMonster], names: Sequence[str]) -> None:
        super().__init__(view, names)
        self._unseen = view.unseen()
        self._deaths_after: dict[Move, Counter[Kind]] = {}

    def imagine(self, rng: Random) -> dict[Card, Face]:
        """Whoever plays Summons most likely has something to summon."""
        game = self.game
        for _ in range(MAX_REDEALS):
            deal = self._unseen.deal(rng)
            if game.phase is not Phase.COUNTER or not game.casting or rng.random() < WASTE:
                break
            if play_worth(game, game.casting.kind, game.hand(game.turn, deal)) > 0:
                break
        return deal

    def candidates(self) -> list[Move]:
        game, seat, faces = self.game, self.view.seat, self.view.faces
        assert seat is not None
        if game.phase is Phase.THROW:
            return [Random().choice(self.view.moves())]  # a hint must not always say rock
        if game.phase not in (Phase.PLAY, Phase.COUNTER, Phase.BREAK):
            return ranked_targets(game, seat, faces, Random(0))[:MAX_TARGETS]
        hunch = greedy_move(game, seat, faces, Random(0))
        return sorted(self.view.moves(), key=lambda move: move != hunch)

    def trial(self, move: Move | None, number: int) -> Chances:
        dream = self._play_on(move, number)
        if outcome := dream.game.outcome:
            return settled(outcome, len(SEATS))
        return chances_of(prospects(dream.game, dream.faces, None), WEIGHTS, len(SEATS))

    def reason(self, best: Move, instead_of: Move | None) -> str:
        risk = ""
        if instead_of:
            deaths = self._deaths(instead_of)
            for source, more in (deaths - self._deaths(best)).most_common(1):
                if more >= WORTH_A_WARNING * self.effort:
                    risk = reasons.on_a_risk(source, deaths[source], self.effort)
        return reasons.Reasons(self.view).on_a_move(best, instead_of, risk)

    def label(self, move: Move) -> str:
        label = super().label(move)
        return label.partition(":")[0] if move.action == moves.PLAY else label

    def _deaths(self, move: Move) -> Counter[Kind]:
        """What ends the seat within the horizon, and in how many of the first deals."""
        if move not in self._deaths_after:
            ends = (self._play_on(move, number).game.outcome for number in range(self.effort))
            losses = [end.reason for end in ends if end and end.winner != self.view.seat]
            sources = (kind for why in losses for kind in DAMAGE if why.startswith(kind.printed))
            self._deaths_after[move] = Counter(sources)
        return self._deaths_after[move]

    def _play_on(self, move: Move | None, number: int) -> Daydream[TerribleMonster]:
        dream = Daydream(self.game, self.deal(number), self.dice(number))
        game, last_turn = dream.game, self.game.turn_number + HORIZON
        if move and game.phase is not Phase.THROW:
            dream.play(move)
        while not (game.outcome or (game.turn_number >= last_turn and game.phase is Phase.PLAY)):
            dream.play_all({seat: self._usual_move(dream, seat) for seat in dream.prompt.seats})
        return dream

    def _usual_move(self, dream: Daydream[TerribleMonster], seat: Seat) -> Move:
        if seat != self.view.seat and dream.rng.random() < WHIM:
            return dream.rng.choice(legal_moves(dream.prompt, dream.faces))
        return greedy_move(dream.game, seat, dream.faces, dream.rng)
