"""Questions with numbered choices. A long list is split into two short ones."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from netcore.games.base import Game, View, Voice
from netcore.games.boo import MonsterBoo
from netcore.games.boo import moves as boo
from netcore.games.boo.cards import FAIRY, NAMES
from netcore.games.needs import Card, Cards, Move
from netcore.games.terrible import TerribleMonster
from netcore.games.terrible import moves as duel
from netcore.games.wording import listed
from netcore.session.scenes import Decision, Dilemma, Ending

T_co = TypeVar("T_co", covariant=True)

# Words that answer a Boo window and nothing else, so they are safe to type in a hurry.
SHOUTS = ("b", "boo", "boo!")
PASSES = ("", "p", "pass")
_SHORTCUTS = {boo.BOO: SHOUTS, boo.PASS: PASSES}

_DECISIONS = {
    Decision.WAIT: "Keep waiting",
    Decision.STOP: "Stop, and keep the seat",
    Decision.GO_ON: "Go on without them",
}


@dataclass(frozen=True, slots=True)
class Choice(Generic[T_co]):
    label: str
    then: T_co
    words: tuple[str, ...] = ()  # what may be typed in place of its number


@dataclass(frozen=True, slots=True)
class Prompt(Generic[T_co]):
    question: str
    choices: tuple[Choice[T_co], ...]

    def lines(self) -> list[str]:
        return [self.question, *(f"  {n}. {c.label}" for n, c in enumerate(self.choices, 1))]

    def find(self, answer: str) -> Choice[T_co] | None:
        answer = answer.casefold().removesuffix(".")
        numbered = enumerate(self.choices, 1)
        return next((c for n, c in numbered if answer in (str(n), *c.words)), None)

    @property
    def advice(self) -> str:
        most = len(self.choices)
        return f"Type a number from 1 to {most}" if most > 1 else "Type 1"


class JoinAgain:
    """Yes to a new seat, after a start that failed."""


# What a choice at a table comes to. A string is a command, and a callable gives the next question.
Action = Move | Decision | JoinAgain | str | Callable[[], "Prompt[Action]"]


def for_move(view: View[Game], voice: Voice) -> Prompt[Action]:
    game, moves = view.game, view.moves()
    question, topic = game.question(voice), view.prompt and view.prompt.topic
    if isinstance(game, MonsterBoo) and topic == boo.PLAY:
        return _which_card(game, question, moves, voice)
    choices = _labelled(game, moves, voice)
    if isinstance(game, TerribleMonster) and topic == duel.COUNTER and game.casting:
        card = game.casting.kind  # which a board would show
        return Prompt(f"{question} It reads: {card.text}", choices)
    if topic == boo.BOO:
        shortened = (replace(c, words=_SHORTCUTS[c.then.action]) for c in choices)
        return Prompt(question, tuple(shortened))
    if len(choices) > 1 and all(len(move.cards) > 1 for move in moves):
        return _one_at_a_time(game, question, moves, voice, ())
    return Prompt(question, choices)


def for_dilemma(dilemma: Dilemma) -> Prompt[Action]:
    return Prompt(dilemma.text, tuple(Choice(_DECISIONS[d], d) for d in dilemma.choices))


def for_joining_again() -> Prompt[Action]:
    return Prompt("Choose:", (Choice("Join again", JoinAgain()), Choice("Leave", "leave")))


def for_host() -> Prompt[Action]:
    """Always the same, so that a guest's arrival cannot change what a number means."""
    choices = (
        Choice("Start the game", "start"),
        Choice("Add a bot", "bot"),
        Choice("Open the SSH door", "ssh"),
        Choice("Leave", "leave"),
    )
    return Prompt("Start when everyone is here.", choices)


def for_ending(ending: Ending) -> Prompt[Action]:
    choices = (
        Choice("Leave", "leave"),
        *[Choice("Rematch", "rematch")] * ending.rematch,
        *[Choice("Hear the replay, with the cards open", "replay")] * bool(ending.log),
    )
    return Prompt("What now?", choices)


def _labelled(game: Game, moves: Iterable[Move], voice: Voice) -> tuple[Choice[Move], ...]:
    """Like cards make like moves, which are offered once."""
    by_label = {game.label(move, voice): move for move in moves}
    return tuple(Choice(label, move) for label, move in by_label.items())


def _which_card(
    game: MonsterBoo, question: str, moves: Sequence[Move], voice: Voice
) -> Prompt[Action]:
    def which_pile(card: Card) -> Prompt[Action]:
        plays = _labelled(game, (move for move in moves if card in move.cards), voice)
        return Prompt("On which pile? Type 0 for another card.", plays)

    def label(card: Card) -> str:
        face = voice.faces[card]
        piles = (pile for at, pile in enumerate(game.piles) if game.is_true(face, at))
        heads = [f"the {NAMES[pile.monster]}" for pile in piles if pile.monster is not None]
        if face == FAIRY:
            return f"{NAMES[face]}: true anywhere"
        return f"{NAMES[face]}: {f'true on {listed(heads)}' if heads else 'a bluff anywhere'}"

    cards = sorted({label(move.cards[0]): move.cards[0] for move in moves}.items())
    return Prompt(question, tuple(Choice(text, partial(which_pile, card)) for text, card in cards))


def _one_at_a_time(
    game: Game, question: str, moves: Sequence[Move], voice: Voice, picked: Cards
) -> Prompt[Action]:
    """Several cards of a hand, without a list of every combination."""
    count = len(moves[0].cards)
    choices: dict[str, Action] = {}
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
        tuple(Choice(label, then) for label, then in choices.items()),
    )
