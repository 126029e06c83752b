"""Arguments and options that several commands share."""

import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

from netcore.address import DEFAULT_PORT, DEFAULT_RELAY_PORT, Address, RelayUrl
from netcore.bots.base import LEVELS
from netcore.errors import Problem
from netcore.table.terms import MAX_SECONDS, Terms
from netcore.text import CHAT, WORD

if TYPE_CHECKING:
    from netcore.client.scenes import Format

F = TypeVar("F", bound=Callable[..., Any])


class GameKey(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """The key of a game. The catalog of games is loaded only when a value is checked."""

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
    """A command whose help ends with the games and their options."""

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


class Parsed(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    """A value that `parse` reads. A Problem that it raises is shown as a usage error."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value)
        except Problem as problem:
            self.fail(str(problem), param, ctx)


class Seconds(click.FloatRange):
    """A number of seconds, from `least` up to the most that a game's terms allow."""

    name = "seconds"

    def __init__(self, least: float = 0) -> None:
        super().__init__(least, MAX_SECONDS)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):  # which passes every comparison with the range
            self.fail(f"{value} is not a number of seconds.", param, ctx)
        return seconds


def address(default_port: int = DEFAULT_PORT) -> Parsed:
    return Parsed("HOST[:PORT]", lambda text: Address.parse(text, default_port))


def _parse_relay(text: str) -> RelayUrl | Address:
    return RelayUrl.parse(text) if "://" in text else Address.parse(text, DEFAULT_RELAY_PORT)


def _parse_series(text: str) -> "Format":
    from netcore.client.scenes import Format

    return Format.parse(text)


LEVEL = click.Choice(LEVELS, case_sensitive=False)
RELAY = Parsed("URL|HOST[:PORT]", _parse_relay)
SERIES = Parsed("format", _parse_series)

game = click.argument("game", type=GameKey(), default=Terms().game)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
level = click.option("--level", type=LEVEL, default="normal", help="Of the bots. Default: normal.")


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Combine several of click's decorators into one, keeping their order in the help."""

    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _complete_option(start: str) -> list[str]:
    """Return every KEY=VALUE, of any game, that begins with `start`."""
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
        shell_complete=lambda _context, _option, typed: _complete_option(typed),
        help="One of the game's options, which are listed below. It can be repeated.",
    ),
    click.option(
        "--flip",
        metavar="VALUE",
        shell_complete=lambda _context, _option, typed: [
            setting.removeprefix("flip=") for setting in _complete_option(f"flip={typed}")
        ],
        help="Short for --option flip=VALUE.",
    ),
)


def chosen(game_key: str, flags: Mapping[str, Any]) -> dict[str, str]:
    """Return the game's options as set by the flags in `game_options`, after checking them."""
    from netcore.catalog import GAMES

    rules, flip = GAMES[game_key], flags["flip"]
    if flip is not None and "flip" not in rules.options:
        raise click.UsageError(f"{rules.title} has no card to flip; leave --flip out.")
    options: dict[str, str] = {}
    for text in (*flags["options"], *([] if flip is None else [f"flip={flip}"])):
        name, _, value = (WORD.clean(part).lower() for part in text.partition("="))
        if not (name and value):
            raise click.UsageError(f"{CHAT.clean(text)!r} is not an option; write it as KEY=VALUE.")
        if options.setdefault(name, value) != value:
            raise click.UsageError(f"{name} is given as {options[name]} and as {value}; keep one.")
    if refusal := rules.refuses_options(options):
        raise click.UsageError(f"{refusal}; change it or leave it out.")
    return options


def check_seats(game_key: str, seats: int, flag: str, series: "Format | None" = None) -> None:
    from netcore.client.flows import refuses

    if refusal := refuses(game_key, series, seats):
        raise click.UsageError(f"{refusal}; change {flag}.")
