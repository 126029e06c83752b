"""Reads a game's page of rules, which is installed beside its code."""

from importlib.resources import files
from inspect import getdoc, getmodule

from netcore.catalog import GAMES


def rules_text(key: str) -> str:
    """Return, in Markdown, the `rules.md` beside a game's rules, or else their docstring."""
    rules, module = GAMES[key], getmodule(GAMES[key])
    assert module and module.__package__
    if (page := files(module.__package__) / "rules.md").is_file():
        return page.read_text(encoding="utf-8")
    return f"# {rules.title}\n\n{getdoc(rules)}\n"
