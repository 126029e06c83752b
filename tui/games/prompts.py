"""Questions with numbered choices, and how a game's moves are asked for with them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Generic, TypeVar

from netcore.games.base import Game, View, Voice
from netcore.games.needs import Cards, Manner, Move
from tui.talk.moods import Reactions

G = TypeVar("G", bound=Game)
T_co = TypeVar("T_co", covariant=True)

PASSES = ("", "p", "pass")  # these answer only a race, so they are safe to type in a hurry


@dataclass(frozen=True, slots=True)
class Reply(Generic[T_co]):
    """One choice in a prompt: its label, and what choosing it leads to."""

    label: str
    then: T_co
    words: tuple[str, ...] = ()  # what may be typed in place of its number


@dataclass(frozen=True, slots=True)
class Prompt(Generic[T_co]):
    """A question, and its numbered choices."""

    question: str
    choices: tuple[Reply[T_co], ...]

    def lines(self) -> list[str]:
        return [self.question, *(f"  {n}. {c.label}" for n, c in enumerate(self.choices, 1))]

    def find(self, answer: str) -> Reply[T_co] | None:
        answer = answer.casefold().removesuffix(".")
        numbered = enumerate(self.choices, 1)
        return next((c for n, c in numbered if answer in (str(n), *c.words)), None)

    @property
    def advice(self) -> str:
        most = len(self.choices)
        return f"Type a number from 1 to {most}" if most > 1 else "Type 1"


# A move, or else the next question on the way to one.
MoveOrPrompt = Move | Callable[[], "_NextPrompt"]
_NextPrompt = Prompt[MoveOrPrompt]


class Prompts(Generic[G]):
    """Builds a game's questions.

    This base class suits any game. A game's own subclass can shorten a long list, or add what a
    board would show.
    """

    tip: ClassVar[str] = ""  # a sentence for line mode's help
    reactions: ClassVar[Reactions[Any]] = Reactions()  # the bots' remarks follow these

    def describes(self, topic: str) -> bool:
        """Return whether to say what has changed on the table before asking about this topic."""
        return True

    def objection(self, answer: str) -> str | None:
        """Return what to say if the answer is a word of this game's that does not apply now."""
        return None

    def count(self, view: View[G], voice: Voice) -> list[str]:
        """Return what the player could have worked out about the cards that they cannot see."""
        return ["This game keeps no count; type look for the table."]

    def for_move(self, view: View[G], voice: Voice) -> Prompt[MoveOrPrompt]:
        """Return the first question on the way to the player's move."""
        game, moves, asked = view.game, view.moves(), view.prompt
        assert asked
        question, choices = game.question(voice), labelled(game, moves, voice)
        if asked.manner is Manner.RACE:
            return Prompt(question, (replace(choices[0], words=PASSES), *choices[1:]))
        shapes = {(move.action, move.target, len(move.cards)) for move in moves}
        if len(choices) > 1 and len(shapes) == 1 and len(moves[0].cards) > 1:
            return _one_at_a_time(game, question, moves, voice, ())
        return Prompt(question, choices)


def labelled(game: Game, moves: Iterable[Move], voice: Voice) -> tuple[Reply[Move], ...]:
    """Return a choice for each move. Moves with the same label are offered once."""
    by_label = {game.label(move, voice): move for move in moves}
    return tuple(Reply(label, move) for label, move in by_label.items())


def _one_at_a_time(
    game: Game, question: str, moves: Sequence[Move], voice: Voice, picked: Cards
) -> Prompt[MoveOrPrompt]:
    """Ask for several cards one by one, to avoid a list of every combination."""
    count = len(moves[0].cards)
    choices: dict[str, MoveOrPrompt] = {}
    for card in dict.fromkeys(card for move in moves for card in move.cards if card not in picked):
        left = [move for move in moves if card in move.cards]
        label = game.label(replace(left[0], cards=(card,)), voice)
        if len(picked) + 1 == count:
            choices[label] = left[0]
        else:
            choices[label] = partial(_one_at_a_time, game, question, left, voice, (*picked, card))
    which = f"Card {len(picked) + 1} of {count}?"
    return Prompt(
        f"{which} Type 0 to begin again." if picked else f"{question} {which}",
        tuple(Reply(label, then) for label, then in choices.items()),
    )
