"""A guided game: a set deal and a script. It has no cryptography and no log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from netcore.games.base import Game, View
from netcore.games.needs import Card, Face, Move, Seat
from netcore.games.open_dealer import G, OpenDealer
from netcore.phrases import Phrase

LEARNER, TUTOR = 0, 1
TUTORS_NAME = "Moth"


class ScriptedMove(NamedTuple):
    """A move that names its cards by their faces, since their handles are not known beforehand."""

    action: str
    target: int = 0
    faces: tuple[Face, ...] = ()


@dataclass(frozen=True, slots=True)
class Tell:
    """A remark by the coach, which waits for the learner to go on."""

    idea: Phrase
    text: Phrase
    introduces_count: bool = False  # the learner is told how to see what is known of the cards


@dataclass(frozen=True, slots=True)
class Task:
    """A move that the learner is asked to make."""

    idea: Phrase
    text: Phrase
    move: ScriptedMove
    answer: ScriptedMove | None = None  # the tutor's, if both choose at once


@dataclass(frozen=True, slots=True)
class TutorMove:
    """A move that the learner's opponent makes."""

    move: ScriptedMove


Beat = Tell | Task | TutorMove


@dataclass(frozen=True, slots=True)
class Script:
    """One game's lesson: its deal, and its steps in order."""

    deal: Callable[[], OpenDealer[Any]]
    steps: Sequence[Beat]


class SetDealer(OpenDealer[G]):
    """A dealer whose coin and first shuffle are given. It leaves all other cards in order."""

    def __init__(self, game: G, top: Sequence[Face], coin: tuple[int, ...] = ()) -> None:
        super().__init__(game, Random(0))
        self._top, self._coin = list(top), coin

    def toss(self, sizes: tuple[int, ...]) -> tuple[int, ...]:
        return self._coin

    def mix(self, faces: list[Face], first: Card) -> Sequence[Face]:
        top, self._top = self._top, []
        for face in top:
            faces.remove(face)
        return top + faces


class Lesson:
    """A script that is being played through."""

    def __init__(self, script: Script, learner: str | None) -> None:
        self.names = (learner if learner and learner != TUTORS_NAME else "Learner", TUTORS_NAME)
        self.at = 0
        self._steps, self._dealer = script.steps, script.deal()
        self._dealer.settle()

    @property
    def step(self) -> Beat | None:
        """The step in hand, or None once the lesson is over."""
        return self._steps[self.at] if self.at < len(self._steps) else None

    @property
    def progress(self) -> tuple[int, int]:
        """Which of the coach's remarks this is, and how many there are."""
        spoken = [not isinstance(step, TutorMove) for step in self._steps]
        return sum(spoken[: self.at + 1]), sum(spoken)

    def view(self) -> View[Game]:
        return self._dealer.view(LEARNER)

    def wanted(self) -> Move | None:
        """The move that the learner is asked for just now."""
        return self._find(LEARNER, self.step.move) if isinstance(self.step, Task) else None

    def go_on(self) -> None:
        """Carry out the step."""
        match self.step:
            case Task(move=move, answer=answer):
                self._play({LEARNER: move, TUTOR: answer})
            case TutorMove(move):
                self._play({TUTOR: move})
        self.at += 1

    def _play(self, moves: dict[Seat, ScriptedMove | None]) -> None:
        self._dealer.step({seat: self._find(seat, move) for seat, move in moves.items() if move})
        self._dealer.settle()

    def _find(self, seat: Seat, wanted: ScriptedMove) -> Move:
        view = self._dealer.view(seat)
        return next(
            move
            for move in view.moves()
            if wanted == (move.action, move.target, tuple(view.faces[card] for card in move.cards))
        )
