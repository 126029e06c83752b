"""A choice in Monster Boo is played on to the next turn, where the fitted odds take over.

Whether a card is a lie, and whether anyone shouts, are not left to a throw of the dice: each trial
follows both ways, and weighs them by what the seat has seen of the players.
"""

from collections.abc import Collection, Sequence
from math import prod
from random import Random

from netcore.analysis.review.analyst import Analyst
from netcore.analysis.review.boo import reasons
from netcore.analysis.review.boo.prospects import prospects, suspicion
from netcore.analysis.review.boo.weights import LYING, SOBERING, WEIGHTS
from netcore.analysis.review.odds import Chances, Stage, chances_of, either, likelihood, settled
from netcore.bots.boo.memory import Memory
from netcore.bots.boo.normal import worth_left
from netcore.bots.daydream import Daydream
from netcore.games.base import View, legal_moves
from netcore.games.boo import MonsterBoo, Phase, moves
from netcore.games.boo.unseen import Trails
from netcore.games.needs import Card, Face, Move, Seat

MAX_REDEALS = 100  # to make the card in question a lie, or true
WITHIN_REACH = 3  # cards, of which a right Boo leaves one at most
LIE_DOUBT = 0.2  # by which the chance of a lie may be off, for all that a seat knows of a player

Dream = Daydream[MonsterBoo]


class BooAnalyst(Analyst[MonsterBoo]):
    effort = 2
    sobering = SOBERING

    def __init__(self, view: View[MonsterBoo], names: Sequence[str]) -> None:
        super().__init__(view, names)
        self._memory = Memory(view)
        self._trails = Trails(view.game, view.faces, view.history)
        self._claim = view.game.play if view.game.phase is Phase.WINDOW else None
        self._truths: list[Face] = []
        self._lies: list[Face] = []
        self._lie = 0.0  # the chance that the claim is one
        if claim := self._claim:
            for face in self._trails.suspects(claim.card):
                (self._truths if claim.is_true(face) else self._lies).append(face)
            self._lie = float(not self._truths)
            if self._truths and self._lies:
                self._lie = likelihood(suspicion(view.game, self._memory), LYING)

    def imagine(self, rng: Random) -> dict[Card, Face]:
        claim, lie = self._claim, rng.random() < self._lie
        for _ in range(MAX_REDEALS):
            deal = self._trails.deal(rng)
            if not claim or claim.is_true(deal[claim.card]) != lie:
                break
        return deal

    def trial(self, move: Move | None, number: int) -> Chances:
        if self._claim:
            lie, truth = (self._if_it_is(s, move, number) for s in (self._lies, self._truths))
            return either(self._lie, lie, truth)
        dream = Daydream(self.game, self.deal(number), self.dice(number))
        dream.play(move or _usual_move(dream))
        return self._after(dream, number)

    def doubt(self, best: Move, played: Move) -> float:
        seat = self.view.seat
        if seat is None or not (self._claim and self._claim.left and self._truths and self._lies):
            return 0.0  # nothing hangs on the odds: at a last card, a pass loses either way
        if_lie, if_true = (
            self._if_it_is(suspects, best, 0)[seat] - self._if_it_is(suspects, played, 0)[seat]
            for suspects in (self._lies, self._truths)
        )
        room = self._lie if if_lie > if_true else 1 - self._lie
        return min(LIE_DOUBT, room) * abs(if_lie - if_true)

    def kind_of_choice(self) -> Stage:
        """What players miss most is a Boo, and above all one that would nearly win."""
        assert self.view.seat is not None
        answers = self._claim is not None
        return (1.0, answers, answers and self.game.count(self.view.seat) <= WITHIN_REACH)

    def reason(self, best: Move, instead_of: Move | None) -> str:
        if self._claim:
            return reasons.on_a_claim(self.game, self.voice, best, self._lie)
        return reasons.on_a_card(self.game, self.voice, best, instead_of)

    def _if_it_is(self, suspects: list[Face], answer: Move | None, number: int) -> Chances:
        assert self._claim
        rng = self.dice(number)
        card = {self._claim.card: rng.choice(suspects or self._truths + self._lies)}
        return self._after(Daydream(self.game, self.deal(number) | card, rng), number, answer)

    def _after(self, dream: Dream, number: int, answer: Move | None = None) -> Chances:
        """`answer` is the seat's own, if a Boo window is open to it."""
        game = dream.game
        if game.phase is not Phase.WINDOW:
            return self._settled(dream)
        own = [seat for seat in dream.prompt.seats if seat == self.view.seat]
        others = [seat for seat in dream.prompt.seats if seat not in own]
        shouting = own if answer and answer.action == moves.BOO else []
        if dream.prompt.decisive:  # all shout, but a player who passes can count on nobody
            return self._closed(dream, [] if own and not shouting else shouting + others)
        quiet = self._closed(dream, shouting)
        if not others:
            return quiet
        rates = [self._memory.shouting(seat, game.count(game.turn)) for seat in others]
        loud = self._closed(dream, shouting + self.dice(number, "shout").choices(others, rates))
        return either(prod(1 - rate for rate in rates), quiet, loud)

    def _closed(self, window: Dream, shouters: Collection[Seat]) -> Chances:
        dream = Daydream(window.game, window.faces, window.rng)
        seats = dream.prompt.seats
        dream.play_all({s: Move(moves.BOO if s in shouters else moves.PASS) for s in seats})
        return self._settled(dream)

    def _settled(self, dream: Dream) -> Chances:
        game = dream.game
        while game.phase in (Phase.GIFT, Phase.HEAD):
            dream.play(_usual_move(dream))
        if game.outcome:
            return settled(game.outcome, game.seats)
        return chances_of(prospects(game, dream.faces, self.view.seat), WEIGHTS, game.seats)


def _usual_move(dream: Dream) -> Move:
    """A true card if there is one to play. After a Boo, whatever leaves the best hand."""
    game, faces = dream.game, dream.faces
    options = legal_moves(dream.prompt, faces)
    if game.phase is Phase.PLAY:
        return max(options, key=lambda move: game.is_true(faces[move.cards[0]], move.target))
    return max(options, key=lambda move: worth_left(game, faces, move))
