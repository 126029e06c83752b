"""click's commands and parameters, with help that is put into words only when it is shown.

Modules are imported before the language is chosen, so their help is made of phrases.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from enum import Enum
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from netcore.phrases import Phrase, phrase, phrase_in
from tui import locales
from tui.cli.terminal import write
from tui.language import _, pgettext, say, sentences

F = TypeVar("F", bound=Callable[..., Any])
HelpRows = Sequence[tuple[str, str]]
_NO_BREAK_HYPHEN = "\u2011"  # stands in while lines are wrapped, so that no flag is split


class Section(Enum):
    """A heading in a command's help, in the order in which they are shown."""

    USUAL = phrase_in("heading in --help", "Options")
    GAME = phrase_in("heading in --help", "The game")
    FRIENDS = phrase_in("heading in --help", "Friends")
    MORE = phrase_in("heading in --help", "More")


class PhrasedOption(click.Option):
    """An option that `about` describes. `value` is what its value is called, such as PORT."""

    def __init__(
        self,
        *arguments: Any,
        about: Phrase,
        value: Phrase | str = "",
        section: Section = Section.USUAL,
        **settings: Any,
    ) -> None:
        super().__init__(*arguments, **settings)
        self.about, self.value, self.section = about, value, section

    def help_row(self) -> tuple[str, str]:
        return f"{', '.join(self.opts)} {say(self.value)}".rstrip(), say(self.about)


class PhrasedArgument(click.Argument):
    """An argument that is called `value` in the help, such as GAME."""

    def __init__(self, *arguments: Any, value: Phrase | str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.value = value

    def get_usage_pieces(self, ctx: click.Context) -> list[str]:
        name = say(self.value) if self.required else f"[{say(self.value)}]"
        return [name if self.nargs == 1 else f"{name}..."]


class PhrasedCommand(click.Command):
    """A command whose help has `about` as its paragraphs. The first is its line in the list.

    `appendix` gives a heading and rows that come after the options, but before "More".
    """

    allow_extra_args = True  # so that we can refuse them in our own words

    def __init__(
        self,
        name: str | None,
        *,
        about: Sequence[Phrase],
        appendix: Callable[[], tuple[str, HelpRows]] | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(name, add_help_option=False, **settings)
        self.about, self._appendix = about, appendix
        self.params += _options_of_every_command(Section.MORE)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _errors_about(ctx):
            extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            ctx.fail(_("“{words}” does not belong here. Leave it out.", words=" ".join(extra)))
        return extra

    def get_short_help_str(self, limit: int = 0) -> str:
        return say(self.about[0])

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_usage(
            ctx, formatter, (p for each in self.params for p in each.get_usage_pieces(ctx))
        )

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        *usual, more = _sections(self)
        appendix = [self._appendix()] if self._appendix else []
        _write_help(ctx, formatter, self.about, [*usual, *appendix, more])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return _described(self, super().shell_complete(ctx, incomplete))


class Program(click.Group):
    """The program itself, whose help lists its commands under the headings of `groups`.

    `first` is given the whole command line before any of it is parsed.
    """

    def __init__(
        self,
        name: str | None,
        *,
        about: Sequence[Phrase],
        groups: Mapping[Phrase, Sequence[click.Command]],
        first: Callable[[click.Context, list[str]], None],
        **settings: Any,
    ) -> None:
        commands = [command for group in groups.values() for command in group]
        super().__init__(name, commands=commands, add_help_option=False, **settings)
        self._about, self._groups, self._first = about, groups, first
        self.params += _options_of_every_command(Section.USUAL)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        self._first(ctx, args)
        with _errors_about(ctx):
            return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            unknown = _("There is no command “{name}”.", name=args[0])
            ctx.fail(sentences(unknown, did_you_mean(args[0], self.commands)))
        return super().resolve_command(ctx, args)

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_usage(ctx, formatter, [f"[{pgettext('value in --help', 'COMMAND')}]"])

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        groups = [
            (say(heading), [(str(each.name), each.get_short_help_str()) for each in commands])
            for heading, commands in self._groups.items()
        ]
        _write_help(ctx, formatter, self._about, [*groups, *_sections(self)])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return _described(self, super().shell_complete(ctx, incomplete))


def command(*about: Phrase, **settings: Any) -> Callable[[Callable[..., Any]], PhrasedCommand]:
    return click.command(cls=PhrasedCommand, about=about, **settings)


def option(*names: str, about: Phrase, **settings: Any) -> Callable[[F], F]:
    return click.option(*names, cls=PhrasedOption, about=about, **settings)


def argument(name: str, *, value: Phrase | str, **settings: Any) -> Callable[[F], F]:
    return click.argument(name, cls=PhrasedArgument, value=value, **settings)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    """Combine several decorators into one, keeping their order in the help."""

    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def did_you_mean(typed: str, names: Iterable[str]) -> str | None:
    closest = get_close_matches(typed, list(names), 1)
    return _("Did you mean {name}?", name=closest[0]) if closest else None


def _options_of_every_command(section: Section) -> list[click.Parameter]:
    return [
        PhrasedOption(
            ["--language"],
            expose_value=False,  # it has been heeded before anything is parsed
            shell_complete=lambda _context, _option, typed: [
                code for code in locales.codes() if code.startswith(typed)
            ],
            value=phrase_in("value in --help", "LANGUAGE"),
            about=phrase("The language to use, such as en or de."),
            section=section,
        ),
        PhrasedOption(
            ["-h", "--help"],
            is_flag=True,
            is_eager=True,
            expose_value=False,
            callback=_show_help,
            about=phrase("Show this help."),
            section=section,
        ),
    ]


def _show_help(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        write(context.get_help().replace(_NO_BREAK_HYPHEN, "-"))
        context.exit()


@contextmanager
def _errors_about(context: click.Context) -> Iterator[None]:
    """Say which command an error is about, since click's parser does not always do so."""
    try:
        yield
    except click.UsageError as error:
        error.ctx = error.ctx or context
        raise


def _options(command: click.Command) -> list[PhrasedOption]:
    return [each for each in command.params if isinstance(each, PhrasedOption)]


def _sections(command: click.Command) -> list[tuple[str, HelpRows]]:
    return [
        (say(section.value), [o.help_row() for o in _options(command) if o.section is section])
        for section in Section
    ]


def _described(command: click.Command, items: list[CompletionItem]) -> list[CompletionItem]:
    about = {name: option.about for option in _options(command) for name in option.opts}
    return [CompletionItem(i.value, i.type, say(about.get(i.value, i.help or ""))) for i in items]


def _write_usage(
    context: click.Context, formatter: click.HelpFormatter, arguments: Iterable[str]
) -> None:
    pieces = (f"[{pgettext('value in --help', 'OPTIONS')}]", *arguments)
    prefix = f"{pgettext('heading in --help', 'Usage')}: "
    formatter.write_usage(context.command_path, " ".join(pieces), prefix)


def _write_help(
    context: click.Context,
    formatter: click.HelpFormatter,
    about: Iterable[Phrase],
    sections: Iterable[tuple[str, HelpRows]],
) -> None:
    context.command.format_usage(context, formatter)
    for paragraph in about:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(say(paragraph).replace("-", _NO_BREAK_HYPHEN))
    for heading, rows in sections:
        if rows:
            with formatter.section(heading):
                formatter.write_dl([(n, text.replace("-", _NO_BREAK_HYPHEN)) for n, text in rows])
