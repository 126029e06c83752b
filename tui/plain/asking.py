"""Questions with numbered choices, and asking one that nothing else interrupts, as in the menu."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from netcore.errors import Problem
from tui.language import ngettext, say
from tui.plain.console import Console
from tui.plain.vocabulary import command_in
from tui.present.form import Field

MAX_BAD_LINES = 100  # lines in a row from a script

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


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


class Back(Exception):
    """The player wants none of the choices."""


@contextmanager
def attempt(console: Console) -> Iterator[None]:
    """Carry on after the block if the player goes back, or after telling them of a Problem."""
    try:
        yield
    except Back:
        pass
    except Problem as problem:
        console.say(say(problem))


async def choose(console: Console, question: str, choices: Mapping[str, T]) -> T:
    return await answer(console, Prompt(question, tuple(Reply(*c) for c in choices.items())))


async def pick(console: Console, question: str, field: Field) -> str:
    """Ask for one of a field's choices, and return its value."""
    replies = tuple(Reply(label, value) for value, label in field.choices)
    return await answer(console, Prompt(question, replies))


async def answer(console: Console, prompt: Prompt[T]) -> T:
    """Ask until a line picks one of the choices, and return its value. Raises Back for 0."""
    console.say("", *prompt.lines())
    for _try in range(MAX_BAD_LINES):
        text = (await console.read()).text
        if choice := prompt.find(text):
            return choice.then
        if text == "0" or command_in(text) == "leave":
            break
        advice = ngettext(
            "Type {count}, or 0 to go back.",
            "Type a number from 1 to {count}, or 0 to go back.",
            len(prompt.choices),
        )
        console.say(*prompt.lines(), advice)
    raise Back


def split_answers(text: str) -> list[str]:
    """Split a line of numbers, which answer successive questions. Any other line is one answer."""
    words = text.split()
    return words if words and all(map(str.isdigit, words)) else [text]
