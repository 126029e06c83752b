"""Playing on from a choice in a past game, against bots. It has no cryptography and no log."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from netcore.analysis.review.judge import Advice, advise
from netcore.analysis.study.forks import Fork
from netcore.catalog import analyst_for, make_bot
from netcore.games.base import Game, View
from netcore.games.needs import Move
from netcore.games.open_dealer import OpenDealer
from netcore.pieces import Pieces


class Practice:
    """A game from one past choice on. Unseen cards are dealt afresh, so hindsight is no use."""

    def __init__(self, fork: Fork, names: Sequence[str], level: str, rng: Random) -> None:
        view, rules = fork.view(), type(fork.game)
        analyst = analyst_for(rules)
        assert analyst is not None and view.seat is not None
        self.seat, self.names, self._analyst = view.seat, names, analyst
        self.steps = 0
        self._past = tuple(view.history)
        self._bot = make_bot(rules, level, rng)
        faces = {**view.faces, **analyst(view).sample_deal(rng)}
        shown = {seat: fork.shown(seat) for seat in (None, *range(len(names)))}
        self._dealer = OpenDealer.taking_over(view.game.copy(), faces, shown, rng)

    def view(self) -> View[Game]:
        now = self._dealer.view(self.seat)
        return replace(now, history=(*self._past, *now.history))

    def go_on(self, move: Move | None = None) -> None:
        """Answer one prompt, with the player's move if they are asked.

        The bots are not told the past, in which they held other cards.
        """
        dealer = self._dealer
        prompt = dealer.settle()
        assert prompt is not None
        moves = {s: self._bot.choose(dealer.view(s)) for s in prompt.seats if s != self.seat}
        dealer.step(moves | ({self.seat: move} if move else {}))
        dealer.settle()
        self.steps += 1

    def hint(self, view: View[Game]) -> Pieces[Advice]:
        return advise(self._analyst(view))
