"""The `monsterboo` command. Each subcommand imports what it needs only when it runs."""

import sys
from functools import partial

import click

from netcore.errors import Problem
from netcore.platform.home import Home
from tui.cli import logs, tables, tools
from tui.cli.terminal import wants_line_mode
from tui.cli.wiring import new_session
from tui.crashes import crash_note
from tui.streams import allow_any_text

INTERRUPTED = 130


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="monsterboo", message="monsterboo %(version)s")
@click.option("--plain", is_flag=True, help="Line mode: sentences and numbered choices.")
@click.pass_context
def cli(context: click.Context, plain: bool) -> int | None:
    """Card games in the terminal, played peer to peer with no server to trust.

    With no command, opens the menu. MONSTERBOO_HOME says where your identity, settings and logs
    are kept.
    """
    if context.invoked_subcommand:
        return None
    if wants_line_mode(plain):
        from tui.plain.launch import run_menu
    else:
        from tui.app.launch import run_menu
    home = Home.default()
    return run_menu(home, partial(new_session, home))


for command in (
    *(tables.play, tables.host, tables.room, tables.join, tables.resume),
    *(logs.verify, logs.replay, logs.review, logs.history, logs.record),
    *(tools.rooms, tools.rules, tools.arena, tools.relay, tools.completion),
):
    cli.add_command(command)


def main() -> None:
    allow_any_text()
    try:
        code = cli.main(prog_name="monsterboo", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        code = error.exit_code
    except Problem as problem:
        click.echo(str(problem), err=True)
        code = 1
    except (click.Abort, KeyboardInterrupt):
        code = INTERRUPTED
    except Exception as error:
        click.echo(crash_note(error, Home.default()), err=True)
        code = 1
    sys.exit(code or 0)
