"""Asking a question that nothing else interrupts, as in the menu."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from netcore.errors import Problem
from tui.games.prompts import Prompt, Reply
from tui.plain.console import Console
from tui.plain.vocabulary import command_in

MAX_BAD_LINES = 100  # lines in a row from a script

T = TypeVar("T")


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
        console.say(str(problem))


async def choose(console: Console, question: str, choices: Mapping[str, T]) -> T:
    return await answer(console, Prompt(question, tuple(Reply(*c) for c in choices.items())))


async def answer(console: Console, prompt: Prompt[T]) -> T:
    """Ask until a line picks one of the choices, and return its value. Raises Back for 0."""
    console.say("", *prompt.lines())
    for _ in range(MAX_BAD_LINES):
        text = (await console.read()).text
        if choice := prompt.find(text):
            return choice.then
        if text == "0" or command_in(text) == "leave":
            break
        console.say(*prompt.lines(), f"{prompt.advice}, or 0 to go back.")
    raise Back


def split_answers(text: str) -> list[str]:
    """Split a line of numbers, which answer successive questions. Any other line is one answer."""
    words = text.split()
    return words if words and all(map(str.isdigit, words)) else [text]
