"""What kind of terminal, if any, a command is talking to, and writing to it."""

import os
import sys

import click

from netcore.errors import Problem, cause_of
from tui.language import _
from tui.streams import mute


def write(text: str, *, newline: bool = True) -> None:
    """Print at once. Raises a Problem if the output will not take it, as on a full disk."""
    try:
        click.echo(text, nl=newline)
    except BrokenPipeError:  # the reader has had enough, and click ends quietly
        raise
    except OSError as error:
        mute(sys.stdout.fileno())
        raise Problem(
            _("Cannot write the output ({cause}). Send it somewhere else.", cause=cause_of(error))
        ) from error


def is_interactive() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def has_screen() -> bool:
    """Return whether the full-screen app can be shown."""
    return is_interactive() and not _always_plain()


def wants_line_mode(asked: bool) -> bool:
    """Choose between line mode and the app. Raises Problem if the app has no terminal."""
    if asked or _always_plain():
        return True
    if not has_screen():
        raise Problem(
            _("There is no terminal to draw on. Run this in one, or add --plain for line mode.")
        )
    return False


def _always_plain() -> bool:
    """Return whether the terminal is dumb, or `--plain` came before the command.

    `monsterboo --plain COMMAND` holds for every command, so that it can be an alias.
    """
    asked: bool = click.get_current_context().find_root().params["plain"]
    return asked or os.environ.get("TERM") == "dumb"
