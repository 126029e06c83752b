"""The kinds of value that an option takes. Each says in our own words what is wrong with one."""

from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

import click
from click.shell_completion import CompletionItem

from netcore.address import DEFAULT_PORT, Address
from netcore.errors import Problem
from netcore.table.terms import MAX_SECONDS
from tui.language import _, say


class Parsed(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A value that `parse` reads. A Problem that it raises is shown as a usage error."""

    name = "value"

    def __init__(self, parse: Callable[[str], object]) -> None:
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(str(value))
        except Problem as problem:
            self.fail(say(problem), param, ctx)


class OneOf(Parsed):
    """One of some words, in any case. They are asked for only when a value is checked."""

    def __init__(self, words: Callable[[], Collection[str]]) -> None:
        super().__init__(self.read)
        self.words = words

    def read(self, text: str) -> str:
        if (word := text.casefold()) not in self.words():
            choices = ", ".join(self.words())
            raise Problem(_("“{text}” is not one of these: {choices}.", text=text, choices=choices))
        return word

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [
            CompletionItem(word) for word in self.words() if word.startswith(incomplete.lower())
        ]


def whole_number(least: int | None = None, most: int | None = None) -> Parsed:
    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise Problem(_("“{text}” is not a whole number.", text=text)) from None
        if least is not None and number < least:
            raise Problem(_("{text} is too few. The least is {least}.", text=text, least=least))
        if most is not None and number > most:
            raise Problem(_("{text} is too many. The most is {most}.", text=text, most=most))
        return number

    return Parsed(read)


def seconds(least: float = 0) -> Parsed:
    """Return a number of seconds, from `least` up to the most that a game's terms allow."""

    def read(text: str) -> float:
        with suppress(ValueError):
            if least <= (number := float(text.replace(",", "."))) <= MAX_SECONDS:
                return number
        raise Problem(
            _(
                "“{text}” is not a number of seconds from {least:g} to {most:g}.",
                text=text,
                least=least,
                most=MAX_SECONDS,
            )
        )

    return Parsed(read)


def address(default_port: int = DEFAULT_PORT) -> Parsed:
    return Parsed(lambda text: Address.parse(text, default_port))
