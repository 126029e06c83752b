"""A move as questions with numbered answers, for a front end that has no board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from netcore.games.needs import Cards, Move
from tui.language import _, pgettext, sentences


class MoveChoice(NamedTuple):
    """One answer: a whole move, or the cards that have been picked once it is given."""

    label: str
    then: Move | Cards
    words: tuple[str, ...] = ()  # what may be typed in place of its number

    @property
    def id(self) -> str:
        if isinstance(self.then, Move):
            return ":".join(
                map(str, ("move", self.then.action, self.then.target, *self.then.cards))
            )
        return ":".join(map(str, ("pick", *self.then)))


class MoveQuestion(NamedTuple):
    """A question on the way to a move."""

    text: str
    choices: tuple[MoveChoice, ...] = ()


def pass_words() -> tuple[str, ...]:
    """Return the words that answer only a race, and so are safe to type in a hurry."""
    return ("", "p", "pass", pgettext("command", "p"), pgettext("command", "pass"))


def one_for_each(moves: Iterable[Move], label: Callable[[Move], str]) -> tuple[MoveChoice, ...]:
    """Return a choice for each move. Moves with the same label are offered once."""
    return tuple(MoveChoice(*each) for each in {label(move): move for move in moves}.items())


def picks_several(moves: Sequence[Move]) -> bool:
    """Return whether the moves differ only in which two or more cards they take."""
    shapes = {(move.action, move.target, len(move.cards)) for move in moves}
    return len(moves) > 1 and len(shapes) == 1 and len(moves[0].cards) > 1


def one_at_a_time(
    question: str, moves: Sequence[Move], label: Callable[[Move], str], picked: Cards
) -> MoveQuestion:
    """Ask for the next of several cards, to avoid a list of every combination."""
    moves = [move for move in moves if set(picked) <= set(move.cards)]
    count, choices = len(moves[0].cards), dict[str, Move | Cards]()
    for card in dict.fromkeys(card for move in moves for card in move.cards if card not in picked):
        move = next(move for move in moves if card in move.cards)
        is_last = len(picked) + 1 == count
        choices[label(replace(move, cards=(card,)))] = move if is_last else (*picked, card)
    which = _("Card {number} of {total}?", number=len(picked) + 1, total=count)
    text = sentences(which, _("Type 0 to begin again.")) if picked else sentences(question, which)
    return MoveQuestion(text, tuple(MoveChoice(*each) for each in choices.items()))
