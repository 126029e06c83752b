"""The `monsterboo` command. Each subcommand imports what it needs only when it runs."""

import sys
from functools import partial

import click

from netcore.errors import Problem
from netcore.phrases import phrase, phrase_in
from netcore.platform.home import VARIABLE, Home
from netcore.storage import settings
from tui import locales
from tui.cli import logs, options, tables, tools
from tui.cli.commands import PhrasedOption, Program
from tui.cli.terminal import wants_line_mode
from tui.cli.usage_errors import usage_error_text
from tui.crashes import crash_note
from tui.language import _, say, sentences
from tui.streams import allow_any_text
from tui.wiring import new_session

INTERRUPTED = 130


def _choose_language(context: click.Context, arguments: list[str]) -> None:
    """Heed `--language` wherever it stands, before any help or error is put into words."""
    ahead = click.Command(None, params=[click.Option(["--language"])], add_help_option=False)
    lenient = click.Context(ahead, resilient_parsing=True, ignore_unknown_options=True)
    ahead.parse_args(lenient, list(arguments))
    asked = lenient.params["language"]
    is_known = asked is not None and locales.is_installed(asked)
    locales.choose(asked if is_known else settings.load(Home.default())[0].language)
    if asked is not None and not (is_known or context.resilient_parsing):
        choices = ", ".join(f"{code} ({name})" for code, name in locales.installed().items())
        unknown = _("There is no language “{name}”.", name=asked)
        context.fail(sentences(unknown, _("Use one of these: {choices}.", choices=choices)))


@click.group(
    cls=Program,
    invoke_without_command=True,
    first=_choose_language,
    about=(
        phrase("Card games to play with friends or bots. With no command, it opens the menu."),
        phrase(
            "Your settings and past games are kept in a folder, which {variable} can name.",
            variable=VARIABLE,
        ),
    ),
    groups={
        phrase_in("heading in --help", "Play"): (tables.play, tables.resume, tools.rules),
        phrase_in("heading in --help", "Play with friends"): (
            tables.host,
            tables.join,
            tables.room,
            tools.rooms,
        ),
        phrase_in("heading in --help", "Past games"): (
            logs.history,
            logs.replay,
            logs.review,
            logs.record,
        ),
        phrase_in("heading in --help", "More commands"): (
            logs.verify,
            tools.arena,
            tools.relay,
            tools.completion,
        ),
    },
)
@options.plain
@click.version_option(
    package_name="monsterboo",
    message="monsterboo %(version)s",  # not translated
    cls=PhrasedOption,
    about=phrase("Show the version."),
)
@click.pass_context
def cli(context: click.Context, plain: bool) -> int | None:
    if context.invoked_subcommand:
        return None
    if wants_line_mode(plain):
        from tui.plain.launch import run_menu
    else:
        from tui.app.launch import run_menu
    home = Home.default()
    return run_menu(home, partial(new_session, home))


def main() -> None:
    allow_any_text()
    try:
        code = cli.main(prog_name="monsterboo", standalone_mode=False)
    except click.UsageError as error:
        click.echo(usage_error_text(error), err=True)
        code = error.exit_code
    except Problem as problem:
        click.echo(say(problem), err=True)
        code = 1
    except (click.Abort, KeyboardInterrupt):
        code = INTERRUPTED
    except Exception as error:
        click.echo(crash_note(error, Home.default()), err=True)
        code = 1
    sys.exit(code or 0)
