"""Arguments and options that several commands share."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

import click

from netcore.bots.levels import LEVELS
from netcore.phrases import phrase, phrase_in
from netcore.table.terms import Terms
from netcore.text import CHAT, WORD
from tui.cli.commands import HelpRows, Section, argument, option, together
from tui.cli.values import OneOf
from tui.language import _, pgettext, sentences

if TYPE_CHECKING:
    from netcore.client.scenes import Format

# Translators: --help shows these in place of a value, as in "--listen ADDRESS". One word each.
ADDRESS = phrase_in("value in --help", "ADDRESS")
GAME = phrase_in("value in --help", "GAME")
LEVEL = phrase_in("value in --help", "LEVEL")
NAME = phrase_in("value in --help", "NAME")
NUMBER = phrase_in("value in --help", "NUMBER")
SECONDS = phrase_in("value in --help", "SECONDS")


def _game_keys() -> Collection[str]:
    from netcore.catalog import GAMES

    return GAMES.keys()


GAME_KEYS = OneOf(_game_keys)
BOT_LEVELS = OneOf(lambda: LEVELS)

game = argument("game", value=GAME, type=GAME_KEYS, default=Terms().game)
as_json = option(
    "--json",
    "as_json",
    is_flag=True,
    about=phrase("Print JSON, for programs."),
    section=Section.MORE,
)
plain = option(
    "--plain",
    is_flag=True,
    about=phrase("Line mode: sentences and numbered choices, as for a screen reader."),
)
level = option(
    "--level",
    value=LEVEL,
    type=BOT_LEVELS,
    default="normal",
    about=phrase(
        "How well the bots play: {choices}. Default: {usual}.",
        choices=", ".join(LEVELS),
        usual="normal",
    ),
)


def games_help() -> tuple[str, HelpRows]:
    """Return the part of a command's help that lists the games."""
    from netcore.catalog import GAMES
    from tui.present.titles import option_words, title_of

    rows = []
    for key, rules in GAMES.items():
        title = title_of(key)
        rows.append((key, _("{game} (the default)", game=title) if key == Terms().game else title))
        for name, each in rules.options.items():
            usual = _("Default: {value}.", value=each.values[0])
            about = sentences(option_words(rules, name).note, usual)
            rows.append((f"  {name}={'|'.join(each.values)}", about))
    return pgettext("heading in --help", "Games and their options"), rows


def _complete_option(start: str) -> list[str]:
    """Return every KEY=VALUE, of any game, that begins with `start`."""
    from netcore.catalog import GAMES

    options = (item for rules in GAMES.values() for item in rules.options.items())
    written = (f"{name}={value}" for name, each in options for value in each.values)
    return [setting for setting in written if setting.startswith(start)]


game_options = together(
    option(
        "--option",
        "options",
        multiple=True,
        value=phrase_in("value in --help", "KEY=VALUE"),
        shell_complete=lambda _context, _option, typed: _complete_option(typed),
        about=phrase("Set one of the game's options, which are listed below. You can repeat this."),
        section=Section.GAME,
    ),
    option(
        "--flip",
        value=phrase_in("value in --help", "VALUE"),
        shell_complete=lambda _context, _option, typed: [
            setting.removeprefix("flip=") for setting in _complete_option(f"flip={typed}")
        ],
        about=phrase("Short for {longer}.", longer="--option flip=…"),  # not translated
        section=Section.MORE,
    ),
)


def chosen(game_key: str, flags: Mapping[str, Any]) -> dict[str, str]:
    """Return the game's options as set by the flags in `game_options`, after checking them."""
    from netcore.catalog import GAMES

    rules, flip = GAMES[game_key], flags["flip"]
    if flip is not None and "flip" not in rules.options:
        raise click.UsageError(_("{game} has no card to flip. Leave --flip out.", game=rules.title))
    options: dict[str, str] = {}
    for text in (*flags["options"], *([] if flip is None else [f"flip={flip}"])):
        name, value = (WORD.clean(part).lower() for part in text.partition("=")[::2])
        if not (name and value):
            raise click.UsageError(
                _("“{text}” is not an option. Write it as KEY=VALUE.", text=CHAT.clean(text))
            )
        if options.setdefault(name, value) != value:
            raise click.UsageError(
                _(
                    "{name} is given as {one} and as {other}. Keep one.",
                    name=name,
                    one=options[name],
                    other=value,
                )
            )
    if refusal := rules.refuses_options(options):
        raise click.UsageError(_("{refusal}; change it or leave it out.", refusal=refusal))
    return options


def check_seats(game_key: str, seats: int, flag: str, series: "Format | None" = None) -> None:
    from netcore.client.flows import refuses

    if refusal := refuses(game_key, series, seats):
        raise click.UsageError(_("{refusal}; change {flag}.", refusal=refusal, flag=flag))
