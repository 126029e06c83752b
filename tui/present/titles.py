"""The names of games, of their options and of the bots' levels, in the player's language."""

from collections.abc import Mapping
from typing import NamedTuple

from netcore.catalog import GAMES
from netcore.games.base import Game
from netcore.text import WORD
from tui.games.catalog import about
from tui.language import pgettext, say


class OptionWords(NamedTuple):
    """How a form shows one of a game's options."""

    label: str
    note: str
    values: Mapping[str, str]  # each value's label; the first is the default
    more: bool = False  # few people need it


def title_of(key: str, variant: str | None = None) -> str:
    """Return the title of any game that a file or a peer names, even one that we do not have."""
    if not (rules := GAMES.get(key)):
        return _titled(WORD.clean(key), variant)
    variants = (each for each in rules.variants() if rules.variant_of(each) == variant)
    return (
        title_with(key, chosen)
        if (chosen := next(variants, None))
        else _titled(say(rules.title), variant)
    )


def title_with(key: str, options: Mapping[str, str]) -> str:
    """Return the title, with any variant that these options choose."""
    if not (rules := GAMES.get(key)):
        return WORD.clean(key)
    chosen = (each for variant in rules.variants() for each in variant.items() & options.items())
    variant = ", ".join(option_words(rules, name).values[value] for name, value in chosen)
    return _titled(say(rules.title), variant)


def _titled(title: str, variant: str | None) -> str:
    """Return a title with its variant, such as "Monster Boo (short)"."""
    return f"{title} ({variant})" if variant else title


def blurb_of(rules: type[Game]) -> str:
    return say(about(rules).blurb or "")


def goal_of(rules: type[Game]) -> str:
    return say(about(rules).goal or "")


def credit_of(rules: type[Game]) -> str:
    return say(about(rules).credit or "")


def option_words(rules: type[Game], name: str) -> OptionWords:
    values = rules.options[name].values
    if not (words := about(rules).options.get(name)):
        return OptionWords(name, "", {value: value for value in values})
    labels = {value: say(words.values[value]) for value in values}
    return OptionWords(say(words.label), say(words.note), labels, words.more)


def level_word(level: str) -> str:
    return {
        "easy": pgettext("level of a bot", "easy"),
        "normal": pgettext("level of a bot", "normal"),
        "hard": pgettext("level of a bot", "hard"),
    }[level]
