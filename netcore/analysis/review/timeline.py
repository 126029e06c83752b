"""One seat's chance of winning over a game: where it turned, and how much was the seat's doing."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from netcore.analysis.review.judge import Grade, Judgement
from netcore.analysis.review.odds import Chances
from netcore.games.needs import Seat

MAX_TURNING_POINTS = 3
LEAST_SWING = 0.12


@dataclass(frozen=True, slots=True)
class Swing:
    """The change in a seat's chance of winning from one choice to the next, or to the end."""

    at: int
    before: float
    after: float
    loss: float  # what the choice itself lost

    @property
    def luck(self) -> float:
        """The change that the choice does not explain: the cards, and what the others did."""
        return self.after - self.before + self.loss


class Timeline:
    """The judgements of one seat's choices in order, and the figures that sum them up."""

    def __init__(
        self,
        seat: Seat,
        judgements: Sequence[Judgement],
        end: Chances | None,
        *,
        finished: bool = True,
    ) -> None:
        """`end` has the final chances. Unless `finished`, some choices are not judged yet."""
        self.judgements, self.finished = judgements, finished
        self.points = [each.chances for each in judgements] + ([end] if end else [])
        self.decisions = [each for each in judgements if each.played]
        self.swings = [
            Swing(at, before[seat], after[seat], judgements[at].loss)
            for at, (before, after) in enumerate(pairwise(self.points))
        ]
        self.loss = sum(each.loss for each in self.decisions)
        self.mean_loss = self.loss / len(self.decisions) if self.decisions else 0.0
        self.luck = sum(swing.luck for swing in self.swings)
        self.grades = {g: sum(each.grade is g for each in self.decisions) for g in Grade}

    @property
    def turning_points(self) -> list[Swing]:
        """The largest swings, in the order of the game. There are none until all is judged."""
        if not self.finished:
            return []
        large = [swing for swing in self.swings if abs(swing.after - swing.before) >= LEAST_SWING]
        large.sort(key=lambda swing: -abs(swing.after - swing.before))
        return sorted(large[:MAX_TURNING_POINTS], key=lambda swing: swing.at)
