"""Wrong usage, in the player's language.

click's own errors are worded again from their facts, so no text of click's is in the catalog.
"""

import click

from tui.cli.commands import PhrasedArgument, did_you_mean
from tui.language import _, say, sentences


def usage_error_text(error: click.UsageError) -> str:
    """Return how the command is used, where its help is, and what was wrong."""
    wrong = _("Error: {reason}", reason=_reason(error))
    if not error.ctx:
        return wrong
    for_help = _("For help, run: {command}", command=f"{error.ctx.command_path} --help")
    return f"{error.ctx.get_usage()}\n{for_help}\n\n{wrong}"


def _reason(error: click.UsageError) -> str:
    match error:
        case click.NoSuchOption(option_name=name):
            unknown = _("There is no option {name}.", name=name)
            return sentences(unknown, did_you_mean(name, error.possibilities or ()))
        case click.BadOptionUsage(option_name=name) if _is_flag(name, error.ctx):
            return _("{name} takes no value.", name=name)
        case click.BadOptionUsage(option_name=name):
            return _("{name} needs a value after it.", name=name)
        case click.MissingParameter(param=click.Parameter() as parameter):
            return _("{name} is missing. Please add it.", name=_name(parameter))
        case click.BadParameter(param=click.Parameter() as parameter):
            return _("Check {name}: {reason}", name=_name(parameter), reason=error.message)
    return error.message


def _is_flag(name: str, context: click.Context | None) -> bool:
    parameters = context.command.params if context else ()
    return any(isinstance(p, click.Option) and p.is_flag and name in p.opts for p in parameters)


def _name(parameter: click.Parameter) -> str:
    return say(parameter.value) if isinstance(parameter, PhrasedArgument) else parameter.opts[-1]
