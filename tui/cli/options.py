"""Arguments and options that several commands share."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

from netcore.address import DEFAULT_PORT, Address
from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.table.terms import MAX_SECONDS

F = TypeVar("F", bound=Callable[..., Any])


class GameKey(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A choice whose list is loaded only when it is needed."""

    name = "game"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return self._choice().convert(value, param, ctx)

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return self._choice().shell_complete(ctx, param, incomplete)

    @staticmethod
    def _choice() -> "click.Choice[str]":
        from netcore.catalog import GAMES

        return click.Choice(list(GAMES), case_sensitive=False)


class Place(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "HOST[:PORT]"

    def __init__(self, default_port: int = DEFAULT_PORT) -> None:
        self._default_port = default_port

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return Address.parse(value, self._default_port)
        except Problem as problem:
            self.fail(str(problem), param, ctx)


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self, least: float = 0) -> None:
        super().__init__(least, MAX_SECONDS)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):  # which passes every comparison with the range
            self.fail(f"{value} is not a number of seconds.", param, ctx)
        return seconds


LEVEL = click.Choice(LEVELS, case_sensitive=False)

game = click.argument("game", type=GameKey(), default="boo")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
level = click.option("--level", type=LEVEL, default="normal", help="Of the bots. Default: normal.")
flip = click.option(
    "--flip",
    type=click.Choice(["boo", "fairy", "never"], case_sensitive=False),
    help="When Monster Boo's Shape/Colour card flips. Default: boo.",
)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def game_options(game_key: str, flip_value: str | None) -> dict[str, str]:
    from netcore.catalog import GAMES

    if flip_value and "flip" not in GAMES[game_key].options:
        raise click.UsageError(f"{GAMES[game_key].title} has no card to flip; leave --flip out.")
    return {"flip": flip_value} if flip_value else {}


def check_seats(game_key: str, seats: int, flag: str) -> None:
    from netcore.catalog import GAMES

    if refusal := GAMES[game_key].refuses(seats):
        raise click.UsageError(f"{refusal}; change {flag}.")
