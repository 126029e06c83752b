"""The names of games, of their options and of the bots' levels, in the player's language."""

from collections.abc import Mapping
from typing import NamedTuple

from netcore import catalog
from netcore.games.base import Game
from tui.language import pgettext


class OptionWords(NamedTuple):
    """How a form shows one of a game's options."""

    label: str
    note: str
    values: Mapping[str, str]  # each value's label; the first is the default
    more: bool = False  # few people need it


def title_of(key: str, variant: str | None = None) -> str:
    """Return the title of any game that a file or a peer names, even one that we do not have."""
    return catalog.title(key, variant)


def title_with(key: str, options: Mapping[str, str]) -> str:
    """Return the title, with any variant that these options choose."""
    return catalog.title_with(key, options)


def blurb_of(rules: type[Game]) -> str:
    return rules.blurb


def credit_of(rules: type[Game]) -> str:
    return rules.credit


def option_words(rules: type[Game], name: str) -> OptionWords:
    option = rules.options[name]
    return OptionWords(name.capitalize(), option.note, {value: value for value in option.values})


def level_word(level: str) -> str:
    return {
        "easy": pgettext("level of a bot", "easy"),
        "normal": pgettext("level of a bot", "normal"),
        "hard": pgettext("level of a bot", "hard"),
    }[level]
