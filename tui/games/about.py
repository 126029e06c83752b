"""What a menu or a form says of a game before it is played."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from netcore.phrases import Phrase


@dataclass(frozen=True, slots=True)
class AboutOption:
    """One of a game's options, in words."""

    label: Phrase
    note: Phrase  # what it changes, in one line
    values: Mapping[str, Phrase]
    more: bool = False  # few people need it


@dataclass(frozen=True, slots=True)
class AboutGame:
    """A game in a line or two. An option that is left out goes by its own name and values."""

    blurb: Phrase | None = None
    goal: Phrase | None = None  # how to win it
    credit: Phrase | None = None  # names its designer, if it is a published game
    options: Mapping[str, AboutOption] = field(default_factory=dict)
