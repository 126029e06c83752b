"""Arguments and options that several commands share."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

from netcore.address import DEFAULT_PORT, Address, RelayUrl
from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.table.terms import MAX_SECONDS, Terms
from netcore.text import CHAT, WORD

if TYPE_CHECKING:
    from netcore.client.scenes import Format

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


class GameCommand(click.Command):
    """Its help ends with the games and their options."""

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from netcore.catalog import GAMES

        rows = []
        for key, rules in GAMES.items():
            rows.append((key, f"{rules.title}{' (the default)' * (key == Terms().game)}."))
            for name, option in rules.options.items():
                about = f"{option.note} Default: {option.values[0]}.".strip()
                rows.append((f"  {name}={'|'.join(option.values)}", about))
        with formatter.section("Games"):
            formatter.write_dl(rows)


class Place(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "HOST[:PORT]"

    def __init__(self, default_port: int = DEFAULT_PORT) -> None:
        self._default_port = default_port

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value)
        except Problem as problem:
            self.fail(str(problem), param, ctx)

    def _parse(self, text: str) -> object:
        return Address.parse(text, self._default_port)


class Relay(Place):
    name = "URL|HOST[:PORT]"

    def _parse(self, text: str) -> object:
        return RelayUrl.parse(text) if "://" in text else super()._parse(text)


class Series(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "format"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        from netcore.client.scenes import Format

        try:
            return Format.parse(value)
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

game = click.argument("game", type=GameKey(), default=Terms().game)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
level = click.option("--level", type=LEVEL, default="normal", help="Of the bots. Default: normal.")


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _settings(start: str) -> list[str]:
    """Every KEY=VALUE of any game that starts so."""
    from netcore.catalog import GAMES

    options = (item for rules in GAMES.values() for item in rules.options.items())
    written = (f"{name}={value}" for name, option in options for value in option.values)
    return [setting for setting in written if setting.startswith(start)]


game_options = together(
    click.option(
        "--option",
        "options",
        multiple=True,
        metavar="KEY=VALUE",
        shell_complete=lambda _context, _option, typed: _settings(typed),
        help="One of the game's options, which are listed below. It can be repeated.",
    ),
    click.option(
        "--flip",
        metavar="VALUE",
        shell_complete=lambda _context, _option, typed: [
            setting.removeprefix("flip=") for setting in _settings(f"flip={typed}")
        ],
        help="Short for --option flip=VALUE.",
    ),
)


def chosen(game_key: str, given: Mapping[str, Any]) -> dict[str, str]:
    """What `game_options` were given."""
    from netcore.catalog import GAMES

    rules, flip = GAMES[game_key], given["flip"]
    if flip is not None and "flip" not in rules.options:
        raise click.UsageError(f"{rules.title} has no card to flip; leave --flip out.")
    options: dict[str, str] = {}
    for text in (*given["options"], *([] if flip is None else [f"flip={flip}"])):
        name, _, value = (WORD.clean(part).lower() for part in text.partition("="))
        if not (name and value):
            raise click.UsageError(f"{CHAT.clean(text)!r} is not an option; write it as KEY=VALUE.")
        if options.setdefault(name, value) != value:
            raise click.UsageError(f"{name} is given as {options[name]} and as {value}; keep one.")
    if refusal := rules.refuses_options(options):
        raise click.UsageError(f"{refusal}; change it or leave it out.")
    return options


def check_seats(game_key: str, seats: int, flag: str, series: "Format | None" = None) -> None:
    from netcore.client.session import refuses

    if refusal := refuses(game_key, series, seats):
        raise click.UsageError(f"{refusal}; change {flag}.")
