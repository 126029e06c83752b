"""A question that nothing else interrupts, as in the menu."""

from collections.abc import Mapping
from typing import TypeVar

from tui.games.prompts import Prompt, Reply
from tui.plain.commands import command_in
from tui.plain.console import Console

MAX_NONSENSE = 100  # lines in a row from a script

T = TypeVar("T")


class Back(Exception):
    """The player wants none of the choices."""


async def choose(console: Console, question: str, choices: Mapping[str, T]) -> T:
    return await answer(console, Prompt(question, tuple(Reply(*c) for c in choices.items())))


async def answer(console: Console, prompt: Prompt[T]) -> T:
    console.say("", *prompt.lines())
    for _ in range(MAX_NONSENSE):
        text = (await console.read()).text
        if choice := prompt.find(text):
            return choice.then
        if text == "0" or command_in(text) == "leave":
            break
        console.say(*prompt.lines(), f"{prompt.advice}, or 0 to go back.")
    raise Back
