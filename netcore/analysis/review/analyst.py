"""What a game provides so that its choices can be judged."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import ClassVar, Generic

from netcore.analysis.review.odds import Chances, Situation, Weights
from netcore.bots.base import G
from netcore.games.base import View
from netcore.games.needs import Card, Face, Faces, Move

Findings = Mapping[str, float]  # figures of a search, by names that the game's analyst chooses


class Analyst(ABC, Generic[G]):
    """Studies one open prompt. It is given a View and nothing else, so it cannot peek."""

    effort: ClassVar[int]  # the trials that every move gets before any is dropped
    calibration: Weights  # the weights for `odds.calibrate`

    def __init__(self, view: View[G]) -> None:
        self.view, self.game = view, view.game
        self._deals: dict[int, dict[Card, Face]] = {}

    @abstractmethod
    def sample_deal(self, rng: Random) -> dict[Card, Face]:
        """Return a deal that fits what the seat knows, and how the others have just played."""

    @abstractmethod
    def trial(self, move: Move | None, number: int) -> Chances:
        """Return everyone's chances after the move, in `deal(number)`. A spectator has no move."""

    def findings(self, best: Move, instead_of: Move | None) -> Findings:
        """Return the figures that speak for a move, and that cannot be read off the View."""
        return {}

    def uncertainty(self, best: Move, played: Move) -> float:
        """Return how far off the gap between two moves may be, however many trials are made.

        The player gets the benefit of this doubt.
        """
        return 0.0

    def kind_of_choice(self) -> Situation:
        """Describe the choice for `calibration`, if the best move is missed more at some kinds."""
        return (1.0,)

    def candidates(self) -> list[Move]:
        """Return the moves worth trying. Of two equal moves, the earlier is taken."""
        return options(self.view)

    def deal(self, number: int) -> dict[Card, Face]:
        """Return the deal of one trial. Every move meets the same deals, so luck cancels out."""
        if number not in self._deals:
            self._deals[number] = self.sample_deal(self.rng_for(number, "deal"))
        return self._deals[number]

    def rng_for(self, number: int, purpose: str = "play") -> Random:
        """Return a generator seeded by public facts, so that a judgement is the same each time."""
        return Random(f"{purpose} {len(self.view.history)} {number}")


def options(view: View[G]) -> list[Move]:
    """Return the legal moves, counting once those that differ only in which twin card they use."""
    return list({likeness(move, view.faces): move for move in view.moves()}.values())


def likeness(move: Move, faces: Faces) -> tuple[object, ...]:
    """Return a key that is equal for moves that differ only in which twin card they use."""
    return (move.action, move.target, *sorted(faces[card] for card in move.cards))
