"""A choice in Monster Boo is played on to the next turn, where the fitted odds take over.

Whether a card is a lie, and whether anyone shouts, are not drawn at random: each trial follows both
cases, and weighs them by what the seat has seen of the players. The odds of a lie come from the
cards that are accounted for, the pile that was chosen, and how that player and this table behave.
"""

from collections.abc import Collection
from math import prod
from random import Random

from netcore.analysis.review.analyst import Analyst, Findings
from netcore.analysis.review.boo.features import lie_features, win_features
from netcore.analysis.review.boo.weights import CALIBRATION, LYING, WEIGHTS
from netcore.analysis.review.odds import Chances, Situation, blend, chances_of, likelihood, settled
from netcore.bots.boo.memory import Memory
from netcore.bots.boo.normal import worth_left
from netcore.bots.playout import Playout
from netcore.games.base import View, legal_moves
from netcore.games.boo import MonsterBoo, Phase, moves
from netcore.games.boo.unseen import UnseenCards
from netcore.games.needs import Card, Face, Move, Seat

MAX_REDEALS = 100  # the tries at making the card in question a lie, or true
WITHIN_REACH = 3  # with this many cards or fewer, a right Boo leaves one at most
LIE_UNCERTAINTY = 0.2  # how far off the chance of a lie may be, as a seat knows little of a player

CHANCE_OF_A_LIE = "lie"  # the finding at a claim; it is 0 or 1 only if the seat can be sure

BooPlayout = Playout[MonsterBoo]


class BooAnalyst(Analyst[MonsterBoo]):
    """Studies a play, a gift, a new Monster, or whether to shout at another seat's claim."""

    effort = 2
    calibration = CALIBRATION

    def __init__(self, view: View[MonsterBoo]) -> None:
        super().__init__(view)
        self._memory = Memory(view)
        self._unseen = UnseenCards(view.game, view.faces, view.history)
        self._claim = view.game.play if view.game.phase is Phase.WINDOW else None
        self._truths: list[Face] = []
        self._lies: list[Face] = []
        self._lie = 0.0  # the chance that the claim is a lie
        if claim := self._claim:
            for face in self._unseen.possible_faces(claim.card):
                (self._truths if claim.is_true(face) else self._lies).append(face)
            self._lie = float(not self._truths)
            if self._truths and self._lies:
                self._lie = likelihood(lie_features(view.game, self._memory), LYING)

    def sample_deal(self, rng: Random) -> dict[Card, Face]:
        claim, lie = self._claim, rng.random() < self._lie
        for _ in range(MAX_REDEALS):
            deal = self._unseen.deal(rng)
            if not claim or claim.is_true(deal[claim.card]) != lie:
                break
        return deal

    def trial(self, move: Move | None, number: int) -> Chances:
        if self._claim:
            lie, truth = (self._if_it_is(s, move, number) for s in (self._lies, self._truths))
            return blend(self._lie, lie, truth)
        playout = Playout(self.game, self.deal(number), self.rng_for(number))
        playout.play(move or _usual_move(playout))
        return self._after(playout, number)

    def uncertainty(self, best: Move, played: Move) -> float:
        seat = self.view.seat
        if seat is None or not (self._claim and self._claim.left and self._truths and self._lies):
            return 0.0  # nothing hangs on the odds: at a last card, a pass loses either way
        if_lie, if_true = (
            self._if_it_is(faces, best, 0)[seat] - self._if_it_is(faces, played, 0)[seat]
            for faces in (self._lies, self._truths)
        )
        room = self._lie if if_lie > if_true else 1 - self._lie
        return min(LIE_UNCERTAINTY, room) * abs(if_lie - if_true)

    def kind_of_choice(self) -> Situation:
        """Mark a Boo, which players miss most, and above all one that would nearly win."""
        answers = self._claim is not None
        return (1.0, answers, answers and self.game.count(self.view.player) <= WITHIN_REACH)

    def findings(self, best: Move, instead_of: Move | None) -> Findings:
        return {CHANCE_OF_A_LIE: self._lie} if self._claim else {}

    def _if_it_is(self, faces: list[Face], answer: Move | None, number: int) -> Chances:
        """Return the chances after `answer`, if the claimed card has one of these faces."""
        assert self._claim
        rng = self.rng_for(number)
        card = {self._claim.card: rng.choice(faces or self._truths + self._lies)}
        return self._after(Playout(self.game, self.deal(number) | card, rng), number, answer)

    def _after(self, playout: BooPlayout, number: int, answer: Move | None = None) -> Chances:
        """Return the chances once any open Boo window is settled, with `answer` as our own."""
        game = playout.game
        if game.phase is not Phase.WINDOW:
            return self._settled(playout)
        own = [seat for seat in playout.prompt.seats if seat == self.view.seat]
        others = [seat for seat in playout.prompt.seats if seat not in own]
        shouting = own if answer and answer.action == moves.BOO else []
        if playout.prompt.decisive:  # all shout, but a player who passes can count on nobody
            return self._closed(playout, [] if own and not shouting else shouting + others)
        quiet = self._closed(playout, shouting)
        if not others:
            return quiet
        rates = [self._memory.shouting(seat, game.count(game.turn)) for seat in others]
        shouter = self.rng_for(number, "shout").choices(others, rates)
        loud = self._closed(playout, shouting + shouter)
        return blend(prod(1 - rate for rate in rates), quiet, loud)

    def _closed(self, window: BooPlayout, shouters: Collection[Seat]) -> Chances:
        """Return the chances if just these seats shout. `window` is left as it is."""
        playout = Playout(window.game, window.faces, window.rng)
        seats = playout.prompt.seats
        playout.play_all({s: Move(moves.BOO if s in shouters else moves.PASS) for s in seats})
        return self._settled(playout)

    def _settled(self, playout: BooPlayout) -> Chances:
        """Finish any Boo in progress, and read the chances off the position."""
        game = playout.game
        while game.phase in (Phase.GIFT, Phase.HEAD):
            playout.play(_usual_move(playout))
        if game.outcome:
            return settled(game.outcome.winner, game.seats)
        return chances_of(win_features(game, playout.faces, self.view.seat), WEIGHTS, game.seats)


def _usual_move(playout: BooPlayout) -> Move:
    """Play a true card if there is one. After a Boo, do whatever leaves the best hand."""
    game, faces = playout.game, playout.faces
    options = legal_moves(playout.prompt, faces)
    if game.phase is Phase.PLAY:
        return max(options, key=lambda move: game.is_true(faces[move.cards[0]], move.target))
    return max(options, key=lambda move: worth_left(game, faces, move))
